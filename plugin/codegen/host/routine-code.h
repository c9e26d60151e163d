/* One target's team code of a routine: a kernel's body that threads call.  */

#ifndef ACCPLUG_CODEGEN_HOST_ROUTINE_CODE_H
#define ACCPLUG_CODEGEN_HOST_ROUTINE_CODE_H

#include "codegen/kernel/kernel.h"

class routine_code : public kernel
{
public:
  /* HOST only lends its model; nothing is computed there.  */
  routine_code (launch_values &host, launch &job, accplug_target target,
                const std::string &name, unsigned levels);
  tree build_whole ();

private:
  void receive_arguments ();
  void choose_gangs ();
  void divide_room ();
  tree team_storage (unsigned levels, num bytes);

  tree outside_value (tree name) override;
  tree value (tree expression) override;
  tree root_address (int root) override;
  tree as_global (tree pointer, int root) override;
  bool is_replicated (int root) override;
  bool is_pooled (int root) override;
  tree private_storage (int root, tree size) override;
  void begin_reduction (const memory_reduction &reduction, int head,
                        unsigned levels) override;
  void place_copies (stand_in *section, tree bytes) override;
  room room_for (unsigned levels) override;
  num gang_mode () override;

  /* What is left of the block's room, and of this row's.  */
  room rooms[2] = { { NULL_TREE, 0 }, { NULL_TREE, 0 } };
  /* Memory that is kept until the routine returns, or outgrown.  */
  struct holding
  {
    tree address, bytes, on_heap;
  };
  std::vector<holding> holdings;
  gimple_seq opening = NULL;
  tree mode = NULL_TREE;
};

#endif

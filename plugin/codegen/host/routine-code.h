/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One target's cooperative version of a routine: a kernel's body that threads
 * call.  */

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
  void divide_workspace ();
  tree team_storage (unsigned levels, num bytes);

  tree outside_value (tree name) override;
  tree value (tree expression) override;
  tree base_address (int base) override;
  tree as_global (tree pointer, int base) override;
  bool is_replicated (int base) override;
  bool is_pooled (int base) override;
  tree private_storage (int base, tree size) override;
  void begin_reduction (const memory_reduction &reduction, int head,
                        unsigned levels) override;
  void place_copies (private_copy *section, tree bytes) override;
  workspace workspace_for (unsigned levels) override;
  num gang_mode () override;

  /* What is left of the block's workspace, and of this row's.  */
  workspace workspaces[2] = { { NULL_TREE, 0 }, { NULL_TREE, 0 } };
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

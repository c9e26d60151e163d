/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The values that the host works out for a kernel, and passes to it.  */

#ifndef ACCPLUG_CODEGEN_ARGUMENTS_H
#define ACCPLUG_CODEGEN_ARGUMENTS_H

#include "codegen/copier.h"
#include "codegen/prologue.h"
#include "schedule/plan.h"

/* CUDA allows 4 KB of parameters, so this one is the address of any more.  */
const size_t OVERFLOW_ARGUMENT = 511;

/* One launch: what the launcher and the kernel's targets agree on.  Its values
   are the launcher's.  */
struct launch
{
  const kernel_plan *plan;
  /* What runs: the plan's loop, else these statements, else the region.  */
  std::vector<gimple *> statements;
  bool finishes_region = false; /* The code after the loop runs too.  */
  std::vector<tree> outputs;    /* The names that the launcher gets back.  */
  std::vector<edge> exits;      /* If several, one more word tells which.  */

  std::vector<tree> arguments;
  std::map<std::string, std::vector<tree>> values; /* By purpose.  */
  std::map<const expr *, tree> terms; /* What some of those are made of.  */
  /* Bytes for each block, row and thread.  */
  std::vector<tree> workspace[3];
  HOST_WIDE_INT shared[2] = {};
  /* The private arrays that may go to shared memory after that: their bytes for
     each thread, and a variable for where they start, or -1 if they do not.  */
  std::vector<tree> near_bytes;
  tree near_start = NULL_TREE;
  tree alarm = NULL_TREE; /* The word that an inspection sets if it fails.  */
  std::set<tree> small_names; /* Their magnitudes are below 2^31.  */
  tree zeroed = NULL_TREE;
  bool combines_grid = false;
  bool is_reversible = false; /* Its blocks may take their tiles backwards.  */
  bool has_block_copies = false; /* Each block gathers updates of its own.  */
  bool rows_meet = false;     /* The threads of a row wait for each other.  */
  unsigned called_levels = 0; /* Those that its routines share.  */
  unsigned flags = 0;
};

/* All that a kernel sees of its launcher.  */
class launch_values : public copier
{
public:
  launch_values (region_model &model, new_function &function, tree frame)
      : copier (model), function (function), frame (frame),
        start (model, function, frame)
  {
  }

  /* COMPUTE's values, which the launcher works out once for JOB.  */
  std::vector<tree> once (launch &job, const std::string &purpose,
                          const std::function<std::vector<tree> ()> &compute);
  std::vector<tree> words_of (tree value, launch &job);
  /* LOOP's count, and at least zero.  */
  num band_count (launch &job, int loop);
  /* The product of those in JOB's own band.  */
  num band_iterations (launch &job);
  /* The same in a flat kernel's threads, which may each take several.  */
  num flat_threads (launch &job);
  /* How many of a tiled kernel's blocks cover it; else the same.  */
  num tile_count (launch &job, int loop);
  /* Whether the iterations that fill no tile along LOOP get blocks of their
     own, with one for each thread.  */
  static bool has_fine_edge (const kernel_plan &plan, int loop);
  /* How many of LOOP's tiles come before those.  */
  num whole_tiles (launch &job, int loop);
  /* How many iterations before LOOP's first its tiles start.  */
  num tile_lead (launch &job, int loop);
  bool
  has_value (tree name) const
  {
    return start.has_value (name);
  }
  num asked_size (control_param which);
  /* Whether the user chose a block's size.  */
  bool
  has_block_size ()
  {
    return model.source.has_workers || model.source.has_lanes;
  }
  bool may_leave_on_device (tree name);
  std::vector<tree>
  load_late (tree name)
  {
    return start.load_late (name);
  }
  /* Whether the device has the bytes [LOW, HIGH) of BASE.  */
  num
  device_holds (int base, num low, num high)
  {
    return emit_runtime_call ("accplug_root_holds",
                              { frame, base_address (base), low, high },
                              uint64_type_node);
  }

  /* BYTES of zeros on the device, which last for JOB's launch.  */
  tree zeroed_memory (launch &job, num bytes);

protected:
  new_function &function;
  gimple_seq body = NULL;
  tree frame;
  prologue start;
};

/* Whether a function of TYPE, with arguments of the types ARGUMENTS, can have
   cooperative version.  */
bool has_cooperative_signature (tree type, const std::vector<tree> &arguments);
/* If not, cooperative version takes the address of a copy.  */
bool is_passed_in_words (tree type);

#endif

/* Build a region's launcher, and through it the kernels.

   The launcher runs on the host.  It follows the region's control flow between
   the nests, and launches a kernel for each nest and for each run of statements
   that touch memory.  */

#ifndef ACCPLUG_LOWER_LAUNCHER_H
#define ACCPLUG_LOWER_LAUNCHER_H

#include "lower/entry.h"
#include "lower/kernel.h"
#include "words.h"

/* The struct accplug_site of SOURCE.  */
word_list site_of (const region &source);

/* CUDA allows 4 KB of parameters, so this one is the address of any more.  */
const size_t OVERFLOW_ARGUMENT = 511;

class launcher : public copier
{
public:
  launcher (region_entry &entry, region_model &model, schedule *scheduler);
  /* A way to run the region; see region_entry.  */
  gimple_seq build ();

  /* For the kernels.  */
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
    return model.source.has_workers || model.source.has_lanes
           || !asked_size (PARAM_LANES).is (0);
  }
  bool may_leave_on_device (tree name);
  std::vector<tree>
  fetch_late (tree name)
  {
    return start.fetch_late (name);
  }
  /* Whether the device has the bytes [LOW, HIGH) of ROOT.  */
  num
  device_holds (int root, num low, num high)
  {
    return emit_runtime_call ("accplug_root_holds",
                              { frame, root_address (root), low, high },
                              uint64_type_node);
  }
  tree root_address (int root) override;
  tree
  root_limit (int root, int side) override
  {
    return start.root_limit (root, side);
  }
  using copier::value;
  tree value (tree expression) override;
  const std::vector<mapped_root> &
  mapped () const
  {
    return start.mapped;
  }

  std::vector<const kernel_plan *> plans; /* Those that are used.  */

private:
  /* launcher.cc  */
  tree outside_value (tree name) override;
  tree load (tree ref) override;
  tree object_for (tree base, int root) override;
  bool enter_loop (flow &piece, int loop) override;
  void copy_statements (basic_block block) override;
  bool needs_device (gimple *stmt);
  void copy_on_host (gimple *stmt);
  void write (tree address, tree value);
  void return_pointer (gcall *marker);
  void run_statements (const std::vector<gimple *> &statements);
  const kernel_plan *plan_statements (gimple *first, bool for_cpu);
  void run_variant (flow &piece, const kernel_plan &plan, unsigned targets);
  bool may_finish_region (int loop);
  void for_each_device (const std::function<void (unsigned)> &body);
  bool needs_gangs ();
  bool has_parallel_loop ();

  /* launch.cc  */
  void run (launch &job, unsigned targets);

  tree pack_arguments (const launch &job);
  void receive (launch &job, tree results);
  tree describe_kernel (launch &job, unsigned targets);

  /* shape.cc  */
  struct shape
  {
    num grid[3] = { 1, 1, 1 };
    num block[2] = { 1, 1 };
    num flags = 0;
    num shared_bytes = 0;
  };
  shape choose_shape (launch &job, bool for_cpu);
  void place_privates (launch &job, shape *chosen);
  void shape_columns (launch &job, shape *chosen);
  void shape_tiles (launch &job, shape *chosen);
  void shape_groups (launch &job, shape *chosen);
  num inner_count (launch &job, num unknown);

  region_entry &entry;
  new_function &function;
  schedule *scheduler;
  gimple_seq locals = NULL, body = NULL;
  tree frame, target = NULL_TREE, exit_taken = NULL_TREE, finished = NULL_TREE;
  prologue start;
  std::map<int, tree> local_addresses;
};

#endif

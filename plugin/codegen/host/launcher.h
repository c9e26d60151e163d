/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build a region's launcher, and through it the kernels.

   The launcher runs on the host.  It follows the region's control flow between
   the nests, and launches a kernel for each nest and for each run of statements
   that touch memory.  */

#ifndef ACCPLUG_CODEGEN_HOST_LAUNCHER_H
#define ACCPLUG_CODEGEN_HOST_LAUNCHER_H

#include "codegen/host/entry.h"
#include "codegen/host/kernels.h"
#include "gcc/words.h"

/* The struct accplug_site of SOURCE.  */
word_list site_of (const region &source);

class launcher : public launch_values
{
public:
  launcher (region_entry &entry, region_model &model, schedule *scheduler);
  /* A version to run the region; see region_entry.  */
  gimple_seq build ();

  tree base_address (int base) override;
  tree
  base_limit (int base, int side) override
  {
    return start.base_limit (base, side);
  }
  using statement_copier::value;
  tree value (tree expression) override;
  const std::vector<mapped_base> &
  mapped () const
  {
    return start.mapped;
  }

  /* Note that PLAN is used.  Under -fchecking, verify it.  */
  void adopt (const kernel_plan *plan);
  std::vector<const kernel_plan *> plans;

private:
  /* launcher.cc  */
  tree outside_value (tree name) override;
  tree load (tree ref) override;
  tree object_for (tree object, int base) override;
  bool enter_loop (flow &piece, int loop);
  void copy_statements (basic_block block);
  bool needs_device (gimple *stmt);
  void copy_on_host (gimple *stmt);
  tree read (tree address, tree type);
  void write (tree address, tree value);
  void return_pointer (gcall *marker);
  void run_statements (const std::vector<gimple *> &statements);
  const kernel_plan *plan_statements (gimple *first, bool for_cpu);
  void run_variant (flow &piece, const kernel_plan &plan, unsigned targets);
  void run_by_width (launch &job, unsigned targets);
  num inspect (const kernel_plan &plan, unsigned targets);
  bool run_nest (flow &piece, const nest_plan &nest, unsigned targets,
                 std::map<const expr *, tree> known);
  unsigned targets_of (bool for_cpu) const;
  bool may_finish_region (int loop);
  void for_each_device (const std::function<void (unsigned)> &body);
  bool has_parallel_loop ();

  /* launch.cc  */
  void run (launch &job, unsigned targets);

  tree pack_arguments (const launch &job);
  void receive (launch &job, tree results);
  tree describe_kernel (launch &job, unsigned targets);

  /* shape.cc  */
  /* JOB's struct accplug_shape.  */
  tree describe_shape (launch &job, bool for_cpu, unsigned result_words);

  static const flow_hooks steps;
  region_entry &entry;
  schedule *scheduler;
  gimple_seq locals = NULL;
  tree target = NULL_TREE, exit_taken = NULL_TREE, finished = NULL_TREE;
  std::map<int, tree> local_addresses;
};

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The function that the program calls for a region.  It opens the runtime's
   frame, and then takes one of the versions to run the region.  */

#ifndef ACCPLUG_CODEGEN_HOST_ENTRY_H
#define ACCPLUG_CODEGEN_HOST_ENTRY_H

#include "common/abi-compute.h"
#include "codegen/prologue.h"

struct built_kernel
{
  tree decl;
  accplug_target target;
};

class region_entry
{
public:
  explicit region_entry (const region &source);

  /* Take the next version only where GUARD, of MODEL, holds; and if
     IS_OPTIONAL, only when nothing is being compared.  */
  void require (region_model &model, const expr *guard, bool is_optional);
  /* The same for all versions from here to the end, which needs what this
     returns.  */
  tree begin_provided (region_model &model, const expr *guard);
  /* The same where TEST holds, and nothing is being compared.  */
  tree begin_optional (region_model &model,
                       const std::function<num (prologue &)> &test);
  void end_provided (tree label);
  /* Skip all versions from here on where MODEL's test of aliases fails, up to
     those after begin_unassuming.  */
  void test_aliases (region_model &model);
  bool
  has_tested_aliases () const
  {
    return unassuming;
  }
  void begin_unassuming ();
  /* CODE ends the frame.  The last version must have no guard.  */
  void add_version (gimple_seq code);
  void finish ();

  /* Emit the test that the device is no CPU.  */
  num is_on_gpu ();

  /* Emit what comes between a version's mapping and its launches.  */
  void compare ();

  const region &source;
  new_function function;
  tree frame;
  tree descriptor = NULL_TREE; /* Its struct accplug_region.  */
  std::vector<built_kernel> kernels;
  unsigned flags = 0; /* Those of its kernels.  */

private:
  void require (region_model &model, bool is_optional,
                const std::function<num (prologue &)> &holds);
  tree skip_unless_required ();
  void call_sequential ();

  gimple_seq opening = NULL, versions = NULL;
  tree mode, condition = NULL_TREE, unassuming = NULL_TREE, done;
};

#endif

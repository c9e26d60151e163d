/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build a region's model, step by step.  The function is in SSA form, is the
   current function, and has simple loops and dominators.  */

#include "extract/region-model.h"

region_model::region_model (const region &source)
    : source (source), fn (cfun), abstract (model_new ()),
      tracer (cfun, &source)
{
  find_loops ();
  find_owners ();
  find_hoisted_loads ();
  split_bases ();
  find_accesses ();
  finish_bases ();
  check_allocations ();
  find_pointer_arrays ();
  find_updates ();
  varying_depths.clear ();

  /* An outer loop's inductions may step by what an inner loop adds up to.  */
  facts.assign (loops.size (), loop_facts ());
  for (int loop = (int)loops.size () - 1; loop > 0; loop--)
    find_counts (loop);
  for (size_t loop = 1; loop < loops.size (); loop++)
    if (loops[loop].count)
      find_results ((int)loop);
  for (size_t loop = 1; loop < loops.size (); loop++)
    if (loops[loop].bound || facts[loop].obstacle == OBSTACLE_RECURRENCE)
      find_scans ((int)loop);

  gather_facts ();
  described_bases = (int)bases.size ();
  build_abstract ();
  check_assertions ();
}

region_model::~region_model () { model_free (abstract); }

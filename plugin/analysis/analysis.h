/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Facts about a model: which loops may run in parallel, and which bytes the
   region touches.  The model owns all that is returned.

   A guard is evaluated once, just before the loop SCOPE starts, so it holds
   only symbols and counters that do not vary in SCOPE.  Guards are cheap: a few
   comparisons for each pair of bases.  */

#ifndef ACCPLUG_ANALYSIS_ANALYSIS_H
#define ACCPLUG_ANALYSIS_ANALYSIS_H

#include "analysis/model.h"

#ifdef __cplusplus
extern "C"
{
#endif

  enum verdict_kind
  {
    VERDICT_INDEPENDENT, /* Under GUARD, if there is one.  */
    VERDICT_DEPENDENT,   /* SOURCE and SINK may conflict.  */
    VERDICT_TOO_COSTLY   /* isl ran out of its budget.  */
  };

  /* What the lowering must do to a base for the verdict to hold.  */
  enum privatisation_kind
  {
    /* Each read follows a write of the same iteration, and each iteration
       writes the same bytes: use a private copy in all iterations but the
       last.  */
    PRIVATISATION_PRIVATISE,
    /* Its only accesses in the loop are updates with one operator, at one
       address that does not vary in the loop.  */
    PRIVATISATION_REDUCE_ELEMENT,
    /* The same, at addresses that vary.  */
    PRIVATISATION_REDUCE_ARRAY
  };

  struct privatisation
  {
    enum privatisation_kind kind;
    int base;
  };

  struct verdict
  {
    enum verdict_kind kind;
    const struct expr *guard; /* Null if none is needed.  */
    bool guard_tests_overlap, guard_tests_sizes;
    int source, sink; /* Accesses; with privatisations, two that need one.  */
    const struct privatisation *privatisations;
    int privatisation_count;
  };

  /* May the iterations of LOOP run in any order, within one iteration of the
     loops around it?  SCOPE is LOOP or one of those.  Two atomic accesses do
     not conflict.  */
  struct verdict analysis_loop (struct model *model, int loop, int scope);

  /* The same with no privatisations, if LOOP had only the accesses that
     INCLUDED marks.  */
  struct verdict analysis_part (struct model *model, int loop,
                                const char *included);

  /* The user's word that LOOP is independent, with a privatisation for each
     base that is surely scratch space there.  */
  struct verdict analysis_scratch (struct model *model, int loop);

  /* A test, known before the region, under which each iteration of LOOP reads
     only what it has itself written of BASE; constant zero if there is none. */
  const struct expr *analysis_writes_first (struct model *model, int base,
                                            int loop);

  /* VERDICT_DEPENDENT if one iteration of LOOP surely reads an element that
     another writes, whatever the data.  An element that all iterations update
     does not count, since that is a reduction.  */
  struct verdict analysis_certain_dependence (struct model *model, int loop);

  /* The bytes [LOW, HIGH) from a base's address.  LOW >= HIGH when none is
     touched. Both are null if there is no bound.  */
  struct footprint
  {
    const struct expr *low, *high;
    /* The same as if every loop ran and every condition before LOOP held: no
       narrower, and easier to read.  */
    const struct expr *plain_low, *plain_high;
    bool is_exact; /* Both ends are surely touched.  */
    bool is_read, is_written;
    bool is_over_budget; /* Most of its conditions were ignored.  */
    /* Where this holds, every byte of the range is written, and none is read
       before that.  Null if it is not proved.  */
    const struct expr *overwritten;
  };

  /* What one execution of LOOP touches of BASE, in terms that do not vary in
     LOOP; for loop 0, in symbols known before the region.  An inner loop that
   reduces an array at unbounded subscripts gets the base's own bounds.  */
  struct footprint analysis_footprint (struct model *model, int base, int loop);

  /* Whether no write in LOOP touches the bytes that ACCESS touches, other than
     the writes of the same element: those of its base with an equal offset.
     With it, a read can be cached or an element kept in a register.  */
  struct verdict analysis_undisturbed (struct model *model, int access,
                                       int loop, int scope);

  /* Whether no base that LOOP writes meets another that it touches.  */
  struct verdict analysis_separate (struct model *model, int loop);

  /* FIRST and SECOND are neighbours with one parent and equal counts, and so
     are their only children down to DEPTH loops.  May each iteration of the
     second nest run straight after the same iteration of the first, with those
     pairs in any order?  The guard is evaluated before FIRST.  */
  struct verdict analysis_fusion (struct model *model, int first, int second,
                                  int depth);

  /* Whether, in any iterations, the accesses of FIRST that SIDES marks with 1
     stay clear of those of SECOND that it marks with 2.  */
  struct verdict analysis_apart (struct model *model, int first, int second,
                                 const char *sides);

  /* May LOOP run all its iterations for the accesses before the one numbered
     CUT, and then all of them for the rest?  */
  struct verdict analysis_distribution (struct model *model, int loop, int cut,
                                        int scope);

  /* Like analysis_loop, but across all iterations of the loops from OUTER,
     which is around LOOP, down to LOOP: may LOOP be moved outside them and run
     in parallel there?  */
  struct verdict analysis_interchange (struct model *model, int loop, int outer,
                                       int scope);

#ifdef __cplusplus
}
#endif

#endif

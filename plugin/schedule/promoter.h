/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is known while the elements of one loop are being given registers.  */

#ifndef ACCPLUG_SCHEDULE_PROMOTER_H
#define ACCPLUG_SCHEDULE_PROMOTER_H

#include "schedule/planner.h"

enum
{
  /* Beyond these, the comparisons cost the compiler or the launcher too much.
   */
  MOST_ELEMENTS = 512,
  MOST_TESTS = 192
};

/* What is known of an element while its loop is being planned.  */
struct life
{
  const struct expr *offset;
  int first, last; /* Uses.  */
  int last_store;  /* That surely runs, or -1.  */
  bool is_certain; /* Some use surely runs.  */
  bool is_written;
  bool is_exchanged; /* It is part of a record.  */
  bool is_input;     /* A read may find the value from before the iteration.  */
};

struct promoter
{
  struct planner *planner;
  int loop;
  struct promotion result;
  struct life *lives;
  bool *is_written, *is_refused; /* For each base.  */
  int *steps;                    /* For each loop that is unrolled whole.  */
  /* Each distance that has to be an element long, in lowest terms.  */
  const struct expr *distances[MOST_TESTS];
  int64_t least[MOST_TESTS];
  int test_count;
};

/* promotion.c  */
/* The access that first touches ELEMENT.  */
int first_access (const struct promoter *promoter, int element);
/* Whether a test before the launch can show that the elements ONE and OTHER of
   a base do not overlap.  */
bool may_tell_apart (struct promoter *promoter, const struct life *one,
                     const struct life *other);

/* passing.c.  Choose what each iteration supplies to the next.  Return the
   bytes of registers that the early loads take.  */
int64_t passing_plan (struct promoter *promoter, int64_t room);
bool element_is_passed (const struct promoted_element *element);

/* records.c.  Choose what a warp stores together.  */
void records_plan (struct promoter *promoter);
/* Give the plan the shared memory for that.  */
void records_adopt (struct planner *planner, const struct promotion *promotion);

#endif

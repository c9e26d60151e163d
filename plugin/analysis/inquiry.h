/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether two sets of accesses can conflict, in iterations that stand in a
   given relation.  */

#ifndef ACCPLUG_ANALYSIS_INQUIRY_H
#define ACCPLUG_ANALYSIS_INQUIRY_H

#include "analysis/analysis.h"
#include "analysis/pair.h"

/* The accesses to one base on one side of a question.  */
struct group
{
  int base;
  int *accesses;
  int count;
  bool is_written, has_privatisation, is_measured;
  bool is_listed; /* It is a span of the inquiry's sorted test.  */
  bool is_mixed;  /* It holds other rows of BASE's family too.  */
  const struct expr *start, *end; /* Addresses; null if there is no bound.  */
};

struct side
{
  struct group *groups;
  int count;
};

/* A conjunction under construction.  */
struct guard
{
  const struct expr **tests;
  struct layout *layouts;
  int test_count, layout_count;
  int serial; /* Under which the store knows its tests, once it has one.  */
};

struct inquiry
{
  struct question question;
  struct side sides[2]; /* The second is unused if IS_SYMMETRIC.  */
  bool is_symmetric;    /* Iterations of one loop against each other.  */
  bool offers_privatisations;
  bool compares_bases; /* Only different bases, and not element by element.  */
  struct guard guard;
  struct privatisation *privatisations;
  struct verdict verdict;
};

/* A walk over the pairs from two groups that may conflict.  */
struct cursor
{
  const struct group *groups[2];
  int places[2];
  int accesses[2];
};

struct inquiry inquiry_start (struct model *model, int loop, int scope,
                              enum relation relation);
/* Compare the counters of FIRST and SECOND, inside those added so far.  */
void inquiry_add_level (struct inquiry *inquiry, int first, int second);
void side_add_access (struct model *model, struct side *side, int index);
struct verdict inquiry_conclude (struct inquiry *inquiry);
/* Give the verdict KIND, for the pair at CURSOR.  */
void inquiry_refuse (struct inquiry *inquiry, const struct cursor *cursor,
                     enum verdict_kind kind);

struct cursor cursor_start (const struct group *first,
                            const struct group *second);
bool cursor_advance (const struct inquiry *inquiry, struct cursor *cursor);

/* Whether BASE may start at another address for each of two accesses.  */
bool question_base_moves (const struct question *question, int base);

/* privatisation.c.  The test under which *PRIVATISATION, which this sets, lets
   GROUP's accesses run in parallel; constant zero if none does.  */
const struct expr *privatisation_find (const struct inquiry *inquiry,
                                       const struct group *group,
                                       struct privatisation *privatisation);

#endif

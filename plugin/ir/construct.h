/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A directive with its names and expressions resolved, in any language.

   The front ends (plugin/front) leave one GENERIC node for each directive in
   a function.  The gimplifier meets these outermost first, and
   construct/expand.cc replaces each with what its handler returns.  */

#ifndef ACCPLUG_IR_CONSTRUCT_H
#define ACCPLUG_IR_CONSTRUCT_H

#include "gcc/compat.h"
#include "directives/kinds.h"

/* One dimension of a section, in the user's own index values.  A part that
   was left out is null.  C gives LENGTH; Fortran gives UPPER and STRIDE.  */
struct subscript
{
  tree lower, length, upper, stride;
};

/* An item of a variable list.  */
struct operand
{
  const char *text; /* As the user wrote it.  */
  /* The item less its last subscripts.  A whole variable is the very decl that
     the body's statements name, even where that is a pointer or a reference to
     the data; anything else is an lvalue.  Named constants are left out.  */
  tree object;
  vec<subscript> section; /* In source order; empty for the whole object.  */
};

struct clause
{
  clause_kind kind;
  unsigned modifiers;
  reduction_op op;
  vec<operand> operands;
  /* Its expressions in order: the queues of wait, the sizes of tile (null for
     '*'), the size in gang, worker or vector.  Bare async has none.  */
  vec<tree> values;
  tree device_number;    /* wait (devnum:).  */
  unsigned dimension;    /* gang (dim:), else 0.  */
  unsigned device_types; /* 1 << acc_device_t, on init, shutdown and set.  */
};

/* A combined construct is a compute construct around a loop construct; each
   has its own clauses, and both have the reduction.  Clauses after a
   device_type are already chosen or dropped.  */
struct construct
{
  directive_kind kind;
  location_t location;
  bool combined;
  vec<clause> clauses, cpu_clauses;
  /* Null for a standalone directive.  A loop directive has no node around its
     loop.  Instead one node wraps the body of each of the LOOP_COUNT loops that
     it collapses or tiles, without the loop's test and step; LOOP_DEPTH is 0
     for the outermost.  "continue" and "cycle" may jump out of it.  An atomic's
     body holds GCC's own OMP_ATOMIC trees.  */
  tree body;
  unsigned loop_depth, loop_count;
  location_t loop_location; /* Of that "for" or "do".  */
};

/* ir/node.cc.  If NODE stands for a directive, fill in *OUT.  The node keeps
   its trees as operands, so a walk_tree that replaces a decl reaches them.  */
bool construct_from_tree (tree node, construct *out);

/* The construct with the clauses that it has on the host's cores.  */
construct construct_on_cpu (const construct &);

/* The first clause of KIND, or null.  */
const clause *construct_find (const construct &, clause_kind kind);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Marker calls, which carry the clauses' meaning through GCC's early passes.
   Sequential code is right with them and without them; see target/markers.h. */

#ifndef ACCPLUG_IR_MARKERS_H
#define ACCPLUG_IR_MARKERS_H

#include "ir/construct.h"

enum marker_kind
{
  MARKER_NONE,
  /* (directive, chunk): opens a loop's body, until there is a CFG.  */
  MARKER_BODY,
  /* TEST = (TEST, directive, chunk): hides a loop's exit test, so that the loop
     outlives the early passes.  */
  MARKER_LOOP,
  /* (address, bytes, a zero of the element type, reduction_op): the loop
     around it, or else the region, reduces into this memory.  For records of
     mixed types, the zero is a null pointer to one.  */
  MARKER_REDUCTION,
  /* (address, value, first value, reduction_op, result_kind): a scalar that
     the region kept in a register goes back to its variable.  */
  MARKER_RESULT,
  /* OLD = (address, value): an atomic addition.  */
  MARKER_ADD_FLOAT,
  MARKER_ADD_DOUBLE,
  MARKER_KINDS
};

enum result_kind
{
  RESULT_STORE,
  RESULT_ACCUMULATE, /* Combine with the variable, by the operator.  */
  RESULT_IF_REDUCED  /* Store only if a parallel loop turns out to reduce it. */
};

enum result_arg
{
  RESULT_ARG_ADDRESS,
  RESULT_ARG_VALUE,
  RESULT_ARG_FIRST,
  RESULT_ARG_OP,
  RESULT_ARG_KIND
};

tree marker_decl (marker_kind);
bool markers_are_used ();
marker_kind marker_of (const gimple *);
/* An argument that is an integer constant.  */
int marker_number (const gimple *call, unsigned argument);

/* What a loop directive says about one of its loops.  */
struct loop_directive
{
  location_t location;
  clause_kind mode;  /* CLAUSE_INDEPENDENT, CLAUSE_AUTO or CLAUSE_SEQ.  */
  unsigned levels;   /* The level bits that its clauses name.  */
  bool is_bare;      /* It is independent only because no clause denies it.  */
  bool is_collapsed; /* Into the loop around it.  */
  unsigned gangs, workers, lanes, tile, chunk; /* Constant sizes; else 0.  */
  unsigned block_lanes; /* In a rewritten nest; see struct loop_facts.  */
  int on_cpu; /* If not 0, the number of what the host's cores take instead.  */
};

/* As a directive's chunk: the loop's marker has the size.  */
const unsigned VARIABLE_CHUNK = UINT_MAX;

int loop_directive_add (const loop_directive &);
const loop_directive &loop_directive_at (int number);

/* The statements at LOCATION, a loop directive's, combine an iteration's part
   with the variable of a reduction clause.  */
void clause_update_add (location_t location, reduction_op);
bool is_clause_update (const gimple *stmt, reduction_op);

/* The pass that turns each MARKER_BODY into a MARKER_LOOP.  */
unsigned mark_loops (function *);

#endif

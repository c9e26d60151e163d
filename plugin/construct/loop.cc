/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The loop directive.

   In: the body of one associated loop.  Out: that body with a marker, and with
   private and reduction variables that are fresh in each iteration.  A
   reduction thus becomes "x = x op y", like one that the user left implicit. */

#include "ir/markers.h"
#include "ir/operators.h"
#include "construct/scope.h"
#include "construct/uses.h"
#include "common/levels.h"
#include "construct/handlers.h"

static bool
inside_kernels ()
{
  for (const construct *outer : enclosing_constructs ())
    if (outer->kind == DIRECTIVE_KERNELS)
      return true;
  return false;
}

/* The value at PLACE in GIVEN, if there is one and it is a constant; else 0. */
static unsigned
constant_value (const clause *given, unsigned place)
{
  tree size = given && place < given->values.length () ? given->values[place]
                                                       : NULL_TREE;
  return size && tree_fits_uhwi_p (size) ? tree_to_uhwi (size) : 0;
}

/* If LOOP has the clause KIND, add LEVEL to *LEVELS and return its size.  */
static unsigned
note_level (const construct &loop, clause_kind kind, unsigned level,
            unsigned *levels)
{
  const clause *found = construct_find (loop, kind);
  if (found)
    *levels |= level;
  return constant_value (found, 0);
}

/* The size in "gang (static:)", which comes after the number of gangs.  */
static tree
chunk_of (const construct &loop)
{
  const clause *gang = construct_find (loop, CLAUSE_GANG);
  return gang && gang->values.length () > 1 && !loop.loop_depth
             ? gang->values[1]
             : NULL_TREE;
}

static bool
is_variable (tree size)
{
  return size && TREE_CODE (size) != INTEGER_CST;
}

static loop_directive
describe (const construct &loop)
{
  loop_directive directive = {};
  directive.location = loop.loop_location;
  directive.is_collapsed = loop.loop_depth > 0;
  directive.mode = CLAUSE_SEQ;
  /* One thread runs a compute construct that is inside another.  */
  if (compute_depth () > 1)
    return directive;
  directive.gangs
      = note_level (loop, CLAUSE_GANG, LEVEL_GANG, &directive.levels);
  directive.workers
      = note_level (loop, CLAUSE_WORKER, LEVEL_WORKER, &directive.levels);
  directive.lanes
      = note_level (loop, CLAUSE_VECTOR, LEVEL_VECTOR, &directive.levels);
  /* The first size of a tile is the innermost loop's.  */
  if (const clause *tile = construct_find (loop, CLAUSE_TILE))
    if (loop.loop_depth < tile->values.length ())
      directive.tile
          = constant_value (tile, tile->values.length () - 1 - loop.loop_depth);
  directive.chunk
      = is_variable (chunk_of (loop))
            ? VARIABLE_CHUNK
            : constant_value (construct_find (loop, CLAUSE_GANG), 1);
  if (construct_find (loop, CLAUSE_SEQ))
    directive.mode = CLAUSE_SEQ;
  else if (construct_find (loop, CLAUSE_AUTO)
           || (inside_kernels () && !construct_find (loop, CLAUSE_INDEPENDENT)))
    directive.mode = CLAUSE_AUTO;
  else
    directive.mode = CLAUSE_INDEPENDENT;
  directive.is_bare = directive.mode == CLAUSE_INDEPENDENT && !directive.levels
                      && !construct_find (loop, CLAUSE_INDEPENDENT);
  return directive;
}

/* Whether ITEM is a number that LOOP reads and cannot set, such as an outer
   loop's index.  A fresh copy would have no value, so nvc makes none.  */
static bool
is_only_read (const construct &loop, const operand &item)
{
  if (!DECL_P (item.object) || !is_gimple_reg_type (TREE_TYPE (item.object))
      || POINTER_TYPE_P (TREE_TYPE (item.object)))
    return false;
  for (const variable_use &use : find_uses (loop.body).variables)
    if (use.decl == item.object)
      return !use.is_written && !use.is_atomic && !use.address_taken;
  return false;
}

/* The call that opens LOOP's body, of which DIRECTIVE is the description.  */
static tree
body_marker (const construct &loop, loop_directive directive)
{
  construct other = construct_on_cpu (loop);
  loop_directive on_cpu = describe (other);
  bool differs
      = on_cpu.mode != directive.mode || on_cpu.chunk != directive.chunk
        || (on_cpu.levels && ((on_cpu.levels ^ directive.levels) & LEVEL_GANG));
  if (differs)
    directive.on_cpu = loop_directive_add (on_cpu);
  tree chunk
      = is_variable (chunk_of (loop)) ? chunk_of (loop) : chunk_of (other);
  return build_call_expr (
      marker_decl (MARKER_BODY), 2,
      build_int_cst (integer_type_node, loop_directive_add (directive)),
      fold_convert (long_integer_type_node, is_variable (chunk)
                                                ? unshare_expr (chunk)
                                                : integer_zero_node));
}

void
expand_loop (const construct &loop, gimple_seq *seq)
{
  loop_directive directive = describe (loop);
  private_scope scope (loop);
  scope.before (body_marker (loop, directive));

  for (const clause &each : loop.clauses)
    for (const operand &item : each.operands)
      if (loop.loop_depth + 1 < loop.loop_count)
        continue;
      else if (each.kind == CLAUSE_PRIVATE && !is_only_read (loop, item))
        scope.add_private (item);
      else if (each.kind == CLAUSE_FIRSTPRIVATE)
        scope.add_private (item, [] (tree address) { return address; });
      else if (each.kind == CLAUSE_REDUCTION && directive.mode != CLAUSE_SEQ)
        scope.add_reduction (item, each.op, [&] (tree whole, tree part) {
          clause_update_add (loop.location, each.op);
          return build2 (MODIFY_EXPR, void_type_node, unshare_expr (whole),
                         reduction_combine (each.op, whole, part));
        });
  gimple_seq_add_stmt (seq, scope.gimplify ());
}

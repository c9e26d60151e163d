/* The loop directive.

   In: the body of one associated loop.  Out: that body with a marker, and with
   private and reduction variables that are fresh in each iteration.  A
   reduction thus becomes "x = x op y", like one that the user left implicit. */

#include "region/markers.h"
#include "region/operators.h"
#include "region/scope.h"
#include "region/uses.h"
#include "schedule/levels.h"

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

static loop_directive
describe (const construct &loop)
{
  loop_directive directive = {};
  directive.location = loop.loop_location;
  directive.is_collapsed = loop.loop_depth > 0;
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
  /* The size in "gang (static:)" comes after the number of gangs.  */
  directive.chunk = constant_value (construct_find (loop, CLAUSE_GANG), 1);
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

void
expand_loop (const construct &loop, gimple_seq *seq)
{
  loop_directive directive = describe (loop);
  private_scope scope (loop);
  scope.before (build_call_expr (
      marker_decl (MARKER_BODY), 1,
      build_int_cst (integer_type_node, loop_directive_add (directive))));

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
          return build2 (MODIFY_EXPR, void_type_node, unshare_expr (whole),
                         reduction_combine (each.op, whole, part));
        });
  gimple_seq_add_stmt (seq, scope.gimplify ());
}

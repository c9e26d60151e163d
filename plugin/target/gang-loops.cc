/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Leave the gang loops in a routine's sequential code to the first gang.  */

#include "target/gang-loops.h"
#include "gcc/edit.h"
#include "target/queries.h"
#include "gcc/refuse.h"
#include "ir/markers.h"
#include "common/levels.h"
#include "ir/routine.h"

static const loop_directive &
directive_of (const gcall *marker)
{
  return loop_directive_at (marker_number (marker, 1));
}

/* In a gang routine, so is an outermost loop that names no level.  */
static bool
is_gang_loop (gcall *marker, const std::vector<gcall *> &markers)
{
  const loop_directive &directive = directive_of (marker);
  if (directive.levels || directive.mode != CLAUSE_INDEPENDENT)
    return directive.levels & LEVEL_GANG;
  const routine *owner = routine_find (source_function (marker));
  auto encloses = [marker] (gcall *other) {
    return directive_of (other).levels
           && flow_loop_nested_p (other->bb->loop_father,
                                  marker->bb->loop_father);
  };
  return owner && owner->level == CLAUSE_GANG
         && std::none_of (markers.begin (), markers.end (), encloses);
}

/* Make the exit test that MARKER hides leave at once in all other gangs.  */
static void
confine (gcall *marker, unsigned target)
{
  gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (marker->bb));
  if (!test || gimple_cond_lhs (test) != gimple_call_lhs (marker))
    return;
  edge on_true, on_false;
  extract_true_false_edges_from_block (marker->bb, &on_true, &on_false);
  bool nonzero_leaves = loop_exit_edge_p (marker->bb->loop_father, on_true)
                        == (gimple_cond_code (test) == NE_EXPR);

  gimple_seq sequence = NULL;
  tree is_first = gimple_build (&sequence, EQ_EXPR, boolean_type_node,
                                append_gang_number (&sequence, target),
                                integer_zero_node);
  tree value = gimple_build (&sequence, COND_EXPR, integer_type_node, is_first,
                             gimple_call_arg (marker, 0),
                             build_int_cst (integer_type_node, nonzero_leaves));
  gimple_stmt_iterator at = gsi_for_stmt (marker);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  gimple_call_set_arg (marker, 0, value);
  update_stmt (marker);
}

void
confine_gang_loops (cgraph_node *function, unsigned target)
{
  push_cfun (DECL_STRUCT_FUNCTION (function->decl));
  std::vector<gcall *> markers;
  for (gcall *call : calls_of_function ())
    if (marker_of (call) == MARKER_LOOP)
      markers.push_back (call);
  for (gcall *marker : markers)
    if (is_gang_loop (marker, markers))
      confine (marker, target);
  if (!markers.empty ())
    finish_editing ();
  pop_cfun ();
}

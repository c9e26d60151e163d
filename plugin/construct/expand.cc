/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Replace each directive's node with GIMPLE, as the gimplifier meets it.

   In: the nodes of ir/node.h, outermost first.  Out: whatever the handler
   for each kind of directive emits.  */

#include "construct/expand.h"
#include "construct/data.h"
#include "construct/nesting.h"
#include "gcc/pass.h"
#include "construct/scope.h"
#include "construct/uses.h"
#include "construct/handlers.h"

static int (*front_end_gimplify) (tree *, gimple_seq *, gimple_seq *);
static omp_clause_default_kind (*front_end_sharing) (tree);
static vec<const construct *> enclosing;

const vec<const construct *> &
enclosing_constructs ()
{
  return enclosing;
}

unsigned
compute_depth ()
{
  unsigned depth = 0;
  for (const construct *outer : enclosing)
    depth += directive_is_compute (outer->kind);
  return depth;
}

static void
dispatch (const construct &directive, gimple_seq *seq)
{
  switch (directive.kind)
    {
    case DIRECTIVE_PARALLEL:
    case DIRECTIVE_SERIAL:
    case DIRECTIVE_KERNELS:
      (compute_depth () > 1 ? expand_nested_compute
                            : expand_compute) (directive, seq);
      break;
    case DIRECTIVE_LOOP:
      expand_loop (directive, seq);
      break;
    case DIRECTIVE_ATOMIC:
      expand_atomic (directive, seq);
      break;
    case DIRECTIVE_CACHE:
    case DIRECTIVE_COMPARE:
    case DIRECTIVE_ROUTINE:
      break;
    default:
      expand_data_directive (directive, seq);
    }
}

static int
gimplify_directive (tree *expression, gimple_seq *before, gimple_seq *after)
{
  static unsigned prepared;
  if (current_function_decl && prepared != DECL_UID (current_function_decl))
    {
      prepared = DECL_UID (current_function_decl);
      mark_shared_variables (current_function_decl);
    }

  if (TREE_CODE (*expression) == GOTO_EXPR && !nesting_check_goto (*expression))
    return GS_ERROR;
  construct directive;
  if (!construct_from_tree (*expression, &directive))
    return front_end_gimplify (expression, before, after);

  if (nesting_check (directive))
    {
      enclosing.safe_push (&directive);
      dispatch (directive, before);
      enclosing.pop ();
    }
  *expression = NULL_TREE;
  return GS_ALL_DONE;
}

/* Users cannot name our tables, so OpenMP's default(none) must not ask.  */
static omp_clause_default_kind
predetermined_sharing (tree decl)
{
  if (DECL_ARTIFICIAL (decl) && is_global_var (decl) && DECL_NAME (decl)
      && startswith (IDENTIFIER_POINTER (DECL_NAME (decl)), "accplug_"))
    return OMP_CLAUSE_DEFAULT_SHARED;
  return front_end_sharing (decl);
}

void
expand_register ()
{
  front_end_sharing = lang_hooks.decls.omp_predetermined_sharing;
  lang_hooks.decls.omp_predetermined_sharing = predetermined_sharing;
  front_end_gimplify = lang_hooks.gimplify_expr;
  lang_hooks.gimplify_expr = gimplify_directive;
  if (lang_GNU_CXX ())
    add_callback (PLUGIN_FINISH_PARSE_FUNCTION, require_constructors);
}

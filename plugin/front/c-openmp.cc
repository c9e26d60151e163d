/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ignore OpenMP's "simd" and "parallel for" in a compute construct, whose own
   schedule rules.  Programs carry both kinds of directive on the same loops.

   In: the construct's body.  Out: the same with plain "for" statements.  */

#include "front/c-parts.h"

static tree
plain_loops (tree loop)
{
  tree nest = OMP_FOR_BODY (loop);
  for (int depth = TREE_VEC_LENGTH (OMP_FOR_INIT (loop)); depth--;)
    {
      tree list = alloc_stmt_list ();
      if (depth == 0)
        append_to_statement_list (OMP_FOR_PRE_BODY (loop), &list);
      append_to_statement_list (TREE_VEC_ELT (OMP_FOR_INIT (loop), depth),
                                &list);
      tree plain = make_node (FOR_STMT);
      TREE_TYPE (plain) = void_type_node;
      SET_EXPR_LOCATION (plain, EXPR_LOCATION (loop));
      FOR_COND (plain) = TREE_VEC_ELT (OMP_FOR_COND (loop), depth);
      FOR_EXPR (plain) = TREE_VEC_ELT (OMP_FOR_INCR (loop), depth);
      FOR_BODY (plain) = nest;
      append_to_statement_list_force (plain, &list);
      TREE_SIDE_EFFECTS (tsi_stmt (tsi_last (list))) = 1;
      nest = list;
    }
  return nest;
}

/* The "for" of "parallel for simd" holds no loop, only the "simd".  */
static tree
replace_loop (tree *place, int *, void *wanted)
{
  while (TREE_CODE (*place) == *static_cast<tree_code *> (wanted))
    *place
        = OMP_FOR_INIT (*place) ? plain_loops (*place) : OMP_FOR_BODY (*place);
  return NULL_TREE;
}

static void
replace_loops (tree *body, tree_code kind)
{
  walk_tree_without_duplicates (body, replace_loop, &kind);
}

static tree
replace_parallel (tree *place, int *, void *)
{
  if (TREE_CODE (*place) == OMP_PARALLEL && OMP_PARALLEL_COMBINED (*place))
    {
      *place = OMP_PARALLEL_BODY (*place);
      replace_loops (place, OMP_FOR);
    }
  return NULL_TREE;
}

void
c_openmp_ignore (tree *body)
{
  if (!flag_openmp && !flag_openmp_simd)
    return;
  walk_tree_without_duplicates (body, replace_parallel, NULL);
  replace_loops (body, OMP_SIMD);
}

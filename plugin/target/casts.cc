/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn dynamic_cast, and the comparison of types, into the questions of
   abi-classes.h.

   A cast down from a plain base has a distance that g++ knows.  A GPU's code
   uses that, so that the object is copied by its own bounds.  */

#include "target/casts.h"
#include "common/abi-classes.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "target/host-words.h"
#include "target/tables.h"
#include "target/unrunnable.h"

enum cast_argument
{
  CAST_OBJECT,
  CAST_FROM,
  CAST_TO,
  CAST_BASE_OFFSET /* Negative if it is not fixed.  */
};

bool
is_dynamic_cast (tree callee)
{
  return callee && strcmp (symbol_name (callee), "__dynamic_cast") == 0;
}

/* The address of CALL's struct accplug_cast.  */
static tree
site_of (gcall *call)
{
  static std::map<std::pair<tree, tree>, tree> sites;
  tree from = gimple_call_arg (call, CAST_FROM),
       to = gimple_call_arg (call, CAST_TO);
  tree &site = sites[{ get_base_address (TREE_OPERAND (from, 0)),
                       get_base_address (TREE_OPERAND (to, 0)) }];
  if (!site)
    site = keep (writable_words (
        "accplug_cast", { unshare_expr (from), unshare_expr (to), NULL_TREE }));
  return site;
}

static void
expand_cast (gcall *call, bool is_on_gpu)
{
  gimple_seq sequence = NULL;
  auto build = [&] (tree_code code, tree left, tree right) {
    return gimple_build (&sequence, code,
                         TREE_CODE_CLASS (code) == tcc_comparison
                             ? boolean_type_node
                             : TREE_TYPE (left),
                         left, right);
  };
  tree object = gimple_call_arg (call, CAST_OBJECT);
  tree answer = build_int_cstu (uint64_type_node, ACCPLUG_CAST_SITE);
  for (tree address : { append_host_address (&sequence, site_of (call)),
                        append_class_table (&sequence, object) })
    answer = append_cast_answer (&sequence, build (PLUS_EXPR, answer, address));
  tree succeeds = build (NE_EXPR, answer, word (ACCPLUG_CAST_FAILS));
  tree distance = build (
      RSHIFT_EXPR, gimple_convert (&sequence, ssizetype, answer), word (1));

  tree offset = gimple_call_arg (call, CAST_BASE_OFFSET);
  if (is_on_gpu && tree_int_cst_sgn (offset) >= 0)
    {
      tree usual = ssize_int (-tree_to_shwi (offset));
      tree is_other
          = build (BIT_AND_EXPR, succeeds, build (NE_EXPR, distance, usual));
      gimple_stmt_iterator at = gsi_for_stmt (call);
      gsi_insert_seq_before (&at, std::exchange (sequence, nullptr),
                             GSI_SAME_STMT);
      stop_if (call, NE_EXPR, is_other, boolean_false_node,
               "device code cannot cast between two branches of a class that "
               "has the same base twice; make that base virtual");
      distance = usual;
    }
  tree moved = build (POINTER_PLUS_EXPR, object,
                      gimple_convert (&sequence, sizetype, distance));
  tree result = gimple_build (&sequence, COND_EXPR, TREE_TYPE (moved), succeeds,
                              moved, build_zero_cst (TREE_TYPE (moved)));
  replace_call (call, sequence, result);
}

bool
is_type_comparison (tree callee)
{
  return callee
         && strcmp (symbol_name (callee), "_ZNKSt9type_infoeqERKS_") == 0;
}

static void
expand_comparison (gcall *call)
{
  gimple_seq sequence = NULL;
  tree sides[] = { gimple_call_arg (call, 0), gimple_call_arg (call, 1) };
  /* A file has one object for each type, so these need no question.  */
  bool are_named
      = TREE_CODE (sides[0]) == ADDR_EXPR && TREE_CODE (sides[1]) == ADDR_EXPR;
  auto object
      = [] (tree side) { return get_base_address (TREE_OPERAND (side, 0)); };
  tree result;
  if (are_named)
    result = constant_boolean_node (object (sides[0]) == object (sides[1]),
                                    boolean_type_node);
  else
    {
      for (tree &side : sides)
        side = append_cast_answer (
            &sequence, gimple_build (&sequence, PLUS_EXPR, uint64_type_node,
                                     append_handle (&sequence, side),
                                     build_int_cstu (uint64_type_node,
                                                     ACCPLUG_TYPE_IDENTITY)));
      result = gimple_build (&sequence, EQ_EXPR, boolean_type_node, sides[0],
                             sides[1]);
    }
  replace_call (call, sequence, result);
}

void
expand_dynamic_casts (bool is_on_gpu)
{
  for (gcall *call : calls_of_function ())
    if (is_dynamic_cast (gimple_call_fndecl (call))
        && TREE_CODE (gimple_call_arg (call, CAST_FROM)) == ADDR_EXPR
        && TREE_CODE (gimple_call_arg (call, CAST_TO)) == ADDR_EXPR
        && TREE_CODE (gimple_call_arg (call, CAST_BASE_OFFSET)) == INTEGER_CST)
      expand_cast (call, is_on_gpu);
    else if (is_on_gpu && is_type_comparison (gimple_call_fndecl (call)))
      expand_comparison (call);
}

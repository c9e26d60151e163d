/* Make plain reductions of the loops that gfortran inlines for maxval, minval,
   any and all.

   In: the body of a kernels construct.  gfortran's loops leave early, or look
   for a first element that is no NaN and then go on differently.  Out: loops
   that treat each element alike, with the same results.  */

#include "front/fortran-dimensions.h"
#include "front/fortran-trees.h"

/* Whether NODE is a variable that gfortran calls "PREFIXnumber".  */
static bool
is_temporary (tree node, const char *prefix)
{
  return VAR_P (node) && DECL_ARTIFICIAL (node)
         && startswith (name_of (node), prefix);
}

static bool
assigns (tree statement, const char *prefix)
{
  return TREE_CODE (statement) == MODIFY_EXPR
         && is_temporary (TREE_OPERAND (statement, 0), prefix);
}

static bool
is_infinity (tree value)
{
  return TREE_CODE (value) == REAL_CST
         && real_isinf (TREE_REAL_CST_PTR (value));
}

/* Rewrite "if (c) { test = constant; goto done; }".  */
static void
flatten_any_or_all (tree *slot)
{
  std::vector<tree> found = statements_of (COND_EXPR_THEN (*slot));
  if (found.size () != 2 || !assigns (found[0], "test.")
      || TREE_CODE (found[1]) != GOTO_EXPR)
    return;
  tree test = TREE_OPERAND (found[0], 0), type = TREE_TYPE (test);
  tree decides = fold_convert (type, COND_EXPR_COND (*slot));
  location_t location = EXPR_LOCATION (*slot);
  *slot = assign (test, integer_zerop (TREE_OPERAND (found[0], 1))
                            ? build2 (TRUTH_AND_EXPR, type, test,
                                      invert_truthvalue (decides))
                            : build2 (TRUTH_OR_EXPR, type, test, decides));
  SET_EXPR_LOCATION (*slot, location);
}

/* A masked forall packs its temporary, so each iteration's place depends on the
   mask before it.  Step the count whatever the mask says.  */
static bool
unpack_forall (tree *slot)
{
  bool is_mask = false;
  for_each_tree (&COND_EXPR_COND (*slot), [&] (tree *part) {
    is_mask |= is_temporary (*part, "mi.");
    return EXPR_P (*part);
  });
  tree *body = &COND_EXPR_THEN (*slot);
  while (*body && TREE_CODE (*body) == BIND_EXPR)
    body = &BIND_EXPR_BODY (*body);
  std::vector<tree> work = statements_of (*body);
  tree step = is_mask && !work.empty () ? work.back () : NULL_TREE;
  if (!step || !(assigns (step, "count1.") || assigns (step, "num."))
      || TREE_CODE (TREE_OPERAND (step, 1)) != PLUS_EXPR
      || !integer_onep (TREE_OPERAND (TREE_OPERAND (step, 1), 1)))
    return false;
  work.pop_back ();
  *body = list_of (work);
  *slot = list_of ({ *slot, step });
  return true;
}

/* The best of the elements seen so far.  */
enum
{
  SEEN_NOTHING,
  SEEN_NAN,
  SEEN_NUMBER
};

static tree
has_seen (tree seen, tree_code comparison, int what)
{
  return build2 (comparison, boolean_type_node, seen,
                 build_int_cst (integer_type_node, what));
}

/* The rewriting of each maxval and minval whose result is declared in BIND.  */
struct extrema
{
  tree function, bind;
  std::set<tree> own;         /* The results and flags that BIND declares.  */
  std::map<tree, tree> seen;  /* By result.  */
  std::map<tree, tree> flags; /* What stands for "fast" and "nonempty".  */
  std::map<tree, tree> second_loops; /* The label before one, by result.  */

  bool
  is_limit (tree node) const
  {
    return own.count (node) && is_temporary (node, "limit.");
  }
  void replace_probe (tree *slot, tree nonempty);
  void replace_probes ();
  tree tidy (tree list);
};

/* *SLOT may be "if (element >= limit)", the test for a first number.  */
void
extrema::replace_probe (tree *slot, tree nonempty)
{
  tree test = COND_EXPR_COND (*slot);
  tree_code code = TREE_CODE (test);
  if (code != GE_EXPR && code != LE_EXPR)
    return;
  tree element = TREE_OPERAND (test, 0), limit = TREE_OPERAND (test, 1);
  if (!is_limit (limit))
    {
      std::swap (element, limit);
      code = swap_tree_comparison (code);
    }
  tree last = expr_last (COND_EXPR_THEN (*slot));
  if (!is_limit (limit) || !last
      || (TREE_CODE (last) != GOTO_EXPR && !assigns (last, "fast.")))
    return;

  tree state = add_temporary (integer_type_node, "seen", function, bind);
  seen[limit] = state;
  if (nonempty)
    flags[nonempty] = has_seen (state, NE_EXPR, SEEN_NOTHING);
  if (TREE_CODE (last) == GOTO_EXPR)
    second_loops[limit] = GOTO_DESTINATION (last);
  else
    flags[TREE_OPERAND (last, 0)] = has_seen (state, EQ_EXPR, SEEN_NUMBER);

  tree value = add_temporary (TREE_TYPE (limit), "element", function, bind);
  tree is_number = build2 (ORDERED_EXPR, boolean_type_node, value, value);
  tree rank = build2 (PLUS_EXPR, integer_type_node,
                      fold_convert (integer_type_node, is_number),
                      build_int_cst (integer_type_node, SEEN_NAN));
  tree better = build2 (code == GE_EXPR ? GT_EXPR : LT_EXPR, boolean_type_node,
                        value, limit);
  std::vector<tree> update
      = { assign (value, element),
          assign (state, build2 (MAX_EXPR, integer_type_node, state, rank)),
          build3 (COND_EXPR, void_type_node, better, assign (limit, value),
                  NULL_TREE) };
  for (tree statement : update)
    SET_EXPR_LOCATION (statement, EXPR_LOCATION (*slot));
  *slot = list_of (update);
}

void
extrema::replace_probes ()
{
  tree nonempty = NULL_TREE;
  for_each_tree (&BIND_EXPR_BODY (bind), [&] (tree *slot) {
    /* Keep only the arm that holds the probe.  */
    if (TREE_CODE (*slot) == COND_EXPR
        && is_temporary (COND_EXPR_COND (*slot), "fast.")
        && own.count (COND_EXPR_COND (*slot))
        && !assigns (COND_EXPR_ELSE (*slot), "limit."))
      *slot = list_of (statements_of (COND_EXPR_ELSE (*slot)));
    if (assigns (*slot, "nonempty.") && integer_onep (TREE_OPERAND (*slot, 1)))
      nonempty = TREE_OPERAND (*slot, 0);
    if (TREE_CODE (*slot) == LOOP_EXPR)
      nonempty = NULL_TREE;
    if (TREE_CODE (*slot) == COND_EXPR)
      replace_probe (slot, nonempty);
    return true;
  });
}

/* LIST with each SEEN given its first value, and no second loop.  */
tree
extrema::tidy (tree list)
{
  std::vector<tree> statements = statements_of (list), kept;
  for (size_t index = 0; index < statements.size (); index++)
    {
      tree statement = statements[index];
      tree target = TREE_CODE (statement) == MODIFY_EXPR
                        ? TREE_OPERAND (statement, 0)
                        : NULL_TREE;
      tree next = index + 1 < statements.size () ? statements[index + 1] : NULL;
      if (seen.count (target) && is_infinity (TREE_OPERAND (statement, 1)))
        kept.push_back (assign (seen[target], integer_zero_node));
      else if (second_loops.count (target) && next
               && TREE_CODE (next) == LABEL_EXPR
               && LABEL_EXPR_LABEL (next) == second_loops[target])
        {
          /* This gives the result when there is no number.  */
          statement = build3 (COND_EXPR, void_type_node,
                              has_seen (seen[target], NE_EXPR, SEEN_NUMBER),
                              statement, NULL_TREE);
          while (TREE_CODE (statements[index]) != LOOP_EXPR)
            index++;
        }
      kept.push_back (statement);
    }
  return list_of (kept);
}

static void
flatten_extrema (tree bind, tree function)
{
  extrema found = { function, bind, {}, {}, {}, {} };
  for (tree variable = BIND_EXPR_VARS (bind); variable;
       variable = DECL_CHAIN (variable))
    if (is_temporary (variable, "limit.") || is_temporary (variable, "fast."))
      found.own.insert (variable);
  if (found.own.empty ())
    return;
  found.replace_probes ();
  for_each_tree (&BIND_EXPR_BODY (bind), [&] (tree *slot) {
    if (TREE_CODE (*slot) == STATEMENT_LIST)
      *slot = found.tidy (*slot);
    else if (TREE_CODE (*slot) == MODIFY_EXPR
             && found.flags.count (TREE_OPERAND (*slot, 0)))
      *slot = build_empty_stmt (UNKNOWN_LOCATION);
    else if (found.flags.count (*slot))
      *slot
          = fold_convert (TREE_TYPE (*slot), unshare_expr (found.flags[*slot]));
    return true;
  });
}

void
fortran_flatten_intrinsics (tree *body, tree function)
{
  for_each_tree (body, [function] (tree *slot) {
    if (TREE_CODE (*slot) == BIND_EXPR)
      flatten_extrema (*slot, function);
    else if (TREE_CODE (*slot) == CALL_EXPR)
      *slot = fortran_expand_dimension (*slot, function);
    else if (TREE_CODE (*slot) == COND_EXPR && !unpack_forall (slot))
      flatten_any_or_all (slot);
    return !TYPE_P (*slot);
  });
}

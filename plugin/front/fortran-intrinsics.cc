/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make plain reductions of the loops that gfortran inlines for maxval, minval,
   maxloc, minloc, norm2, any and all.

   In: the body of a kernels construct.  gfortran's loops leave early, or look
   for a first element that is no NaN and then go on differently.  Out: loops
   that treat each element alike, with the same results.  */

#include "front/fortran-nests.h"
#include "gcc/descriptor.h"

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
  for (tree statement : statements_of (COND_EXPR_THEN (*slot)))
    if (assigns (statement, "pos"))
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

/* What NODE does if it is a test that holds, apart from noting where the second
   loop is to resume, as newer GCCs do.  */
static std::vector<tree>
probe_steps (tree node)
{
  std::vector<tree> steps;
  if (TREE_CODE (node) == COND_EXPR)
    for (tree step : statements_of (COND_EXPR_THEN (node)))
      if (!assigns (step, "idx0.") && !assigns (step, "second_loop_entry."))
        steps.push_back (step);
  return steps;
}

/* The position that PROBE, the loop of a maxloc or minloc that looks for a
   first number, sets before it jumps to *SECOND; else null.  */
static tree
probed_position (tree probe, tree *second)
{
  tree position = NULL_TREE;
  for_each_tree (&LOOP_EXPR_BODY (probe), [&] (tree *slot) {
    std::vector<tree> found = probe_steps (*slot);
    if (found.size () == 3 && assigns (found[0], "limit.")
        && assigns (found[1], "pos") && TREE_CODE (found[2]) == GOTO_EXPR)
      {
        position = TREE_OPERAND (found[1], 0);
        *second = GOTO_DESTINATION (found[2]);
      }
    return !TYPE_P (*slot);
  });
  return position;
}

static tree
provided (tree test, const std::vector<tree> &work)
{
  return build3 (COND_EXPR, void_type_node, test, list_of (work), NULL_TREE);
}

/* Have PROBE note the least position of a NUMBER and of ANY element, where it
   would set POSITION.  */
static void
complete_probe (tree probe, tree position, tree number, tree any)
{
  auto lower = [] (tree least, tree assignment) {
    return assign (least, fold_build2 (MIN_EXPR, TREE_TYPE (least), least,
                                       TREE_OPERAND (assignment, 1)));
  };
  auto sets = [&] (tree statement) {
    return TREE_CODE (statement) == MODIFY_EXPR
           && TREE_OPERAND (statement, 0) == position;
  };
  for_each_tree (&LOOP_EXPR_BODY (probe), [&] (tree *slot) {
    std::vector<tree> found = probe_steps (*slot);
    if (found.size () == 3 && sets (found[1]))
      COND_EXPR_THEN (*slot) = lower (number, found[1]);
    else if (found.size () == 1 && sets (found[0]))
      *slot = lower (any, found[0]);
    return !TYPE_P (*slot);
  });
}

/* BIND may be the two loops of a maxloc or minloc.  The second can search all
   the elements; the first is then needed only if it finds none.  */
static void
flatten_location (tree bind, tree function)
{
  std::vector<tree> all = statements_of (BIND_EXPR_BODY (bind));
  auto probe = std::find_if (all.begin (), all.end (), [] (tree statement) {
    return TREE_CODE (statement) == LOOP_EXPR;
  });
  tree label = NULL_TREE;
  if (probe == all.end () || probe == all.begin ()
      || !assigns (probe[-1], "S."))
    return;
  tree position = probed_position (*probe, &label);
  auto second = std::find_if (probe, all.end (), [&] (tree statement) {
    return TREE_CODE (statement) == LABEL_EXPR
           && LABEL_EXPR_LABEL (statement) == label;
  });
  if (second == all.end () || TREE_CODE (second[-1]) != GOTO_EXPR)
    return;

  tree type = TREE_TYPE (position), none = TYPE_MAX_VALUE (type);
  tree number = add_temporary (type, "number", function, bind);
  tree any = add_temporary (type, "any", function, bind);
  complete_probe (*probe, position, number, any);
  std::vector<tree> rest
      = { unshare_expr (probe[-1]), assign (number, none), assign (any, none) };
  rest.insert (rest.end (), probe, second - 1);
  for (tree least : { any, number })
    rest.push_back (provided (compare (NE_EXPR, least, none),
                              { assign (position, least) }));
  std::vector<tree> statements (all.begin (), probe);
  statements.insert (statements.end (), second, all.end ());
  statements.push_back (
      provided (compare (EQ_EXPR, position, integer_zero_node), rest));
  BIND_EXPR_BODY (bind) = list_of (statements);
}

/* norm2 keeps a sum and the scale of the largest element so far.  Three sums at
   fixed scales, for small, middling and large elements, are as safe.  */
static void
flatten_norm (tree bind, tree function)
{
  for (tree scale = BIND_EXPR_VARS (bind); scale; scale = DECL_CHAIN (scale))
    {
      tree sum = NULL_TREE, *update = NULL, element = NULL_TREE;
      if (is_temporary (scale, "scale."))
        for_each_tree (&BIND_EXPR_BODY (bind), [&] (tree *slot) {
          std::vector<tree> found, larger;
          if (TREE_CODE (*slot) == COND_EXPR)
            found = statements_of (COND_EXPR_THEN (*slot));
          if (found.size () == 2 && assigns (found[0], "absX.")
              && TREE_CODE (found[1]) == COND_EXPR)
            larger = statements_of (COND_EXPR_THEN (found[1]));
          if (larger.size () == 3 && TREE_OPERAND (larger[2], 0) == scale)
            update = slot, element = found[0],
            sum = TREE_OPERAND (larger[1], 0);
          return !TYPE_P (*slot);
        });
      if (!update)
        continue;

      tree type = TREE_TYPE (sum), size = TREE_OPERAND (element, 0);
      const real_format *format = REAL_MODE_FORMAT (TYPE_MODE (type));
      auto power = [&] (int exponent) {
        REAL_VALUE_TYPE value;
        real_ldexp (&value, &dconst1, exponent);
        return build_real (type, value);
      };
      auto times = [&] (tree value, int exponent) {
        return build1 (PAREN_EXPR, type,
                       build2 (MULT_EXPR, type, value, power (exponent)));
      };
      auto plus = [&] (tree left, tree right) {
        return build2 (PLUS_EXPR, type, left, right);
      };
      int up = (format->p - format->emin) / 2 + 1;
      int down = (format->emax + format->p) / 2 + 16;
      tree small = add_temporary (type, "small", function, bind);
      tree large = add_temporary (type, "large", function, bind);
      auto add = [&] (tree total, int exponent) {
        return assign (
            total, plus (total, build2 (MULT_EXPR, type, times (size, exponent),
                                        times (size, exponent))));
      };
      tree zero = build_zero_cst (type);
      tree is_large = compare (GT_EXPR, large, zero);
      tree is_small = compare (EQ_EXPR, sum, zero);
      tree total
          = select (is_large, plus (large, times (times (sum, -down), -down)),
                    select (is_small, small,
                            plus (sum, times (times (small, -up), -up))));
      tree factor = select (is_large, power (down),
                            select (is_small, power (-up), power (0)));

      *update = build_empty_stmt (UNKNOWN_LOCATION);
      for_each_tree (&BIND_EXPR_BODY (bind), [&] (tree *slot) {
        tree target
            = TREE_CODE (*slot) == MODIFY_EXPR ? TREE_OPERAND (*slot, 0) : NULL;
        bool is_done = *slot == sum || *slot == scale || target == sum
                       || target == scale;
        if (target == scale)
          *slot = assign (small, build2 (MODIFY_EXPR, type, large, zero));
        else if (is_done && !target)
          *slot = unshare_expr (*slot == sum ? total : factor);
        return !is_done && !TYPE_P (*slot);
      });
      *update = list_of (
          { element,
            build3 (COND_EXPR, void_type_node,
                    compare (GT_EXPR, size,
                             power ((format->emax - format->p) / 2 - 16)),
                    add (large, -down),
                    build3 (COND_EXPR, void_type_node,
                            compare (LT_EXPR, size, power (format->emin / 2)),
                            add (small, up), add (sum, 0))) });
    }
}

/* Expand the library's calls in LIST, with what the statements before each tell
   of its arguments.  GCC would leave their tests for null in place.  */
static void
expand_calls (tree list, tree function)
{
  std::map<tree, tree> addresses;
  std::set<tree> filled; /* The descriptors that have data.  */
  for (auto at = tsi_start (list); !tsi_end_p (at); tsi_next (&at))
    {
      tree statement = tsi_stmt (at);
      if (TREE_CODE (statement) == CALL_EXPR && call_expr_nargs (statement))
        {
          tree call = copy_node (statement);
          for (int index = 0; index < call_expr_nargs (call); index++)
            if (addresses.count (CALL_EXPR_ARG (call, index)))
              CALL_EXPR_ARG (call, index)
                  = addresses[CALL_EXPR_ARG (call, index)];
          tree result = CALL_EXPR_ARG (call, 0);
          tree nest = fortran_expand_call (
              call, function, NULL_TREE,
              TREE_CODE (result) == ADDR_EXPR
                  && filled.count (TREE_OPERAND (result, 0)));
          if (nest != call)
            *tsi_stmt_ptr (at) = nest;
        }
      if (TREE_CODE (statement) != MODIFY_EXPR)
        continue;
      tree target = TREE_OPERAND (statement, 0),
           value = TREE_OPERAND (statement, 1);
      if (is_member (target, "data") && integer_zerop (value))
        filled.erase (TREE_OPERAND (target, 0));
      else if (is_member (target, "data"))
        filled.insert (TREE_OPERAND (target, 0));
      else if (is_temporary (target, "") && is_descriptor (TREE_TYPE (target)))
        filled.insert (target);
      else if (VAR_P (target) && !DECL_NAME (target)
               && TREE_CODE (value) == ADDR_EXPR
               && DECL_P (TREE_OPERAND (value, 0)))
        addresses[target] = value;
    }
}

void
fortran_flatten_intrinsics (tree *body, tree function)
{
  for_each_tree (body, [function] (tree *slot) {
    if (TREE_CODE (*slot) == BIND_EXPR)
      {
        fortran_drop_inlined_product (*slot);
        flatten_extrema (*slot, function);
        flatten_location (*slot, function);
        flatten_norm (*slot, function);
      }
    else if (TREE_CODE (*slot) == STATEMENT_LIST)
      expand_calls (*slot, function);
    else if (TREE_CODE (*slot) == CALL_EXPR)
      *slot = fortran_expand_call (*slot, function);
    else if (TREE_CODE (*slot) == COND_EXPR && !unpack_forall (slot))
      flatten_any_or_all (slot);
    return !TYPE_P (*slot);
  });
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn the markers in a finished function into nodes.

   In: a body whose loops are still FOR_STMTs, with the markers of c-marker.cc.
   Out: the same with the nodes of ir/node.h, and no trace of the markers. */

#include "front/c-parts.h"
#include "gcc/optimize.h"
#include "gcc/pass.h"

/* What encloses the statement being converted.  */
struct surroundings
{
  bool can_break;
  const directive *marker; /* If the innermost switch is a marker.  */
  bool *seen_default;      /* That marker's own label.  */
  hash_set<tree> *visited;
};

/* The call of the marker that EXPRESSION consists of, or null.  */
static tree
marker_call (tree expression)
{
  while (expression
         && (TREE_CODE (expression) == CLEANUP_POINT_EXPR
             || TREE_CODE (expression) == EXPR_STMT
             || TREE_CODE (expression) == NON_LVALUE_EXPR
             || CONVERT_EXPR_P (expression)))
    expression = TREE_OPERAND (expression, 0);
  if (!expression || TREE_CODE (expression) != CALL_EXPR
      || !CALL_EXPR_FN (expression))
    return NULL_TREE;
  tree callee = CALL_EXPR_FN (expression);
  if (TREE_CODE (callee) == ADDR_EXPR)
    callee = TREE_OPERAND (callee, 0);
  return TREE_CODE (callee) == FUNCTION_DECL && DECL_NAME (callee)
                 && id_equal (DECL_NAME (callee), MARKER_FUNCTION)
             ? expression
             : NULL_TREE;
}

/* The same for the CONDITION of a switch.  */
static tree
marker_call_in_switch (tree condition)
{
  tree inner = condition;
  while (inner
         && (TREE_CODE (inner) == CLEANUP_POINT_EXPR || CONVERT_EXPR_P (inner)))
    inner = TREE_OPERAND (inner, 0);
  return marker_call (inner && TREE_CODE (inner) == COND_EXPR
                          ? TREE_OPERAND (inner, 2)
                          : condition);
}

static const directive *
marker_directive (tree call)
{
  return c_marker_directive (CALL_EXPR_ARG (call, 0));
}

/* Where the user wrote the directive, or the macro that holds it.  */
static location_t
marker_location (tree call)
{
  return get_pure_location (
      expansion_point_location (get_pure_location (EXPR_LOCATION (call))));
}

/* What replaces the marker CALL and its BODY, which may be null.  */
static tree
build_directive (tree call, tree body)
{
  const directive *parsed = marker_directive (call);
  location_t location = marker_location (call);
  auto_vec<tree> terms;
  if (!c_terms_resolve (parsed, location, CALL_EXPR_ARGP (call) + 1, &terms))
    return body ? body : build_empty_stmt (location);
  if (parsed->kind <= DIRECTIVE_LOOP)
    c_openmp_ignore (&body);
  if (directive_has_loop (parsed))
    body = c_loop_associate (parsed, location, &terms, body);
  return parsed->kind == DIRECTIVE_LOOP
             ? body
             : node_build (parsed, location, terms, body);
}

static tree convert_statement (tree *place, int *walk_inside, void *data);

static void
convert_within (tree *place, surroundings around)
{
  walk_tree (place, convert_statement, &around, around.visited);
}

/* A declare directive lasts to the end of LIST, which becomes its body.  */
static void
convert_list (tree list, const surroundings &around)
{
  for (tree_stmt_iterator at = tsi_start (list); !tsi_end_p (at);
       tsi_next (&at))
    {
      tree call = marker_call (tsi_stmt (at));
      if (!call || marker_directive (call)->kind != DIRECTIVE_DECLARE)
        {
          convert_within (tsi_stmt_ptr (at), around);
          continue;
        }
      tree rest = alloc_stmt_list ();
      tree_stmt_iterator next = at;
      for (tsi_next (&next); !tsi_end_p (next); tsi_delink (&next))
        append_to_statement_list_force (tsi_stmt (next), &rest);
      convert_list (rest, around);
      *tsi_stmt_ptr (at) = build_directive (call, rest);
    }
}

static void
convert_switch (tree *place, surroundings around)
{
  tree statement = *place,
       call = marker_call_in_switch (SWITCH_STMT_COND (statement));
  bool seen_default = false;
  around.can_break |= !call;
  around.marker = call ? marker_directive (call) : NULL;
  around.seen_default = &seen_default;
  if (!call)
    convert_within (&SWITCH_STMT_COND (statement), around);
  convert_within (&SWITCH_STMT_BODY (statement), around);
  if (call)
    *place = build_directive (call, SWITCH_STMT_BODY (statement));
}

/* The parser has let "case" and "break" pass, because of the marker.  */
static void
convert_jump (tree *place, const surroundings &around)
{
  location_t location = EXPR_LOCATION (*place);
  bool is_break = TREE_CODE (*place) == BREAK_STMT;
  if (is_break ? around.can_break : !around.marker)
    return;
  if (is_break)
    error_at (location, "%<break%> is not within a loop or a switch");
  else if (*around.seen_default)
    error_at (location, "cannot branch into a %qs construct",
              around.marker->name);
  else
    *around.seen_default = true;
  *place = build_empty_stmt (location);
}

static tree
convert_statement (tree *place, int *walk_inside, void *data)
{
  surroundings around = *static_cast<surroundings *> (data);
  switch (TREE_CODE (*place))
    {
    case STATEMENT_LIST:
      convert_list (*place, around);
      break;
    case SWITCH_STMT:
      convert_switch (place, around);
      break;
    case FOR_STMT:
    case WHILE_STMT:
    case DO_STMT:
      around.can_break = true;
      for (int index = 0; index < TREE_OPERAND_LENGTH (*place); index++)
        convert_within (&TREE_OPERAND (*place, index), around);
      break;
    case BREAK_STMT:
    case CASE_LABEL_EXPR:
      convert_jump (place, around);
      break;
    default:
      tree call = marker_call (*place);
      if (!call)
        return NULL_TREE;
      bool is_declare = marker_directive (call)->kind == DIRECTIVE_DECLARE;
      *place = build_directive (
          call, is_declare ? build_empty_stmt (UNKNOWN_LOCATION) : NULL_TREE);
    }
  *walk_inside = 0;
  return NULL_TREE;
}

struct address_uses
{
  hash_set<tree> by_markers, by_others;
  bool has_markers, has_hidden_uses;
};

static tree
note_address_uses (tree *place, int *walk_inside, void *data)
{
  address_uses *uses = static_cast<address_uses *> (data);
  tree_code code = TREE_CODE (*place);
  if (code == ADDR_EXPR)
    {
      if (tree base = get_base_address (TREE_OPERAND (*place, 0)))
        uses->by_others.add (tree_strip_any_location_wrapper (base));
    }
  else if (code == ASM_EXPR || code == OMP_CLAUSE || code == VA_ARG_EXPR)
    uses->has_hidden_uses = true;
  else if (code == CALL_EXPR && marker_call (*place))
    {
      uses->has_markers = true;
      *walk_inside = 0;
      for (int index = 1; index < call_expr_nargs (*place); index++)
        {
          tree *argument = &CALL_EXPR_ARG (*place, index);
          tree address = tree_strip_nop_conversions (*argument);
          if (TREE_CODE (address) == ADDR_EXPR
              && DECL_P (TREE_OPERAND (address, 0)))
            uses->by_markers.add (TREE_OPERAND (address, 0));
          else
            walk_tree_without_duplicates (argument, note_address_uses, data);
        }
    }
  return NULL_TREE;
}

/* A scalar whose address only markers took can live in a register.  */
static void
forget_addresses (address_uses *uses)
{
  for (tree decl : uses->by_markers)
    if (auto_var_in_fn_p (decl, current_function_decl)
        && is_gimple_reg_type (TREE_TYPE (decl))
        && !uses->by_others.contains (decl))
      TREE_ADDRESSABLE (decl) = 0;
}

/* Constant evaluation passes the markers by, but knows no nodes.  The flag
   keeps GCC from saving the body again.  */
static void
save_for_constant_evaluation (tree function)
{
  maybe_save_constexpr_fundef (function);
  cp_function_chain->invalid_constexpr = true;
}

/* GCC gives no event for the nested functions of GNU C.  */
static void
convert_function (tree function)
{
  cgraph_node *node = cgraph_node::get (function);
  cgraph_node *nested = node ? first_nested_function (node) : NULL;
  address_uses uses;
  uses.has_markers = false;
  uses.has_hidden_uses = nested != NULL;
  tree body = DECL_SAVED_TREE (function);
  walk_tree_without_duplicates (&body, note_address_uses, &uses);
  if (uses.has_markers)
    {
      tree outer = current_function_decl;
      current_function_decl = function;
      if (c_dialect_cxx () && !SAVES_CONSTEXPR_FIRST)
        save_for_constant_evaluation (function);

      if (!uses.has_hidden_uses)
        forget_addresses (&uses);
      hash_set<tree> visited;
      convert_within (&DECL_SAVED_TREE (function),
                      { false, NULL, NULL, &visited });
      current_function_decl = outer;
      /* C++ remembers how it folded, for warnings, what has changed since.  */
      if (c_dialect_cxx ())
        clear_fold_cache ();
    }
  for (; nested; nested = next_nested_function (nested))
    convert_function (nested->decl);
}

/* Unless it is to be optimised, GCC drops the body of an inline function that a
   library instantiates.  The host never compiles that, but device code may.  */
static void
keep_library_body (tree function)
{
  if (!optimize && c_dialect_cxx () && DECL_LANG_SPECIFIC (function)
      && DECL_INTERFACE_KNOWN (function) && DECL_REALLY_EXTERN (function))
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION (function)
        = device_optimization_node (0);
}

static void
on_function (void *function, void *)
{
  keep_library_body (static_cast<tree> (function));
  tree marker = identifier_global_value (get_identifier (MARKER_FUNCTION));
  if (marker && TREE_USED (marker))
    convert_function (static_cast<tree> (function));
}

void
c_body_register ()
{
  add_callback (PLUGIN_PRE_GENERICIZE, on_function);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recover a directive's variables and expressions from the code that gfortran
   made for their markers.

   In: for each term, the scope that sets accplug_value.  Out: an expression for
   a value; for an item of a list, the decl or component from which that code
   took the address.  The code itself is dropped unless the result needs it.  */

#include "front/fortran-trees.h"

/* The assignments in a term's code, by the variable that they set.  */
struct definitions
{
  std::map<tree, tree> sources; /* Its value; of a descriptor, its data.  */
  std::set<tree> written;
};

static bool
is_field (tree reference, const char *name)
{
  return TREE_CODE (reference) == COMPONENT_REF
         && strcasecmp (name_of (TREE_OPERAND (reference, 1)), name) == 0;
}

static bool
is_in_descriptor (tree reference)
{
  return gfortran::is_descriptor (TREE_TYPE (TREE_OPERAND (reference, 0)));
}

static definitions
find_definitions (tree code)
{
  definitions found;
  std::function<bool (tree *)> visit = [&] (tree *slot) {
    /* What follows the marker only copies back.  */
    if (TREE_CODE (*slot) == TRY_FINALLY_EXPR)
      {
        for_each_tree (&TREE_OPERAND (*slot, 0), visit);
        return false;
      }
    if (TREE_CODE (*slot) != MODIFY_EXPR)
      return true;
    tree target = TREE_OPERAND (*slot, 0);
    tree variable = get_base_address (target);
    while (is_field (target, "_data")
           || (is_field (target, "data") && is_in_descriptor (target)))
      target = TREE_OPERAND (target, 0);
    found.written.insert (variable);
    if (target == variable)
      found.sources[variable] = TREE_OPERAND (*slot, 1);
    return true;
  };
  for_each_tree (&code, visit);
  return found;
}

static tree
value_variable (tree bind)
{
  tree variable = BIND_EXPR_VARS (bind);
  while (strcmp (name_of (variable), FORTRAN_MARKER_VALUE) != 0)
    variable = DECL_CHAIN (variable);
  return variable;
}

/* Follow the address in VALUE back to the last component called FIELD, or with
   no FIELD to the variable.  Return null for a constant.  *MEMBERS gets the
   components on the way, last first.  */
static tree
trace_object (tree value, definitions defined, const char *field,
              std::vector<tree> *members = NULL)
{
  for (;;)
    if (DECL_P (value))
      {
        auto source = defined.sources.find (value);
        if (source == defined.sources.end ())
          break;
        value = source->second;
        defined.sources.erase (source);
      }
    else if (field && is_field (value, field) && !is_in_descriptor (value))
      {
        tree object = trace_object (value, defined, NULL);
        return object ? value : NULL_TREE;
      }
    else if (TREE_CODE (value) == COND_EXPR)
      value = TREE_OPERAND (value, 1);
    else if (REFERENCE_CLASS_P (value) || UNARY_CLASS_P (value)
             || TREE_CODE (value) == ADDR_EXPR || TREE_CODE (value) == SAVE_EXPR
             || TREE_CODE (value) == POINTER_PLUS_EXPR)
      {
        if (members && TREE_CODE (value) == COMPONENT_REF
            && !is_in_descriptor (value))
          members->push_back (TREE_OPERAND (value, 1));
        value = TREE_OPERAND (value, 0);
      }
    else
      return NULL_TREE;

  bool is_constant
      = VAR_P (value) && TREE_READONLY (value) && is_global_var (value);
  if (field || is_constant || (!members && defined.written.count (value))
      || TREE_CODE (value) == CONST_DECL)
    return NULL_TREE;
  return value;
}

/* The local through which the body reaches an array of assumed shape; for any
   other DUMMY, itself.  */
static tree
data_pointer_of (tree dummy)
{
  std::string local = std::string (name_of (dummy)) + ".0";
  tree block = DECL_INITIAL (DECL_CONTEXT (dummy));
  for (tree variable = BLOCK_VARS (block); variable;
       variable = DECL_CHAIN (variable))
    if (local == name_of (variable))
      return variable;
  return dummy;
}

static tree
find_dummy (tree function, const char *name)
{
  for (; function; function = decl_function_context (function))
    for (tree dummy = DECL_ARGUMENTS (function); dummy;
         dummy = DECL_CHAIN (dummy))
      if (strcasecmp (name_of (dummy), name) == 0)
        return data_pointer_of (dummy);
  return NULL_TREE;
}

/* The name after the last '%' of the item TEXT, or an empty string.  */
static std::string
last_component (const char *text)
{
  std::string name;
  if (const char *percent = strrchr (text, '%'))
    std::copy_if (percent + 1, text + strlen (text), std::back_inserter (name),
                  [] (char letter) { return !ISSPACE (letter); });
  return name;
}

struct resolver
{
  const located_site &site;
  tree function, bind;
  bool failed;

  /* Each sets *NEEDED to the code that must run first, if any.  */
  tree object (const term &item, tree code, tree *needed);
  tree value (const term &expression, tree code, tree *needed);
};

tree
resolver::object (const term &item, tree code, tree *needed)
{
  if (!code)
    return find_dummy (function, item.text);
  definitions defined = find_definitions (code);
  std::string field = last_component (item.text);
  tree variable = value_variable (code);
  tree found = trace_object (variable, defined,
                             field.empty () ? NULL : field.c_str ());
  if (!found || DECL_P (found))
    return found == variable ? NULL_TREE : found;

  tree type = TREE_TYPE (found);
  if (gfortran::is_descriptor (TREE_TYPE (variable))
      && TREE_CODE (type) != ARRAY_TYPE && !gfortran::is_descriptor (type))
    {
      error_at (site.location,
                "%qs is a component of several array elements; name the "
                "array, or one element",
                item.text);
      failed = true;
    }
  found = unshare_expr (found);
  for_each_tree (&found, [&] (tree *slot) {
    /* A bounds check, which is dropped, may have been the one to evaluate
       it.  */
    while (TREE_CODE (*slot) == SAVE_EXPR)
      *slot = unshare_expr (TREE_OPERAND (*slot, 0));
    if (defined.written.count (*slot))
      *needed = code;
    return true;
  });
  return found;
}

tree
resolver::value (const term &expression, tree code, tree *needed)
{
  tree variable = value_variable (code);
  tree_code type = TREE_CODE (TREE_TYPE (variable));
  if (type != INTEGER_TYPE
      && (type != BOOLEAN_TYPE || expression.kind != TERM_CONDITION))
    {
      error_at (site.location, "%qs in %qs must be a scalar %s",
                expression.text,
                site.directive->clauses[expression.clause].name,
                expression.kind == TERM_CONDITION ? "logical" : "integer");
      failed = true;
      return integer_one_node;
    }

  /* At its simplest, the code is an assignment and the associate's label.  */
  std::vector<tree> statements = statements_of (BIND_EXPR_BODY (code));
  tree first = statements.front ();
  if (statements.size () <= 2 && TREE_CODE (first) == MODIFY_EXPR
      && TREE_OPERAND (first, 0) == variable
      && !TREE_SIDE_EFFECTS (TREE_OPERAND (first, 1)))
    return TREE_OPERAND (first, 1);

  tree result = add_temporary (TREE_TYPE (variable), "value", function, bind);
  statements.push_back (build2_loc (site.location, MODIFY_EXPR, void_type_node,
                                    result, variable));
  BIND_EXPR_BODY (code) = list_of (statements);
  *needed = code;
  return result;
}

/* Whether CLAUSE does nothing when the directive's condition is false.  */
static bool
is_data_clause (const parsed_clause &clause)
{
  return clause.operand_count && clause.kind != CLAUSE_PRIVATE
         && clause.kind != CLAUSE_FIRSTPRIVATE
         && clause.kind != CLAUSE_REDUCTION;
}

/* MEMBERS, a TREE_VEC or null, with MEMBER at its end.  */
static tree
append_member (tree members, tree member)
{
  int count = members ? TREE_VEC_LENGTH (members) : 0;
  tree longer = make_tree_vec (count + 1);
  for (int index = 0; index < count; index++)
    TREE_VEC_ELT (longer, index) = TREE_VEC_ELT (members, index);
  TREE_VEC_ELT (longer, count) = member;
  return longer;
}

bool
fortran_resolve_terms (const located_site &site,
                       const std::vector<term_code> &codes, tree function,
                       tree bind, vec<tree> *terms,
                       std::vector<tree> *statements)
{
  const directive *parsed = site.directive;
  resolver resolve = { site, function, bind, false };
  std::vector<tree> data_code, defaults;
  terms->safe_grow_cleared (parsed->term_count);
  for (const term_code &code : codes)
    {
      const term &wanted = parsed->terms[code.term];
      const parsed_clause &clause = parsed->clauses[wanted.clause];
      tree &result = (*terms)[code.term];
      tree needed = NULL_TREE;
      if (wanted.kind == TERM_COMMON)
        result = append_member (result,
                                resolve.object (wanted, code.bind, &needed));
      else if (wanted.kind == TERM_OBJECT)
        result = resolve.object (wanted, code.bind, &needed);
      else
        result = resolve.value (wanted, code.bind, &needed);

      if (!needed || clause_is_unused (&clause))
        continue;
      (is_data_clause (clause) ? &data_code : statements)->push_back (needed);
      if (is_data_clause (clause) && wanted.kind == TERM_INTEGER)
        defaults.push_back (
            assign (result, build_zero_cst (TREE_TYPE (result))));
    }

  /* The bounds in "copyin (a(1:size(a))) if (present (a))" may not exist.  */
  const parsed_clause *condition = directive_find (parsed, CLAUSE_IF);
  if (condition && !data_code.empty ())
    {
      tree test = unshare_expr ((*terms)[condition->values[0]]);
      test = fold_build2 (NE_EXPR, boolean_type_node, test,
                          build_zero_cst (TREE_TYPE (test)));
      data_code = { build3_loc (site.location, COND_EXPR, void_type_node, test,
                                list_of (data_code), list_of (defaults)) };
    }
  statements->insert (statements->end (), data_code.begin (), data_code.end ());
  return !resolve.failed;
}

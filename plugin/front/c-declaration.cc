/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Act on the typedef that marks a declare or a named routine directive, as the
   parser meets it.

   In a function, declare becomes an ordinary marker.  Elsewhere it is kept
   until the file ends, when its variables have their final types.  */

#include "front/c-parts.h"
#include "construct/data.h"
#include "gcc/pass.h"
#include "gcc/keep.h"

struct global_declare
{
  const directive *parsed;
  location_t location;
  tree arguments; /* A TREE_VEC, null where a name is still undeclared.  */
};

static std::vector<global_declare> globals;
/* The elements of those vectors that wait for each name.  */
static std::multimap<std::string, tree *> awaited;

static void (*target_insert_attributes) (tree, tree *);
static void (*front_end_parse_file) ();

static tree
address_of (tree decl)
{
  TREE_USED (decl) = DECL_READ_P (decl) = 1;
  return build1 (ADDR_EXPR, build_pointer_type (TREE_TYPE (decl)), decl);
}

/* The argument for ITEM, which the marker left out; null if not declared.  */
static tree
deferred_argument (const directive *parsed, const term &item,
                   location_t location)
{
  std::vector<tree> decls = c_lookup (item.text);
  tree decl = decls.empty () ? NULL_TREE : decls[0];
  if (decl && (VAR_P (decl) || TREE_CODE (decl) == PARM_DECL))
    return address_of (decl);
  if (decl && TREE_CODE (decl) == CONST_DECL)
    return integer_zero_node;
  if (!current_function_decl && (!decl || DECL_IS_UNDECLARED_BUILTIN (decl)))
    return NULL_TREE;
  error_at (location, "%qs in the %qs clause is not a declared variable",
            item.text, parsed->clauses[item.clause].name);
  return error_mark_node;
}

/* The call is built in the form that a C++ template keeps it in.  */
static void
add_local_marker (const char *text, tree arguments, location_t location)
{
  int count = TREE_VEC_LENGTH (arguments);
  tree marker = identifier_global_value (get_identifier (MARKER_FUNCTION));
  TREE_USED (marker) = 1;
  tree call = build_vl_exp (CALL_EXPR, count + 4);
  TREE_TYPE (call) = integer_type_node;
  TREE_SIDE_EFFECTS (call) = 1;
  SET_EXPR_LOCATION (call, location);
  CALL_EXPR_FN (call) = marker;
  CALL_EXPR_ARG (call, 0)
      = fix_string_type (build_string (strlen (text) + 1, text));
  for (int index = 0; index < count; index++)
    CALL_EXPR_ARG (call, index + 1) = TREE_VEC_ELT (arguments, index);
  add_stmt (build_stmt (location, EXPR_STMT, call));
}

static void
add_declare (const directive *parsed, tree spelled, location_t location)
{
  tree arguments = keep (make_tree_vec (parsed->term_count));
  for (size_t index = 0; index < parsed->term_count; index++)
    {
      const term &item = parsed->terms[index];
      tree *argument = &TREE_VEC_ELT (arguments, index);
      spelled = spelled ? TREE_CHAIN (spelled) : NULL_TREE;
      *argument = c_marker_defers (parsed, item)
                      ? deferred_argument (parsed, item, location)
                  : spelled ? TREE_VALUE (spelled)
                            : error_mark_node;
      if (*argument == error_mark_node)
        return;
      if (!*argument)
        awaited.insert ({ item.text, argument });
    }
  if (current_function_decl)
    add_local_marker (parsed->text, arguments, location);
  else if (c_dialect_cxx () && processing_template_decl)
    sorry_at (location, "%<declare%> in a class template; name each "
                        "instance of the member outside the class");
  else
    globals.push_back ({ parsed, location, arguments });
}

static tree
on_marker_typedef (tree *decl, tree, tree arguments, int, bool *discard)
{
  *discard = true;
  location_t location = DECL_SOURCE_LOCATION (*decl);
  const directive *parsed = c_marker_directive (TREE_VALUE (arguments));
  std::string name = IDENTIFIER_POINTER (DECL_NAME (*decl));
  tree holder = lookup_name (get_identifier ((name + MARKER_TERMS).c_str ()));
  if (!holder || TREE_CODE (holder) != TYPE_DECL)
    return NULL_TREE;
  tree terms = lookup_attribute (MARKER_TERMS, DECL_ATTRIBUTES (holder));
  if (parsed->kind == DIRECTIVE_ROUTINE)
    c_routine_add (parsed, location);
  else
    add_declare (parsed, terms ? TREE_VALUE (terms) : NULL_TREE, location);
  DECL_ATTRIBUTES (holder)
      = remove_attribute (MARKER_TERMS, DECL_ATTRIBUTES (holder));
  DECL_IGNORED_P (holder) = DECL_IGNORED_P (*decl) = 1;
  return NULL_TREE;
}

static void
register_attributes (void *, void *)
{
  static const attribute_spec terms
      = { MARKER_TERMS, 0, -1, true, false, false, false, NULL, NULL };
  static const attribute_spec text = {
    MARKER_TEXT, 1, 1, true, false, false, false, on_marker_typedef, NULL
  };
  register_attribute (&terms);
  register_attribute (&text);
}

/* The one hook that sees every declaration, those of templates included.  */
static void
on_declaration (tree decl, tree *attributes)
{
  target_insert_attributes (decl, attributes);
  c_routine_see_declaration (decl);
  if (awaited.empty () || !VAR_P (decl) || !DECL_NAME (decl)
      || current_function_decl)
    return;
  auto waiting = awaited.equal_range (IDENTIFIER_POINTER (DECL_NAME (decl)));
  for (auto next = waiting.first; next != waiting.second; ++next)
    *next->second = address_of (decl);
  awaited.erase (waiting.first, waiting.second);
}

static bool
check_global (const global_declare &declare)
{
  for (size_t index = 0; index < declare.parsed->term_count; index++)
    {
      const term &item = declare.parsed->terms[index];
      const parsed_clause &clause = declare.parsed->clauses[item.clause];
      if (clause.kind == CLAUSE_COPY || clause.kind == CLAUSE_COPYOUT
          || clause.kind == CLAUSE_PRESENT)
        error_at (declare.location,
                  "the %qs clause of %<declare%> is allowed only in a "
                  "function; use %<create%> or %<copyin%>",
                  clause.name);
      else if (!TREE_VEC_ELT (declare.arguments, index))
        error_at (declare.location,
                  "%qs in the %qs clause is not a declared variable", item.text,
                  clause.name);
      else
        continue;
      return false;
    }
  return true;
}

static void
finish_global (const global_declare &declare)
{
  auto_vec<tree> terms;
  construct resolved;
  if (!check_global (declare)
      || !c_terms_resolve (declare.parsed, declare.location,
                           &TREE_VEC_ELT (declare.arguments, 0), &terms))
    return;
  construct_from_tree (
      keep (node_build (declare.parsed, declare.location, terms, NULL_TREE)),
      &resolved);
  for (const clause &each : resolved.clauses)
    for (const operand &item : each.operands)
      declare_global (item, each.kind, declare.location);
}

static void
parse_file ()
{
  front_end_parse_file ();
  c_routine_finish ();
  for (const global_declare &declare : globals)
    finish_global (declare);
}

/* The target settles its hooks while it reads the options.  */
static void
on_start (void *, void *)
{
  target_insert_attributes = targetm.insert_attributes;
  targetm.insert_attributes = on_declaration;
  front_end_parse_file = lang_hooks.parse_file;
  lang_hooks.parse_file = parse_file;
}

void
c_declaration_register ()
{
  add_callback (PLUGIN_ATTRIBUTES, register_attributes);
  add_callback (PLUGIN_START_UNIT, on_start);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tie each routine directive of C and C++ to its functions.

   A function carries its directive as an attribute, so that redeclarations and
   instantiations inherit it, until the whole file is parsed.  */

#include "front/c-parts.h"
#include "gcc/pass.h"
#include "gcc/keep.h"
#include "ir/routine.h"

/* Its arguments are the directive's text and location, and the bind target.  */
#define ROUTINE_ATTRIBUTE "accplug routine"

struct pending_routine
{
  const directive *parsed;
  location_t location;
};

/* Directives that wait for the next declaration, or for the one that they name.
   C++ reads the whole file before it parses, so there can be many.  */
static std::map<location_t, pending_routine> unnamed;
static std::multimap<std::string, pending_routine> named;

/* Functions that may never get a node in the call graph.  */
static std::vector<tree> declared;

static location_t
place_in_file (location_t location)
{
  return get_pure_location (expansion_point_location (location));
}

static pending_routine
carried_routine (tree attribute)
{
  tree arguments = TREE_VALUE (attribute);
  location_t location = tree_to_uhwi (TREE_VALUE (TREE_CHAIN (arguments)));
  return { node_parse (TREE_STRING_POINTER (TREE_VALUE (arguments)), LANGUAGE_C,
                       location),
           location };
}

static void
attach (tree function, const pending_routine &routine)
{
  const char *text = routine.parsed->text;
  const parsed_clause *bind = directive_find (routine.parsed, CLAUSE_BIND);
  tree target = bind && !bind->bind_is_string
                    ? c_bind_lookup (bind->bind_name, function)
                    : NULL_TREE;
  tree arguments = tree_cons (
      NULL_TREE, build_string (strlen (text) + 1, text),
      tree_cons (NULL_TREE, size_int (routine.location),
                 target ? build_tree_list (NULL_TREE, target) : NULL_TREE));
  DECL_ATTRIBUTES (function)
      = tree_cons (get_identifier (ROUTINE_ATTRIBUTE), arguments,
                   DECL_ATTRIBUTES (function));
}

void
c_routine_add (const directive *parsed, location_t location)
{
  location = place_in_file (location);
  if (!parsed->routine_name)
    {
      unnamed[location] = { parsed, location };
      return;
    }
  std::vector<tree> decls = c_lookup (parsed->routine_name);
  if (decls.empty ())
    named.insert ({ parsed->routine_name, { parsed, location } });
  for (tree decl : decls)
    if (tree function = c_callable_function (decl))
      {
        function = STRIP_TEMPLATE (function);
        attach (function, { parsed, location });
        declared.push_back (keep (function));
      }
    else
      error_at (location, "%qs in the %<routine%> directive is not a function",
                parsed->routine_name);
}

/* Give FUNCTION the unnamed directives that stand between FROM and TO.  With no
   FUNCTION, they are misplaced.  */
static void
settle (tree function, location_t from, location_t to)
{
  auto next = unnamed.lower_bound (place_in_file (from));
  for (; next != unnamed.end () && next->first < place_in_file (to);
       next = unnamed.erase (next))
    if (function)
      attach (function, next->second);
    else
      error_at (next->first, "the %<routine%> directive must be followed by a "
                             "function, or name one");
}

void
c_routine_see_declaration (tree decl)
{
  /* A variable of type "auto" may yet hold a lambda.  */
  if (!unnamed.empty () && VAR_P (decl) && !DECL_ARTIFICIAL (decl)
      && TREE_CODE (TREE_TYPE (decl)) != TEMPLATE_TYPE_PARM)
    settle (current_function_decl,
            current_function_decl ? DECL_SOURCE_LOCATION (current_function_decl)
                                  : UNKNOWN_LOCATION,
            DECL_SOURCE_LOCATION (decl));
  if (TREE_CODE (decl) != FUNCTION_DECL || !DECL_NAME (decl)
      || DECL_IS_UNDECLARED_BUILTIN (decl))
    return;
  /* A lambda is artificial; other such functions were not written here.  */
  if (!unnamed.empty ()
      && (!DECL_ARTIFICIAL (decl) || id_equal (DECL_NAME (decl), "operator()")))
    settle (decl, UNKNOWN_LOCATION, DECL_SOURCE_LOCATION (decl));
  auto waiting = named.equal_range (IDENTIFIER_POINTER (DECL_NAME (decl)));
  for (auto next = waiting.first; next != waiting.second; ++next)
    attach (decl, next->second);
  named.erase (waiting.first, waiting.second);
}

static void
on_declaration (void *data, void *)
{
  tree decl = static_cast<tree> (data);
  if (TREE_CODE (decl) == FUNCTION_DECL
      && lookup_attribute (ROUTINE_ATTRIBUTE, DECL_ATTRIBUTES (decl)))
    declared.push_back (keep (decl));
}

/* nvc takes a directive inside a function to be about that function.  */
static void
on_function_end (void *data, void *)
{
  tree function = static_cast<tree> (data);
  if (!unnamed.empty () && DECL_STRUCT_FUNCTION (function))
    settle (function, DECL_SOURCE_LOCATION (function),
            DECL_STRUCT_FUNCTION (function)->function_end_locus);
}

static bool
is_template (tree function)
{
  return c_dialect_cxx () && DECL_LANG_SPECIFIC (function)
         && DECL_TEMPLATE_INFO (function)
         && uses_template_parms (DECL_TI_ARGS (function));
}

/* EARLY holds the target, if that was declared before the directive.  */
static void
record_bind (routine *found, const parsed_clause &bind, tree early)
{
  tree target = early              ? TREE_VALUE (early)
                : c_dialect_cxx () ? c_bind_lookup (bind.bind_name, found->decl)
                                   : NULL_TREE;
  if (target)
    found->bind_decl = c_bind_adapt (found->decl, target, found->location);
  else
    found->bind_name = bind.bind_name;
}

static void
record (tree function)
{
  tree attribute
      = lookup_attribute (ROUTINE_ATTRIBUTE, DECL_ATTRIBUTES (function));
  /* Each variant of a constructor needs its own record, since GCC later forgets
     what it is a variant of.  */
  const routine *known
      = attribute && !is_template (function) ? routine_find (function) : NULL;
  if (!attribute || is_template (function)
      || (known && known->decl == function))
    return;
  pending_routine first = carried_routine (attribute);
  routine found = {};
  found.decl = function;
  found.location = first.location;
  found.level = directive_routine_level (first.parsed);
  for (; attribute;
       attribute = lookup_attribute (ROUTINE_ATTRIBUTE, TREE_CHAIN (attribute)))
    {
      pending_routine next = carried_routine (attribute);
      if (directive_routine_level (next.parsed) != found.level)
        {
          error_at (MAX (next.location, first.location),
                    "%qD has both a %qs and a %qs routine directive", function,
                    clause_kind_name (found.level),
                    clause_kind_name (directive_routine_level (next.parsed)));
          inform (MIN (next.location, first.location), "the other one is here");
        }
      found.nohost |= directive_find (next.parsed, CLAUSE_NOHOST) != NULL;
      if (const parsed_clause *bind
          = directive_find_on_cpu (next.parsed, CLAUSE_BIND))
        found.cpu_bind_name = bind->bind_name;
      if (const parsed_clause *bind = directive_find (next.parsed, CLAUSE_BIND))
        record_bind (&found, *bind,
                     TREE_CHAIN (TREE_CHAIN (TREE_VALUE (attribute))));
    }
  routine_record (found);
}

void
c_routine_finish ()
{
  if (!unnamed.empty ())
    settle (NULL_TREE, UNKNOWN_LOCATION, line_table->highest_location);
  for (const auto &waiting : named)
    error_at (waiting.second.location,
              "%qs in the %<routine%> directive is not declared",
              waiting.first.c_str ());

  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    declared.push_back (node->decl);
  for (tree function : declared)
    record (function);
}

void
c_routine_register ()
{
  add_callback (PLUGIN_FINISH_DECL, on_declaration);
  add_callback (PLUGIN_PRE_GENERICIZE, on_function_end);
}

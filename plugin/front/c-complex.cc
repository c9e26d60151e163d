/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Respell C's atomic statement on a complex number, which GCC's parser refuses,
   as plain code under the lock that Fortran's takes.

   C parses as it reads, so the type of a simple lvalue can be looked up.  */

#include "front/c-parts.h"

static tree
member_type (tree record, tree name)
{
  for (tree field
       = RECORD_OR_UNION_TYPE_P (record) ? TYPE_FIELDS (record) : NULL_TREE;
       field; field = DECL_CHAIN (field))
    if (DECL_NAME (field) == name)
      return TREE_TYPE (field);
    else if (tree inner = DECL_NAME (field)
                              ? NULL_TREE
                              : member_type (TREE_TYPE (field), name))
      return inner;
  return NULL_TREE;
}

static tree
element_type (tree type)
{
  return type && (POINTER_TYPE_P (type) || TREE_CODE (type) == ARRAY_TYPE)
             ? TREE_TYPE (type)
             : NULL_TREE;
}

static tree
identifier_of (const cpp_token &token)
{
  return HT_IDENT_TO_GCC_IDENT (HT_NODE (token.val.node.node));
}

/* The type of a name with subscripts, members and stars; of "p + k", that of P;
   else null.  */
static tree
type_of (const token_list &written)
{
  token_list tokens = without_parentheses (written);
  if (tokens.empty ())
    return NULL_TREE;
  if (tokens[0].type == CPP_MULT)
    return element_type (type_of (slice (tokens, 1, tokens.size ())));
  std::vector<size_t> places = outer_places (tokens);
  places.push_back (tokens.size ());
  tree decl = tokens[0].type == CPP_NAME
                  ? lookup_name (identifier_of (tokens[0]))
                  : NULL_TREE;
  tree type = decl ? TREE_TYPE (decl)
              : tokens[0].type == CPP_OPEN_PAREN && places.size () > 2
                  ? type_of (slice (tokens, 0, places[1]))
                  : NULL_TREE;
  for (size_t index = 1; type && index + 1 < places.size (); index++)
    {
      cpp_ttype step = tokens[places[index]].type;
      if (step == CPP_OPEN_SQUARE || step == CPP_DEREF)
        type = element_type (type);
      else if (step == CPP_NAME)
        type = member_type (type, identifier_of (tokens[places[index]]));
      else if (step != CPP_DOT)
        break;
    }
  return type;
}

static bool
is_step (const cpp_token &token)
{
  return token.type == CPP_PLUS_PLUS || token.type == CPP_MINUS_MINUS;
}

/* The parts of EXPRESSION between its assignment operators, less any step.  */
static std::vector<token_list>
sides_of (const token_list &expression)
{
  std::vector<token_list> sides (1);
  std::vector<size_t> places = outer_places (expression);
  places.push_back (expression.size ());
  for (size_t index = 0; index + 1 < places.size (); index++)
    {
      const cpp_token &token = expression[places[index]];
      if (token.type == CPP_EQ
          || (token.type >= CPP_PLUS_EQ && token.type <= CPP_LSHIFT_EQ))
        sides.emplace_back ();
      else if (!is_step (token))
        append (&sides.back (),
                slice (expression, places[index], places[index + 1]));
    }
  return sides;
}

/* The storage that the statements EXPRESSIONS of PARSED reach atomically.  */
static token_list
target_of (const directive *parsed, const std::vector<token_list> &expressions)
{
  std::vector<token_list> first = sides_of (expressions[0]);
  bool has_copy = directive_find (parsed, CLAUSE_READ)
                  || directive_find (parsed, CLAUSE_CAPTURE);
  if (expressions.size () > 1)
    has_copy
        = spelling (first.back ()) == spelling (sides_of (expressions[1])[0]);
  return first[has_copy && first.size () > 1];
}

/* EXPRESSION with REPLACEMENT for each whole use of TARGET.  */
static token_list
replaced (const token_list &expression, const token_list &target,
          const token_list &replacement)
{
  token_list result;
  for (size_t place = 0; place < expression.size ();)
    {
      size_t end = place + target.size ();
      bool is_member = place
                       && (expression[place - 1].type == CPP_DOT
                           || expression[place - 1].type == CPP_DEREF);
      bool matches
          = !is_member && end <= expression.size ()
            && spelling (slice (expression, place, end)) == spelling (target);
      append (&result,
              matches ? replacement : slice (expression, place, place + 1));
      place = matches ? end : place + 1;
    }
  return result;
}

token_list
c_complex_atomic (const directive *parsed, const c_source &source,
                  const token_list &statement)
{
  std::vector<token_list> expressions = expressions_of (statement);
  if (c_dialect_cxx () || expressions.empty ())
    return {};
  token_list target = without_parentheses (target_of (parsed, expressions));
  tree type = type_of (target);
  if (!type || TREE_CODE (type) != COMPLEX_TYPE)
    return {};

  token_list result;
  auto add = [&] (const char *code, const token_list &more = {}) {
    append (&result, c_marker_code (code, source.location));
    append (&result, more);
  };
  add ("{ __extension__ __auto_type __accplug_target = & (", target);
  add (");");
  if (target.size () == 1)
    {
      /* This much of an atomic directive keeps the variable in memory.  */
      c_source read
          = { source.location, source.quiet_location, "atomic read", {}, {} };
      add ("char __accplug_byte __attribute__ ((__unused__));",
           c_marker_spell (
               node_parse ("atomic read", LANGUAGE_C, source.location), read));
      add ("__accplug_byte = * (char *) &", target);
      add (";");
    }
  add ("__builtin_GOMP_atomic_start ();");
  for (const token_list &expression : expressions)
    {
      add ("",
           replaced (expression, target,
                     c_marker_code ("(* __accplug_target)", source.location)));
      add (";");
    }
  add ("__builtin_GOMP_atomic_end (); }");
  return result;
}

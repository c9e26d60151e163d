/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Spell a directive as plain C or C++, so that GCC's parser resolves its terms
   like any other code, in templates and lambdas too.

     before a statement   switch (MARKER ("text", TERM...)) default:
     standalone           MARKER ("text", TERM...);
     declare, routine     a typedef with the text and terms in attributes, which
                          is valid in every scope

   A switch takes the next statement without disturbing any "else".  An object
   is passed by its address.  In a constexpr function, constant evaluation
   passes the call by.  */

#include "front/c-parts.h"
#include "gcc/pass.h"

struct speller
{
  const c_source &source;
  std::vector<cpp_token> tokens;
};

static cpp_token &
add_token (speller *out, cpp_ttype type)
{
  cpp_token token = {};
  token.type = type;
  token.flags = NO_EXPAND;
  token.src_loc = out->source.location;
  out->tokens.push_back (token);
  return out->tokens.back ();
}

static void
add_literal (speller *out, cpp_ttype type, const std::string &text)
{
  add_token (out, type).val.str
      = { unsigned (text.size ()),
          (const unsigned char *)xstrdup (text.c_str ()) };
}

/* Add the names, digits and one-character operators of CODE.  */
static void
add_code (speller *out, const char *code)
{
  static const char symbols[] = "(),;:&+!<>?{}=*";
  static const cpp_ttype types[]
      = { CPP_OPEN_PAREN,  CPP_CLOSE_PAREN, CPP_COMMA, CPP_SEMICOLON,
          CPP_COLON,       CPP_AND,         CPP_PLUS,  CPP_NOT,
          CPP_LESS,        CPP_GREATER,     CPP_QUERY, CPP_OPEN_BRACE,
          CPP_CLOSE_BRACE, CPP_EQ,          CPP_MULT };
  while (*code)
    {
      const char *start = code++;
      if (const char *symbol = strchr (symbols, *start))
        add_token (out, types[symbol - symbols]);
      else if (ISDIGIT (*start))
        add_literal (out, CPP_NUMBER, std::string (start, code));
      else if (*start != ' ')
        {
          while (ISIDNUM (*code))
            code++;
          cpp_hashnode *name = cpp_lookup (
              parse_in, (const unsigned char *)start, code - start);
          add_token (out, CPP_NAME).val.node = { name, name };
        }
    }
}

std::vector<cpp_token>
c_marker_code (const char *code, location_t location)
{
  c_source source = { location, location, {}, {}, {} };
  speller out = { source, {} };
  add_code (&out, code);
  return out.tokens;
}

static void
add_text (speller *out)
{
  std::string quoted = "\"";
  for (char character : out->source.text)
    {
      if (character == '"' || character == '\\')
        quoted += '\\';
      quoted += character;
    }
  add_literal (out, CPP_STRING, quoted + '"');
}

/* Add the user's own tokens for ITEM, between BEFORE and AFTER.  */
static void
add_term_tokens (speller *out, const char *before, const term &item,
                 const char *after)
{
  const std::vector<size_t> &offsets = out->source.offsets;
  size_t end = item.offset + strlen (item.text);
  add_code (out, before);
  for (size_t index
       = std::lower_bound (offsets.begin (), offsets.end (), item.offset)
         - offsets.begin ();
       index < offsets.size () && offsets[index] < end; index++)
    out->tokens.push_back (out->source.tokens[index]);
  add_code (out, after);
}

static bool
is_identifier (const char *text)
{
  while (ISIDNUM (*text))
    text++;
  return !*text;
}

/* At file scope, a declare directive may come before its variable.  */
bool
c_marker_defers (const directive *parsed, const term &item)
{
  clause_kind kind = parsed->clauses[item.clause].kind;
  return parsed->kind == DIRECTIVE_DECLARE && item.kind == TERM_OBJECT
         && is_identifier (item.text) && kind != CLAUSE_COPY
         && kind != CLAUSE_COPYOUT && kind != CLAUSE_PRESENT;
}

/* A call, or a cast or a sum in parentheses.  */
bool
c_marker_passes_value (const term &item)
{
  const char *text = item.text;
  if (c_dialect_cxx () || text[strlen (text) - 1] != ')')
    return false;
  if (*text != '(')
    return *text != '*';
  int depth = 0;
  for (; *text; text++)
    {
      depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
      const char *next = text + 1 + strspn (text + 1, " ");
      bool is_cast
          = depth == 2 && *text == '*' && *next == ')' && item.text[1] == '(';
      if (is_cast
          || (depth == 1 && (*text == '+' || (*text == '-' && *next != '>'))))
        return true;
    }
  return false;
}

/* C parses as it reads, so the names in scope are known already.  */
static void
add_c_object (speller *out, const term &item)
{
  tree decl = lookup_name (get_identifier (item.text));
  if (decl && TREE_CODE (decl) == CONST_DECL)
    {
      add_code (out, "0");
      return;
    }
  /* The address is never used, so "register" must not forbid it.  */
  if (decl && (VAR_P (decl) || TREE_CODE (decl) == PARM_DECL)
      && DECL_REGISTER (decl) && !(VAR_P (decl) && DECL_HARD_REGISTER (decl)))
    DECL_REGISTER (decl) = DECL_LANG_FLAG_4 (decl) = 0;
  add_term_tokens (out, c_marker_passes_value (item) ? "(" : "& (", item, ")");
}

/* The cast gives "this" and constants an address too; on all else it is
   useless, and GCC must not say so.  */
static void
add_cxx_object (speller *out, const term &item)
{
  add_code (out, "__builtin_addressof (static_cast");
  out->tokens.back ().src_loc = out->source.quiet_location;
  /* C++98 has no reference to a reference.  */
  add_code (out,
            cxx_dialect == cxx98 ? "<const __typeof__" : "<const __decltype");
  add_term_tokens (out, "((", item, ")) &>");
  add_term_tokens (out, "(", item, "))");
}

static void
add_term (speller *out, const directive *parsed, const term &item)
{
  if (item.kind == TERM_CONDITION)
    add_term_tokens (out, "!! (", item, ")");
  else if (item.kind != TERM_OBJECT)
    add_term_tokens (out, "+ (", item, ")");
  else if (c_marker_defers (parsed, item))
    add_code (out, "0");
  else if (c_dialect_cxx ())
    add_cxx_object (out, item);
  else
    add_c_object (out, item);
}

static void
add_terms (speller *out, const directive *parsed)
{
  for (size_t index = 0; index < parsed->term_count; index++)
    {
      add_code (out, ",");
      /* Another device's clauses may name what only its compiler defines.  */
      if (clause_is_unused (&parsed->clauses[parsed->terms[index].clause]))
        add_code (out, "0");
      else
        add_term (out, parsed, parsed->terms[index]);
    }
}

static void
add_call (speller *out, const directive *parsed)
{
  add_code (out, "__extension__ " MARKER_FUNCTION " (");
  add_text (out);
  add_terms (out, parsed);
  add_code (out, ")");
}

/* A template puts off an attribute whose arguments depend on it, so the terms
   have a name of their own.  Locations are unique, even across a precompiled
   header.  */
static void
add_typedef (speller *out, const directive *parsed)
{
  std::string name = "__accplug_" + std::to_string (out->source.location);
  add_code (out, "__extension__ typedef char");
  add_code (out, (name + MARKER_TERMS).c_str ());
  add_code (out, "__attribute__ ((__unused__, " MARKER_TERMS " (0");
  add_terms (out, parsed);
  add_code (out, "))),");
  add_code (out, name.c_str ());
  add_code (out, "__attribute__ ((__unused__, " MARKER_TEXT " (");
  add_text (out);
  add_code (out, ")));");
}

/* GCC's own parser takes the statement apart.  */
static void
add_atomic (speller *out, const directive *parsed)
{
  cpp_token &pragma = add_token (out, CPP_PRAGMA);
  pragma.val.pragma = PRAGMA_OACC_ATOMIC;
  pragma.flags = PRAGMA_OP;
  for (clause_kind kind : { CLAUSE_READ, CLAUSE_WRITE, CLAUSE_CAPTURE })
    if (directive_find (parsed, kind))
      add_code (out, clause_kind_name (kind));
  add_token (out, CPP_PRAGMA_EOL);
}

std::vector<cpp_token>
c_marker_spell (const directive *parsed, const c_source &source)
{
  speller out = { source, {} };
  if (parsed->kind == DIRECTIVE_DECLARE || parsed->kind == DIRECTIVE_ROUTINE)
    add_typedef (&out, parsed);
  else if (directive_has_body (parsed) || directive_has_loop (parsed))
    {
      add_code (&out, "switch (");
      if (c_dialect_cxx () && cxx_dialect >= cxx14)
        add_code (&out, "__builtin_is_constant_evaluated () ? 0 :");
      add_call (&out, parsed);
      add_code (&out, ") default:");
      if (parsed->kind == DIRECTIVE_ATOMIC)
        add_atomic (&out, parsed);
    }
  else
    {
      add_call (&out, parsed);
      add_code (&out, ";");
    }
  return out.tokens;
}

const directive *
c_marker_directive (tree text)
{
  while (TREE_CODE (text) != STRING_CST)
    text = TREE_OPERAND (text, 0);
  return node_parse (TREE_STRING_POINTER (text), LANGUAGE_C, input_location);
}

static void
declare_marker (void *, void *)
{
  tree type = build_varargs_function_type_list (integer_type_node,
                                                const_ptr_type_node, NULL_TREE);
  TREE_NOTHROW (add_builtin_function (MARKER_FUNCTION, type, 0, NOT_BUILT_IN,
                                      NULL, NULL_TREE))
      = 1;
}

/* g++ raises no event for the body of a coroutine, so its markers stay.  */
static void
refuse_remaining_markers (void *, void *)
{
  cgraph_node *node
      = cgraph_node::get_for_asmname (get_identifier (MARKER_FUNCTION));
  for (cgraph_edge *call = node ? node->callers : NULL; call;
       call = call->next_caller)
    sorry_at (gimple_location (call->call_stmt),
              "an OpenACC directive in a coroutine; move it into a function or "
              "a lambda that the coroutine calls");
}

void
c_marker_register ()
{
  add_callback (PLUGIN_ALL_IPA_PASSES_START, refuse_remaining_markers);
  add_callback (PLUGIN_START_UNIT, declare_marker);
}

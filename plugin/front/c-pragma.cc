/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take each OpenACC directive out of the preprocessor's stream of tokens, with
   its macros expanded, and put its marker there instead.

   "#pragma" is caught by the callback for the start of a line.  "_Pragma" has
   no callback, so it is made a conditional macro, which has one.  */

#include "front/c-parts.h"
#include "gcc/pass.h"

/* GCC defines it as nothing on every ELF system.  */
#define EMPTY_MACRO "__USER_LABEL_PREFIX__"

struct pragma_name
{
  const char *name;
  unsigned id;
};

/* GCC knows these.  */
static const pragma_name stock_pragmas[] = {
  { "atomic", PRAGMA_OACC_ATOMIC },       { "cache", PRAGMA_OACC_CACHE },
  { "data", PRAGMA_OACC_DATA },           { "declare", PRAGMA_OACC_DECLARE },
  { "enter", PRAGMA_OACC_ENTER_DATA },    { "exit", PRAGMA_OACC_EXIT_DATA },
  { "host_data", PRAGMA_OACC_HOST_DATA }, { "kernels", PRAGMA_OACC_KERNELS },
  { "loop", PRAGMA_OACC_LOOP },           { "parallel", PRAGMA_OACC_PARALLEL },
  { "routine", PRAGMA_OACC_ROUTINE },     { "serial", PRAGMA_OACC_SERIAL },
  { "update", PRAGMA_OACC_UPDATE },       { "wait", PRAGMA_OACC_WAIT },
};

/* GCC's own numbers stay below 256.  */
static const pragma_name added_pragmas[] = {
  { "init", 256 }, { "set", 257 }, { "shutdown", 258 }, { "compare", 259 }
};

/* A pragma that does nothing is left where a directive stood.  GCC numbers
   pragmas as they are registered, and does not say how many it has.  It has
   fewer than this, so as many of ours include one whose number is known.  */
static const unsigned IDLE_PRAGMAS = 48;
static const unsigned IDLE_PRAGMA = PRAGMA_FIRST_EXTERNAL + IDLE_PRAGMAS - 1;

static cpp_callbacks front_end;
static location_t system_header;

/* The directive's first word, if TOKEN starts a directive.  */
static const char *
directive_word (const cpp_token *token)
{
  if (token->type != CPP_PRAGMA)
    return NULL;
  for (const pragma_name &pragma : stock_pragmas)
    if (pragma.id == token->val.pragma)
      return pragma.name;
  for (const pragma_name &pragma : added_pragmas)
    if (pragma.id == token->val.pragma)
      return pragma.name;
  return NULL;
}

static cpp_hashnode *
find_identifier (const char *name)
{
  return cpp_lookup (parse_in, (const unsigned char *)name, strlen (name));
}

/* The next token, with its place in the macro that it came from.  */
static cpp_token
read_token ()
{
  location_t location;
  cpp_token token = *cpp_get_token_with_location (parse_in, &location);
  token.src_loc = location;
  return token;
}

/* Have the preprocessor give TOKENS next.  It never says when it is done with
   them, so they are not freed.  */
static void
push_tokens (const std::vector<cpp_token> &tokens)
{
  if (!tokens.empty ())
    _cpp_push_token_context (
        parse_in, NULL, XDUPVEC (cpp_token, tokens.data (), tokens.size ()),
        tokens.size ());
}

/* Read the rest of the directive that starts with WORD.  */
static c_source
read_directive (const char *word, location_t location)
{
  c_source source
      = { location, system_header ? system_header : location, word, {}, {} };
  for (cpp_token token = read_token ();
       token.type != CPP_PRAGMA_EOL && token.type != CPP_EOF;
       token = read_token ())
    {
      if (token.type == CPP_PADDING || token.type == CPP_COMMENT
          || source.text.size () > DIRECTIVE_MAX_LENGTH)
        continue;
      if (source.tokens.empty () || (token.flags & PREV_WHITE)
          || cpp_avoid_paste (parse_in, &source.tokens.back (), &token))
        source.text += ' ';
      token.flags &= ~(DIGRAPH | BOL);
      token.flags |= NO_EXPAND;
      source.tokens.push_back (token);
      source.offsets.push_back (source.text.size ());
      source.text += (const char *)cpp_token_as_text (parse_in, &token);
    }
  return source;
}

/* Stop at another pragma, which libcpp reads in a mode of its own.  */
static std::vector<cpp_token>
read_atomic_statement ()
{
  std::vector<cpp_token> tokens;
  for (int depth = 0;;)
    {
      cpp_token token = read_token ();
      if (token.type == CPP_PADDING)
        continue;
      token.flags |= NO_EXPAND;
      tokens.push_back (token);
      if (token.type == CPP_EOF || token.type == CPP_PRAGMA
          || c_atomic_ends (token, &depth))
        return tokens;
    }
}

static void
replace_atomic (const directive *parsed, const c_source &source)
{
  token_list statement = read_atomic_statement ();
  token_list whole = c_complex_atomic (parsed, source, statement);
  if (whole.empty ())
    {
      whole = c_marker_spell (parsed, source);
      append (&whole, c_atomic_respell (parsed, statement));
    }
  push_tokens (whole);
}

/* Replace the rest of the directive that starts with WORD by its marker.  */
static void
replace_directive (const char *word, location_t location)
{
  c_extent_watch ();
  c_source source = read_directive (word, location);
  const directive *parsed = node_parse (source.text.c_str (), LANGUAGE_C,
                                        expansion_point_location (location));
  if (parsed && parsed->kind == DIRECTIVE_ROUTINE && !parsed->routine_name)
    c_routine_add (parsed, location);
  /* C parses as it reads.  */
  else if (parsed && !c_dialect_cxx () && !current_function_decl
           && parsed->kind != DIRECTIVE_DECLARE
           && parsed->kind != DIRECTIVE_ROUTINE)
    error_at (location, "%qs must stand inside a function", parsed->name);
  else if (parsed && parsed->kind == DIRECTIVE_ATOMIC)
    replace_atomic (parsed, source);
  /* A cache directive is only a hint, and must not become a loop's body.  */
  else if (parsed && parsed->kind != DIRECTIVE_CACHE)
    push_tokens (c_marker_spell (parsed, source));
}

static void
on_line_change (cpp_reader *reader, const cpp_token *first, int parsing_args)
{
  front_end.line_change (reader, first, parsing_args);
  /* After a _Pragma, FIRST may be a token that was never filled in.  */
  const char *word = first->flags & PRAGMA_OP ? NULL : directive_word (first);
  if (!word)
    return;
  cpp_token *pragma = const_cast<cpp_token *> (first);
  bool is_routine = pragma->val.pragma == PRAGMA_OACC_ROUTINE;
  /* A later directive may be read meanwhile, into the same token.  */
  cpp_token original = *first;
  replace_directive (word, original.src_loc);
  *pragma = original;

  /* Among a macro's arguments, libcpp restores its state only on seeing a
     whole pragma.  But none may stand after "template <...>".  */
  if (is_routine)
    {
      pragma->type = CPP_PADDING;
      pragma->val.source = NULL;
      return;
    }
  pragma->val.pragma = IDLE_PRAGMA;
  cpp_token end = {};
  end.type = CPP_PRAGMA_EOL;
  end.src_loc = pragma->src_loc;
  push_tokens ({ end });
}

/* Run the _Pragma operator NAME as libcpp would, and look at the outcome.
   Return the macro to expand in its place.  */
static cpp_hashnode *
on_conditional_macro (cpp_reader *reader, const cpp_token *name)
{
  cpp_hashnode *node = name->val.node.node;
  if (node != find_identifier ("_Pragma"))
    return front_end.macro_to_expand ? front_end.macro_to_expand (reader, name)
                                     : NULL;
  cpp_token again = *name, bracket;
  do
    bracket = read_token ();
  while (bracket.type == CPP_PADDING);
  if (bracket.type != CPP_OPEN_PAREN)
    {
      _cpp_backup_tokens (reader, 1);
      return node;
    }

  again.src_loc = bracket.src_loc;
  push_tokens ({ again, bracket });
  node->flags &= ~NODE_CONDITIONAL;
  cpp_token outcome = read_token ();
  node->flags |= NODE_CONDITIONAL;
  /* It is left alone in a directive, and until an argument is substituted.  */
  if (outcome.type == CPP_NAME)
    return node;

  outcome = read_token ();
  if (const char *word = directive_word (&outcome))
    replace_directive (word, outcome.src_loc);
  else
    _cpp_backup_tokens (reader, 1);
  cpp_hashnode *empty = find_identifier (EMPTY_MACRO);
  if (!cpp_user_macro_p (empty))
    fatal_error (bracket.src_loc, "accplug needs GCC%'s predefined macros for "
                                  "%<_Pragma%>; remove %<-undef%>");
  return empty;
}

static void
on_unknown_pragma (cpp_reader *reader, location_t location)
{
  cpp_token space = read_token ();
  if (space.type != CPP_NAME || space.val.node.node != find_identifier ("acc"))
    {
      _cpp_backup_tokens (reader, 1);
      front_end.def_pragma (reader, location);
      return;
    }
  cpp_token word = read_token ();
  if (word.type == CPP_EOF)
    error_at (space.src_loc, "expected the name of an OpenACC directive");
  else
    error_at (location, "unknown OpenACC directive %qs",
              (const char *)cpp_token_as_text (reader, &word));
}

static void
define_version ()
{
  cpp_force_token_locations (parse_in, BUILTINS_LOCATION);
  cpp_undef (parse_in, "_OPENACC");
  cpp_define (parse_in, OPENACC_DEFINITION);
  cpp_stop_forcing_token_locations (parse_in);
  find_identifier ("_OPENACC")->value.macro->used = true;
}

/* GCC's own macros are defined by the time that it turns to the user's.  */
static void
on_file_change (cpp_reader *reader, const line_map_ordinary *map)
{
  static bool defined;
  bool is_time = !defined && map && !cpp_get_options (reader)->preprocessed
                 && cpp_macro_p (find_identifier ("_OPENACC"));
  if (map && map->sysp && !system_header)
    system_header = map->start_location;
  front_end.file_change (reader, map);
  if (is_time)
    define_version ();
  defined |= is_time;
}

/* Not reached under -E, which leaves _Pragma to libcpp.  */
static void
on_start (void *, void *)
{
  find_identifier ("_Pragma")->flags |= NODE_CONDITIONAL;
}

/* The number under which -E prints the pragma NAME.  */
static unsigned
printed_pragma_id (const char *name)
{
  const char *whole = concat ("acc ", name, NULL), *space, *found;
  c_register_pragma_with_expansion (NULL, whole, NULL);
  for (unsigned id = PRAGMA_FIRST_EXTERNAL;; id++)
    {
      c_pp_lookup_pragma (id, &space, &found);
      if (found == whole)
        return id;
    }
}

static void
on_idle_pragma (cpp_reader *)
{
}

static void
on_pragmas (void *, void *)
{
  for (const pragma_name &pragma : added_pragmas)
    cpp_register_deferred_pragma (
        parse_in, "acc", pragma.name,
        flag_preprocess_only ? printed_pragma_id (pragma.name) : pragma.id,
        true, true);

  cpp_callbacks *callbacks = cpp_get_callbacks (parse_in);
  front_end = *callbacks;
  callbacks->file_change = on_file_change;
  if (flag_preprocess_only)
    return;
  for (unsigned i = 0; i < IDLE_PRAGMAS; i++)
    c_register_pragma ("accplug", xasprintf ("idle%u", i), on_idle_pragma);
  callbacks->line_change = on_line_change;
  callbacks->macro_to_expand = on_conditional_macro;
  callbacks->def_pragma = on_unknown_pragma;
}

void
c_pragma_register ()
{
  add_callback (PLUGIN_PRAGMAS, on_pragmas);
  add_callback (PLUGIN_START_UNIT, on_start);
}

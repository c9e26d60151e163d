/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Parse a directive by recursive descent, as directives/grammar.c dictates.

   Each function that returns bool returns false after leaving a message.  */

#include "directives/check.h"
#include "common/allocation.h"
#include "directives/scan.h"

#include <string.h>

enum
{
  QUOTED_LENGTH = 40 /* Of the user's text in a message.  */
};

struct parser
{
  struct scanner scanner;
  struct directive *directive;
  struct parsed_clause *clause; /* The one being read.  */
  char *error;
};

static bool indices_are_sizes;

void
directive_read_indices_as_sizes (void)
{
  indices_are_sizes = true;
}

/* The address of a new last element of ARRAY.  */
#define APPEND(array, count)                                                   \
  ((array) = array_grow (array, count, sizeof *(array)), &(array)[(count)++])

static char *
copy_trimmed (const char *start, const char *end)
{
  while (end > start && strchr (" \t\r\n\f\v", end[-1]))
    end--;
  return string_format ("%.*s", (int)(end - start), start);
}

static bool
expected (struct parser *parser, const char *what)
{
  bool at_end = !scan_peek (&parser->scanner);
  return directive_fail (parser->error, "in '%s': expected %s %s%.*s%s",
                         parser->clause ? parser->clause->name
                                        : parser->directive->name,
                         what, at_end ? "at the end" : "before '",
                         QUOTED_LENGTH, parser->scanner.at, at_end ? "" : "'");
}

static bool
require (struct parser *parser, char character)
{
  const char quoted[] = { '\'', character, '\'', 0 };
  return scan_take (&parser->scanner, character) || expected (parser, quoted);
}

/* Make a term of the text up to END, and move there.  */
static int
take_term (struct parser *parser, enum term_kind kind, const char *end)
{
  struct directive *directive = parser->directive;
  const char *start = parser->scanner.at;
  *APPEND (directive->terms, directive->term_count)
      = (struct term){ kind, copy_trimmed (start, end), start - directive->text,
                       directive->clause_count - 1 };
  parser->scanner.at = end;
  return (int)directive->term_count - 1;
}

static int
optional_term (struct parser *parser, enum term_kind kind, const char *stops)
{
  scan_peek (&parser->scanner);
  const char *end = scan_span_end (&parser->scanner, stops);
  return end == parser->scanner.at ? NO_TERM : take_term (parser, kind, end);
}

static bool
parse_term (struct parser *parser, enum term_kind kind, const char *stops,
            int *term)
{
  *term = optional_term (parser, kind, stops);
  return *term != NO_TERM || expected (parser, "an expression");
}

static bool
parse_value (struct parser *parser, enum term_kind kind)
{
  struct parsed_clause *clause = parser->clause;
  /* A comma in a C condition belongs to a template's arguments.  */
  return parse_term (parser, kind, kind == TERM_CONDITION ? ":" : ",:",
                     APPEND (clause->values, clause->value_count));
}

/* Take a '*' that is a whole argument.  */
static bool
take_star (struct parser *parser)
{
  struct scanner after = parser->scanner;
  if (!scan_take (&after, '*')
      || (scan_peek (&after) != ',' && scan_peek (&after) != ')'))
    return false;
  parser->scanner = after;
  return true;
}

static bool
parse_values (struct parser *parser, bool allow_star)
{
  struct parsed_clause *clause = parser->clause;
  do
    if (allow_star && take_star (parser))
      *APPEND (clause->values, clause->value_count) = NO_TERM;
    else if (!parse_value (parser, TERM_INTEGER))
      return false;
  while (scan_take (&parser->scanner, ','));
  return true;
}

/* Where the section of the item that ends at END starts; END if it has none. */
static const char *
section_start (const struct parser *parser, const char *end)
{
  struct scanner scanner = parser->scanner;
  bool is_c = scanner.language == LANGUAGE_C;
  while ((scanner.at = scan_span_end (&scanner, is_c ? "[," : "(,")) < end)
    {
      const char *bracket = scanner.at++;
      if (is_c && *scan_span_end (&scanner, ":") == ':')
        return bracket;
      scanner.at = scan_span_end (&scanner, "");
      if (*scanner.at)
        scanner.at++;
      scan_peek (&scanner);
      if (!is_c && scanner.at >= end)
        return bracket;
    }
  return end;
}

/* Whether the dialect lets an index stand for a size in the current clause.  */
static bool
takes_sizes (const struct parser *parser)
{
  enum clause_kind kind = parser->clause->kind;
  return indices_are_sizes && (clause_rule_of (kind)->flags & FLAG_ACTION)
         && kind != CLAUSE_ATTACH && kind != CLAUSE_DETACH
         && kind != CLAUSE_DEVICEPTR && kind != CLAUSE_USE_DEVICE
         && kind != CLAUSE_CACHE;
}

/* Where the subscripts that end the C item before END start; END if there are
   none.  "[0]" is no size, so it stays with the object.  */
static const char *
sizes_start (const struct parser *parser, const char *end)
{
  struct scanner scanner = parser->scanner;
  const char *first = NULL;
  while ((scanner.at = scan_span_end (&scanner, "[,")) < end)
    {
      const char *bracket = scanner.at++;
      if (scan_take (&scanner, '0') && scan_peek (&scanner) == ']')
        first = NULL;
      else if (!first)
        first = bracket;
      scanner.at = scan_span_end (&scanner, "");
      scan_take (&scanner, ']');
      if (scan_peek (&scanner) != '[' && scanner.at < end)
        first = NULL;
    }
  return first ? first : end;
}

/* Make OPERAND's indices the ends of ranges: in C all but a 0, since those that
   pick a row come before the section; in Fortran only if there is no range.  */
static void
read_as_sizes (const struct directive *directive,
               struct parsed_operand *operand, bool is_c)
{
  for (size_t axis = 0; !is_c && axis < operand->rank; axis++)
    if (!operand->section[axis].is_index)
      return;
  for (size_t axis = 0; axis < operand->rank; axis++)
    {
      struct parsed_subscript *subscript = &operand->section[axis];
      if (!subscript->is_index
          || (is_c
              && strcmp (directive->terms[subscript->lower].text, "0") == 0))
        continue;
      *(is_c ? &subscript->length : &subscript->upper) = subscript->lower;
      subscript->lower = NO_TERM;
      subscript->is_index = false;
    }
}

static bool
parse_subscript (struct parser *parser, struct parsed_operand *operand)
{
  bool is_c = parser->scanner.language == LANGUAGE_C;
  const char *stops = is_c ? ":" : ",:";
  struct parsed_subscript *subscript = APPEND (operand->section, operand->rank);
  *subscript
      = (struct parsed_subscript){ NO_TERM, NO_TERM, NO_TERM, NO_TERM, false };
  subscript->lower = optional_term (parser, TERM_INTEGER, stops);
  if (!scan_take (&parser->scanner, ':'))
    {
      subscript->is_index = true;
      return subscript->lower != NO_TERM || expected (parser, "a subscript");
    }
  if (is_c)
    subscript->length = optional_term (parser, TERM_INTEGER, stops);
  else
    {
      subscript->upper = optional_term (parser, TERM_INTEGER, stops);
      if (scan_take (&parser->scanner, ':'))
        return parse_term (parser, TERM_INTEGER, stops, &subscript->stride);
    }
  return true;
}

static bool
parse_section (struct parser *parser, struct parsed_operand *operand)
{
  struct scanner *scanner = &parser->scanner;
  if (scanner->language == LANGUAGE_C)
    {
      while (scan_take (scanner, '['))
        if (!parse_subscript (parser, operand) || !require (parser, ']'))
          return false;
      return true;
    }
  if (!scan_take (scanner, '('))
    return true;
  do
    if (!parse_subscript (parser, operand))
      return false;
  while (scan_take (scanner, ','));
  return require (parser, ')');
}

/* A macro or a parameter that the preprocessor has turned into a number.  */
static bool
is_literal (const char *start, const char *end)
{
  bool has_digit = false;
  for (const char *at = start; at < end; at++)
    if (*at >= '0' && *at <= '9')
      {
        has_digit = true;
        at += scan_name_length (at + 1);
      }
    else if (scan_name_length (at) || *at == '[')
      return false;
  return has_digit;
}

static bool
parse_operand (struct parser *parser)
{
  struct scanner *scanner = &parser->scanner;
  struct parsed_clause *clause = parser->clause;
  scan_peek (scanner);
  const char *start = scanner->at, *end = scan_span_end (scanner, ",:");
  if (is_literal (start, end))
    {
      scanner->at = end;
      return true;
    }

  struct parsed_operand *operand
      = APPEND (clause->operands, clause->operand_count);
  *operand
      = (struct parsed_operand){ copy_trimmed (start, end), NO_TERM, NULL, 0 };
  if (scanner->language != LANGUAGE_C && scan_take (scanner, '/'))
    {
      scan_peek (scanner);
      size_t length = scan_name_length (scanner->at);
      if (!length)
        return expected (parser, "the name of a common block");
      operand->object = take_term (parser, TERM_COMMON, scanner->at + length);
      return require (parser, '/');
    }
  const char *section = section_start (parser, end);
  bool is_c = scanner->language == LANGUAGE_C;
  if (section == end && is_c && takes_sizes (parser))
    section = sizes_start (parser, end);
  if (section == start)
    return expected (parser, "a variable");
  operand->object = take_term (parser, TERM_OBJECT, section);
  if (!parse_section (parser, operand))
    return false;
  if (takes_sizes (parser))
    read_as_sizes (parser->directive, operand, is_c);
  return true;
}

static bool
parse_operands (struct parser *parser)
{
  do
    if (!parse_operand (parser))
      return false;
  while (scan_take (&parser->scanner, ','));
  return true;
}

/* Take the first of RULES that is next as "WORD:".  */
static const struct word_rule *
take_label (struct parser *parser, const struct word_rule *rules)
{
  for (; rules->name; rules++)
    if (scan_take_label (&parser->scanner, rules->name))
      return rules;
  return NULL;
}

static bool
parse_reduction (struct parser *parser)
{
  bool is_c = parser->scanner.language == LANGUAGE_C;
  const struct word_rule *rule
      = take_label (parser, is_c ? c_reduction_rules : fortran_reduction_rules);
  if (!rule)
    return expected (parser, is_c ? "one of + * max min & | ^ && || and ':'"
                                  : "one of + * max min iand ior ieor .and. "
                                    ".or. .eqv. .neqv. and ':'");
  parser->clause->op = rule->value;
  return parse_operands (parser);
}

static bool
parse_wait (struct parser *parser)
{
  if (scan_take_label (&parser->scanner, "devnum"))
    {
      if (!parse_term (parser, TERM_INTEGER,
                       ",:", &parser->clause->device_number))
        return false;
      if (!scan_take (&parser->scanner, ':'))
        return true;
    }
  scan_take_label (&parser->scanner, "queues");
  return parse_values (parser, false);
}

static bool
parse_gang (struct parser *parser)
{
  struct scanner *scanner = &parser->scanner;
  struct parsed_clause *clause = parser->clause;
  bool good = true;
  int chunk = NO_TERM;
  do
    if (scan_take_label (scanner, "static"))
      good = take_star (parser)
             || parse_term (parser, TERM_INTEGER, ",:", &chunk);
    else if (clause->dimension == NO_TERM && scan_take_label (scanner, "dim"))
      good = parse_term (parser, TERM_CONSTANT, ",:", &clause->dimension);
    else if (clause->value_count == 0)
      {
        scan_take_label (scanner, "num");
        good = parse_value (parser, TERM_INTEGER);
      }
    else
      good = expected (parser, "'dim:' or 'static:'");
  while (good && scan_take (scanner, ','));
  if (chunk != NO_TERM && !clause->value_count)
    *APPEND (clause->values, clause->value_count) = NO_TERM;
  if (chunk != NO_TERM)
    *APPEND (clause->values, clause->value_count) = chunk;
  return good;
}

static bool
take_keyword (struct scanner *scanner, const char *keyword)
{
  const char *end = scan_keyword_end (scanner, keyword);
  if (end)
    scanner->at = end;
  return end != NULL;
}

static bool
parse_default (struct parser *parser)
{
  if (take_keyword (&parser->scanner, "present"))
    parser->clause->kind = CLAUSE_DEFAULT_PRESENT;
  else if (!take_keyword (&parser->scanner, "none"))
    return expected (parser, "'none' or 'present'");
  return true;
}

/* Another vendor's device type is no error: it names no device of ours.  */
static bool
parse_device_types (struct parser *parser)
{
  struct scanner *scanner = &parser->scanner;
  if (scan_take (scanner, '*'))
    {
      parser->clause->device_types = ~0U;
      return true;
    }
  do
    {
      scan_peek (scanner);
      const char *end = scanner->at + scan_name_length (scanner->at);
      if (end == scanner->at)
        return expected (parser, "a device type");
      struct scanner name = { scanner->at, LANGUAGE_FORTRAN_FIXED };
      take_keyword (&name, "acc_device_");
      for (const struct word_rule *rule = device_type_rules; rule->name; rule++)
        if (scan_keyword_end (&name, rule->name) == end)
          parser->clause->device_types |= rule->value;
      scanner->at = end;
    }
  while (scan_take (scanner, ','));
  return true;
}

static bool
parse_name (struct parser *parser, const char *stops, char **name)
{
  struct scanner *scanner = &parser->scanner;
  char first = scan_peek (scanner);
  if (!scan_name_length (scanner->at) && first != ':')
    return expected (parser, "a name");
  const char *end = scan_span_end (scanner, stops);
  *name = copy_trimmed (scanner->at, end);
  scanner->at = end;
  return true;
}

static bool
parse_bind (struct parser *parser)
{
  struct scanner *scanner = &parser->scanner;
  char quote = scan_peek (scanner);
  if (quote != '"' && quote != '\'')
    return parse_name (parser, ",", &parser->clause->bind_name);
  const char *start = scanner->at + 1, *end = strchr (start, quote);
  if (!end || end == start)
    return expected (parser, "a name");
  parser->clause->bind_name = copy_trimmed (start, end);
  parser->clause->bind_is_string = true;
  scanner->at = end + 1;
  return true;
}

/* Take a modifier's name and the comma after it.  */
static const struct word_rule *
take_listed_modifier (struct parser *parser)
{
  for (const struct word_rule *rule = modifier_rules; rule->name; rule++)
    {
      struct scanner after = { scan_keyword_end (&parser->scanner, rule->name),
                               parser->scanner.language };
      if (after.at && scan_take (&after, ','))
        {
          parser->scanner = after;
          return rule;
        }
    }
  return NULL;
}

/* Variables may have the names of modifiers, so only the colon tells.  */
static bool
parse_modifiers (struct parser *parser, const struct clause_rule *rule)
{
  struct scanner start = parser->scanner;
  unsigned given = 0;
  const struct word_rule *modifier;
  while ((modifier = take_listed_modifier (parser)))
    given |= modifier->value;
  if (!(modifier = take_label (parser, modifier_rules)))
    {
      parser->scanner = start;
      return true;
    }
  parser->clause->modifiers = given |= modifier->value;
  for (modifier = modifier_rules; modifier->name; modifier++)
    if (given & modifier->value & ~rule->modifiers)
      return directive_fail (parser->error,
                             "the '%s' clause takes no '%s' modifier",
                             rule->name, modifier->name);
  enum directive_kind kind = parser->directive->kind;
  return !(given & MODIFIER_CAPTURE)
         || (kind != DIRECTIVE_ENTER_DATA && kind != DIRECTIVE_EXIT_DATA)
         || directive_fail (
             parser->error,
             "'%s' takes no 'capture' modifier; use a 'data' construct",
             parser->directive->name);
}

static bool
parse_arguments (struct parser *parser, const struct clause_rule *rule)
{
  struct parsed_clause *clause = parser->clause;
  if (!parse_modifiers (parser, rule))
    return false;

  switch (rule->form)
    {
    case FORM_VARIABLES:
      return parse_operands (parser);
    case FORM_REDUCTION:
      return parse_reduction (parser);
    case FORM_INTEGER:
      return parse_value (parser, TERM_INTEGER);
    case FORM_CONDITION:
      return parse_value (parser, TERM_CONDITION);
    case FORM_CONSTANT:
      return parse_value (parser, TERM_CONSTANT);
    case FORM_NUM_GANGS:
      return parse_values (parser, false)
             && (clause->value_count <= 3
                 || directive_fail (parser->error, "the 'num_gangs' clause "
                                                   "takes at most 3 sizes"));
    case FORM_WAIT:
      return parse_wait (parser);
    case FORM_TILE:
      return parse_values (parser, true);
    case FORM_GANG:
      return parse_gang (parser);
    case FORM_SIZE:
      scan_take_label (&parser->scanner,
                       rule->kind == CLAUSE_WORKER ? "num" : "length");
      return parse_value (parser, TERM_INTEGER);
    case FORM_DEFAULT:
      return parse_default (parser);
    case FORM_DEVICE_TYPES:
      return parse_device_types (parser);
    case FORM_NAME:
      return parse_bind (parser);
    case FORM_NONE:
      break;
    }
  return directive_fail (parser->error, "the '%s' clause takes no argument",
                         rule->name);
}

/* "gang[1]" and "num_workers[0](8)" come from the RoseACC compiler, and ask for
   a grid of several dimensions.  The shape is ours to choose.  */
static bool
parse_grid_axis (struct parser *parser)
{
  enum clause_kind kind = parser->clause->kind;
  struct scanner *scanner = &parser->scanner;
  if ((kind != CLAUSE_GANG && kind != CLAUSE_WORKER && kind != CLAUSE_NUM_GANGS
       && kind != CLAUSE_NUM_WORKERS)
      || !scan_take (scanner, '['))
    return true;
  parser->clause->dropped = true;
  return (scan_take (scanner, '0') || scan_take (scanner, '1')
          || scan_take (scanner, '2') || expected (parser, "0, 1 or 2"))
         && require (parser, ']');
}

/* Read what follows the name of a clause that obeys RULE.  */
static bool
parse_clause (struct parser *parser, const struct clause_rule *rule)
{
  struct directive *directive = parser->directive;
  parser->clause = APPEND (directive->clauses, directive->clause_count);
  *parser->clause
      = (struct parsed_clause){ .kind = rule->kind,
                                .name = rule->name,
                                .device_number = NO_TERM,
                                .dimension = NO_TERM,
                                .dropped = rule->flags & FLAG_HINT };
  if (!parse_grid_axis (parser))
    return false;
  bool optional = rule->form == FORM_NONE || (rule->flags & FLAG_OPTIONAL);
  if (!scan_take (&parser->scanner, '('))
    return optional || expected (parser, "'('");
  if ((rule->flags & FLAG_OPTIONAL) && scan_take (&parser->scanner, ')'))
    return true;
  return parse_arguments (parser, rule) && require (parser, ')');
}

/* How much of TEXT to quote as the word that it starts with.  */
static int
word_length (const char *text)
{
  size_t length = scan_name_length (text);
  return length && length < QUOTED_LENGTH ? (int)length : QUOTED_LENGTH;
}

/* Fixed form has no blank to end a word, so the longest match wins.  */
static const struct clause_rule *
take_clause_name (struct parser *parser)
{
  const struct directive *directive = parser->directive;
  unsigned here = 1U << directive->kind
                  | (directive->combined ? 1U << DIRECTIVE_LOOP : 0);
  const struct clause_rule *best = NULL;
  const char *best_end = NULL;
  for (const struct clause_rule *rule = clause_rules; rule->name; rule++)
    {
      const char *end = scan_keyword_end (&parser->scanner, rule->name);
      if (end
          && (!best || end > best_end
              || (end == best_end && (rule->directives & here))))
        {
          best = rule;
          best_end = end;
        }
    }
  if (best && (best->directives & here))
    {
      parser->scanner.at = best_end;
      return best;
    }
  if (best)
    directive_fail (parser->error, "the '%s' clause is not allowed on '%s'",
                    best->name, directive->name);
  else
    directive_fail (parser->error, "unknown clause '%.*s' on '%s'",
                    word_length (parser->scanner.at), parser->scanner.at,
                    directive->name);
  return NULL;
}

static const struct directive_rule *
take_directive_name (struct parser *parser)
{
  struct scanner *scanner = &parser->scanner;
  if (scanner->language != LANGUAGE_C)
    {
      /* The blank after "end" is optional in free form too.  */
      struct scanner joined = { scanner->at, LANGUAGE_FORTRAN_FIXED };
      parser->directive->is_end = take_keyword (&joined, "end");
      scanner->at = joined.at;
    }
  /* In the table, a name comes before those that start with it.  */
  const struct directive_rule *best = NULL;
  for (const struct directive_rule *rule = directive_rules; rule->name; rule++)
    if (scan_keyword_end (scanner, rule->name))
      best = rule;
  if (best)
    take_keyword (scanner, best->name);
  else if (*scanner->at)
    directive_fail (parser->error, "unknown OpenACC directive '%.*s'",
                    word_length (scanner->at), scanner->at);
  else
    directive_fail (parser->error, "expected the name of an OpenACC directive");
  return best;
}

/* The parentheses that follow the directive's own name.  */
static bool
parse_directive_argument (struct parser *parser)
{
  struct directive *directive = parser->directive;
  if (directive->is_end)
    return directive_has_body (directive) || directive_has_loop (directive)
           || directive_fail (parser->error, "'%s' has no 'end' directive",
                              directive->name);
  if (directive->kind == DIRECTIVE_WAIT)
    return parse_clause (parser, clause_rule_of (CLAUSE_WAIT));
  if (directive->kind == DIRECTIVE_CACHE
      || directive->kind == DIRECTIVE_COMPARE)
    return parse_clause (parser, clause_rule_of (CLAUSE_CACHE));
  if (directive->kind == DIRECTIVE_ROUTINE && scan_take (&parser->scanner, '('))
    return parse_name (parser, directive->language == LANGUAGE_C ? "," : "",
                       &directive->routine_name)
           && require (parser, ')');
  return true;
}

static bool
parse_directive (struct parser *parser)
{
  struct directive *directive = parser->directive;
  struct scanner *scanner = &parser->scanner;
  const char *where = directive->text;
  const char *fault
      = scan_check_balance (directive->text, directive->language, &where);
  if (fault)
    return directive_fail (parser->error, "in '%.*s': %s", word_length (where),
                           where, fault);

  const struct directive_rule *rule = take_directive_name (parser);
  if (!rule)
    return false;
  directive->kind = rule->kind;
  directive->name = rule->name;
  directive->combined = rule->combined;
  if (!parse_directive_argument (parser))
    return false;

  for (;;)
    {
      /* nvc lets a stray comma or semicolon pass.  */
      while (scan_take (scanner, ',') || scan_take (scanner, ';'))
        ;
      if (!scan_peek (scanner))
        return directive_check (directive, rule, parser->error);
      const struct clause_rule *clause = take_clause_name (parser);
      if (!clause || !parse_clause (parser, clause))
        return false;
      if (directive->is_end && directive->kind != DIRECTIVE_ATOMIC)
        return directive_fail (parser->error,
                               "the '%s' clause is not allowed on 'end %s'",
                               clause->name, directive->name);
    }
}

struct directive *
directive_parse (const char *text, enum directive_language language,
                 char error[DIRECTIVE_ERROR_SIZE])
{
  if (strnlen (text, DIRECTIVE_MAX_LENGTH + 1) > DIRECTIVE_MAX_LENGTH)
    {
      directive_fail (error, "the directive is longer than %d bytes; split it",
                      DIRECTIVE_MAX_LENGTH);
      return NULL;
    }
  struct directive *directive = memory_allocate (sizeof *directive);
  directive->language = language;
  directive->text = string_format ("%s", text);
  if (language == LANGUAGE_FORTRAN_FIXED)
    scan_remove_blanks (directive->text);

  struct parser parser
      = { { directive->text, language }, directive, NULL, error };
  if (parse_directive (&parser))
    return directive;
  directive_free (directive);
  return NULL;
}

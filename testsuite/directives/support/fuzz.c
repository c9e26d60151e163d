/* Fuzz the directive parser: fuzz SEED COUNT.

   Builds directives from the grammar's own words, damages some, and checks what
   the front ends rely on in each result.  */

#include "directives/grammar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char text[4096];

#define CHECK(condition) \
  ((condition) ? (void)0 \
               : (printf ("not %s for: %s\n", #condition, text), exit (1)))

static const char *const arguments[] = {
  "", "(a)", "(a, b)", "(a[0:n])", "(s.p[i][:m][k], 1)", "(x(i)%y(:, 1:n:2))",
  "(/block/)", "(+:a)", "(max:a[1:2])", "(.and.:p)", "(*)", "(*, 8)",
  "(zero:a)", "(force:2)", "(none)", "(present)", "(nvidia, host)",
  "(dim:1, static:*, num:4)", "(devnum:0:queues:1, 2)", "(c ? a : b::c)",
  "(\"name\")", "('a''b')", "(1'000)", "(length:32)", "(f<a, b>({1}))"
};

static void
append (const char *word)
{
  strncat (text, word, sizeof text - strlen (text) - 1);
}

static void
generate (void)
{
  size_t directives = 0, clauses = 0;
  while (directive_rules[directives].name)
    directives++;
  while (clause_rules[clauses].name)
    clauses++;
  const struct directive_rule *rule = &directive_rules[random () % directives];
  text[0] = 0;
  append (random () % 16 ? "" : "end ");
  append (rule->name);
  for (int count = random () % 6; count > 0; count--)
    {
      const struct clause_rule *clause = &clause_rules[random () % clauses];
      for (int tries = 0;
           tries < 40 && !(clause->directives & 1U << rule->kind); tries++)
        clause = &clause_rules[random () % clauses];
      append (random () % 8 ? " " : ",");
      append (random () % 16 ? clause->name : "");
      if (clause->form != FORM_NONE || random () % 8 == 0)
        append (arguments[random () % (sizeof arguments / sizeof *arguments)]);
    }
}

static void
damage (void)
{
  static const char symbols[] = "()[]{}:,;?*/\\'\" \t\r%.1_";
  size_t length = strlen (text);
  if (!length)
    return;
  size_t at = random () % length, span = 1 + random () % (length - at);
  int choice = random () % 4;
  if (choice == 0)
    text[at] = symbols[random () % (sizeof symbols - 1)];
  else if (choice == 1)
    text[at] = random ();
  else if (choice == 2)
    memmove (text + at, text + at + span, length - at - span + 1);
  else if (length + span < sizeof text)
    memmove (text + at + span, text + at, length - at + 1);
}

static void
check_term (const struct directive *parsed, int number, size_t clause)
{
  CHECK (number >= NO_TERM && number < (int)parsed->term_count);
  CHECK (number == NO_TERM || parsed->terms[number].clause == clause);
}

static void
check_clause (const struct directive *parsed, size_t index)
{
  const struct parsed_clause *clause = &parsed->clauses[index];
  check_term (parsed, clause->device_number, index);
  check_term (parsed, clause->dimension, index);
  CHECK (clause->kind != CLAUSE_COLLAPSE || clause->value_count == 1);
  for (size_t value = 0; value < clause->value_count; value++)
    check_term (parsed, clause->values[value], index);
  for (size_t count = 0; count < clause->operand_count; count++)
    {
      const struct parsed_operand *item = &clause->operands[count];
      CHECK (item->object != NO_TERM);
      check_term (parsed, item->object, index);
      for (size_t axis = 0; axis < item->rank; axis++)
        {
          check_term (parsed, item->section[axis].lower, index);
          check_term (parsed, item->section[axis].length, index);
          check_term (parsed, item->section[axis].upper, index);
          check_term (parsed, item->section[axis].stride, index);
        }
    }
}

static bool
parse_and_check (enum directive_language language)
{
  char error[DIRECTIVE_ERROR_SIZE] = "";
  struct directive *parsed = directive_parse (text, language, error);
  CHECK (!parsed == (error[0] != 0));
  if (!parsed)
    return false;
  for (size_t index = 0; index < parsed->term_count; index++)
    {
      const struct term *item = &parsed->terms[index];
      CHECK (item->text[0]);
      CHECK (!strncmp (parsed->text + item->offset, item->text,
                       strlen (item->text)));
    }
  for (size_t index = 0; index < parsed->clause_count; index++)
    check_clause (parsed, index);

  struct directive *again = directive_parse (parsed->text, language, error);
  CHECK (again && again->term_count == parsed->term_count
         && again->clause_count == parsed->clause_count);
  directive_free (again);
  directive_free (parsed);
  return true;
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    return 2;
  srandom (atoi (argv[1]));
  long tried = 0, accepted = 0;
  for (; tried < atol (argv[2]); tried++)
    {
      generate ();
      while (random () % 2)
        damage ();
      accepted += parse_and_check (random () % 3);
    }
  printf ("%ld directives, %ld accepted\n", tried, accepted);
  return accepted > tried / 20 && accepted < tried ? 0 : 1;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

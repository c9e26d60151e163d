/* Each directive parses to the expected structure, or gets the expected
   message.  */

#include "directives/directive.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct example
{
  enum directive_language language;
  const char *text;
  const char *expected; /* As print_directive writes it, or "!message".  */
};

#define C LANGUAGE_C
#define FREE LANGUAGE_FORTRAN
#define FIXED LANGUAGE_FORTRAN_FIXED

static const struct example examples[] = {
  { C, "parallel loop gang,vector pcopyin(a[:n], s.p[i][0:m]);",
    "parallel loop: gang vector copyin<a[;n;;]><s.p[i][0;m;;]>" },
  { C, "data present_or_copy(a[c ? 1 : 2:ns::n][k], ::b, 1'000, (8))",
    "data: copy<a[c ? 1 : 2;ns::n;;][k]><::b>" },
  { C, "data copyout(zero: zero) copyin(readonly:x) default(present) async",
    "data: copyout/1<zero> copyin/2<x> default async" },
  { C, "loop reduction(&&:p) reduction(max: ::q) reduction(-:r[2])",
    "loop: reduction#8<p> reduction#3<::q> reduction#1<r[2]>" },
  { C, "loop collapse(force:2) tile(*, *p) gang(static:*, dim:2, num:8)",
    "loop: collapse/4(2) tile()(*p) gang(8)@2" },
  { C, "loop worker(num:2) vector(length:f(1, 2))",
    "loop: worker(2) vector(f(1, 2))" },
  { C, "parallel loop num_gangs[0](n) num_gangs[1](m) gang[1] vector",
    "parallel loop: vector" },
  { C, "loop independent seq", "loop: seq" },
  { C, "wait(devnum: d : queues: 1, 2) async(3) if(f<a, b>(')'))",
    "wait: wait(1)(2)@d async(3) if(f<a, b>(')'))" },
  { C, "wait", "wait: wait" },
  { C, "parallel self num_gangs(1, 2, 3)",
    "parallel: self num_gangs(1)(2)(3)" },
  { C, "update host(a) self(b) if_present",
    "update: self<a> self<b> if_present" },
  { C,
    "parallel num_gangs(1) async dtype(*) num_gangs(2) dtype(nvidia) async(3)",
    "parallel: num_gangs(1) async(3)" },
  { C, "loop gang device_type(host) auto device_type(*) seq", "loop: seq" },
  { C, "set device_type(acc_device_nvidia) default_async(1)",
    "set: device_type=32 default_async(1)" },
  { C, "routine(ns::f) vector(32) bind(\"g\") nohost",
    "routine ns::f: vector(32) bind=g nohost" },
  { C, "cache(readonly: a[i-1:3])", "cache: cache/2<a[i-1;3;;]>" },
  { FREE, "ENTER  Data Create(x(i)%y(:, 2:n:k, j), /block/, z%w)",
    "enter data: create<x(i)%y[;;;][2;;n;k][j]><block><z%w>" },
  { FREE, "update device(a(::2)) if(s == 'it''s)')",
    "update: device<a[;;;2]> if(s == 'it''s)')" },
  { FREE, "loop reduction(.NEQV.:p) reduction(ieor:q)",
    "loop: reduction#11<p> reduction#7<q>" },
  { FREE, "endparallel loop", "end parallel loop:" },
  { FIXED, "kernelsloopgang vec tor copy in(a b(1: 1 0))",
    "kernels loop: gang vector copyin<ab[1;;10;]>" },
  { FIXED, "e n d host_data", "end host_data:" },

  { C, "", "!expected the name" },
  { C, "end parallel", "!unknown OpenACC directive 'end'" },
  { FREE, "end update", "!'update' has no 'end'" },
  { FREE, "end data copy(a)", "!'copy' clause is not allowed on 'end data'" },
  { C, "loop gangs", "!unknown clause 'gangs'" },
  { C, "exit data copyin(a)",
    "!'copyin' clause is not allowed on 'exit data'" },
  { C, "update async", "!'update' needs at least one self, host or device" },
  { C, "parallel if(a) if(b)", "!'if' clause appears twice" },
  { C, "loop seq gang", "!'gang' clause conflicts with 'seq'" },
  { C, "routine gang vector", "!'vector' clause conflicts with 'gang'" },
  { C, "atomic read write", "!'write' clause conflicts with 'read'" },
  { C, "parallel dtype(host) copy(a)", "!'copy' clause must come before" },
  { C, "parallel num_gangs(1, 2, 3, 4)", "!at most 3" },
  { C, "data copy(zero: a)", "!'copy' clause takes no 'zero' modifier" },
  { C, "data copy()", "!in 'copy': expected a variable" },
  { C, "data copy(a[0:n].x)", "!in 'copy': expected ')' before '.x)'" },
  { C, "data copy(a[0:n:2])", "!in 'copy': expected ']'" },
  { C, "loop reduction(/:a)", "!in 'reduction': expected one of" },
  { C, "loop seq(1)", "!'seq' clause takes no argument" },
  { C, "data default(shared)", "!in 'default': expected 'none' or 'present'" },
  { C, "routine bind(\"f)", "!in 'bind': a string is not closed" },
};

static const char *
term_text (const struct directive *parsed, int number)
{
  return number == NO_TERM ? "" : parsed->terms[number].text;
}

static void
print_operand (FILE *out, const struct directive *parsed,
               const struct parsed_operand *item)
{
  fprintf (out, "<%s", term_text (parsed, item->object));
  for (size_t index = 0; index < item->rank; index++)
    {
      const struct parsed_subscript *range = &item->section[index];
      fprintf (out, "[%s", term_text (parsed, range->lower));
      if (!range->is_index)
        fprintf (out, ";%s;%s;%s", term_text (parsed, range->length),
                 term_text (parsed, range->upper),
                 term_text (parsed, range->stride));
      fputc (']', out);
    }
  fputc ('>', out);
}

static void
print_clause (FILE *out, const struct directive *parsed,
              const struct parsed_clause *clause)
{
  fprintf (out, " %s", clause_kind_name (clause->kind));
  if (clause->modifiers)
    fprintf (out, "/%u", clause->modifiers);
  if (clause->op)
    fprintf (out, "#%d", clause->op);
  if (clause->device_types)
    fprintf (out, "=%u", clause->device_types);
  if (clause->bind_name)
    fprintf (out, "=%s", clause->bind_name);
  for (size_t index = 0; index < clause->operand_count; index++)
    print_operand (out, parsed, &clause->operands[index]);
  for (size_t index = 0; index < clause->value_count; index++)
    fprintf (out, "(%s)", term_text (parsed, clause->values[index]));
  if (clause->device_number != NO_TERM || clause->dimension != NO_TERM)
    fprintf (out, "@%s%s", term_text (parsed, clause->device_number),
             term_text (parsed, clause->dimension));
}

static void
print_directive (FILE *out, const struct directive *parsed)
{
  fprintf (out, "%s%s", parsed->is_end ? "end " : "", parsed->name);
  if (parsed->routine_name)
    fprintf (out, " %s", parsed->routine_name);
  fputc (':', out);
  for (size_t index = 0; index < parsed->clause_count; index++)
    if (!parsed->clauses[index].dropped)
      print_clause (out, parsed, &parsed->clauses[index]);
}

static bool
holds (const struct example *example)
{
  char outcome[DIRECTIVE_ERROR_SIZE] = "";
  struct directive *parsed
      = directive_parse (example->text, example->language, outcome);
  if (parsed)
    {
      FILE *out = fmemopen (outcome, sizeof outcome, "w");
      print_directive (out, parsed);
      fclose (out);
    }
  bool good = example->expected[0] == '!'
                  ? !parsed && strstr (outcome, example->expected + 1)
                  : parsed && strcmp (outcome, example->expected) == 0;
  if (!good)
    printf ("%.80s\n  gives    %s\n  expected %s\n", example->text, outcome,
            example->expected);
  directive_free (parsed);
  return good;
}

/* "wait" with a queue in DEPTH brackets, padded with blanks to LENGTH.  */
static bool
holds_at_limit (size_t depth, size_t length, const char *expected)
{
  static char text[DIRECTIVE_MAX_LENGTH + 2];
  memset (text, ' ', length);
  text[length] = 0;
  char *at = mempcpy (text, "wait", 4);
  memset (at, '(', depth);
  at[depth] = '1';
  memset (at + depth + 1, ')', depth);
  return holds (&(struct example){ C, text, expected });
}

int
main (void)
{
  bool good = true;
  for (size_t index = 0; index < sizeof examples / sizeof *examples; index++)
    good &= holds (&examples[index]);
  good &= holds_at_limit (1, DIRECTIVE_MAX_LENGTH, "wait: wait(1)");
  good &= holds_at_limit (1, DIRECTIVE_MAX_LENGTH + 1, "!longer than 65536");
  good &= holds_at_limit (DIRECTIVE_MAX_NESTING + 1, 200, "!more than 64 deep");
  return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

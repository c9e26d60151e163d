/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Questions about a parsed directive, and its release.  */

#include "directives/directive.h"

#include <stdlib.h>

void
directive_free (struct directive *directive)
{
  if (!directive)
    return;
  for (size_t index = 0; index < directive->clause_count; index++)
    {
      struct parsed_clause *clause = &directive->clauses[index];
      for (size_t item = 0; item < clause->operand_count; item++)
        {
          free (clause->operands[item].text);
          free (clause->operands[item].section);
        }
      free (clause->operands);
      free (clause->values);
      free (clause->bind_name);
    }
  for (size_t index = 0; index < directive->term_count; index++)
    free (directive->terms[index].text);
  free (directive->terms);
  free (directive->clauses);
  free (directive->routine_name);
  free (directive->text);
  free (directive);
}

static const struct parsed_clause *
find_clause (const struct directive *directive, enum clause_kind kind,
             bool on_cpu)
{
  for (size_t index = 0; index < directive->clause_count; index++)
    {
      const struct parsed_clause *clause = &directive->clauses[index];
      if (clause->kind == kind
          && !(on_cpu ? clause->dropped_on_cpu : clause->dropped))
        return clause;
    }
  return NULL;
}

const struct parsed_clause *
directive_find (const struct directive *directive, enum clause_kind kind)
{
  return find_clause (directive, kind, false);
}

const struct parsed_clause *
directive_find_on_cpu (const struct directive *directive, enum clause_kind kind)
{
  return find_clause (directive, kind, true);
}

bool
directive_has_loop (const struct directive *directive)
{
  return directive->combined || directive->kind == DIRECTIVE_LOOP;
}

bool
directive_has_body (const struct directive *directive)
{
  switch (directive->kind)
    {
    case DIRECTIVE_PARALLEL:
    case DIRECTIVE_SERIAL:
    case DIRECTIVE_KERNELS:
    case DIRECTIVE_DATA:
    case DIRECTIVE_HOST_DATA:
    case DIRECTIVE_ATOMIC:
      return true;
    default:
      return false;
    }
}

enum clause_kind
directive_routine_level (const struct directive *directive)
{
  for (enum clause_kind level = CLAUSE_GANG; level < CLAUSE_SEQ; level++)
    if (directive_find (directive, level))
      return level;
  return CLAUSE_SEQ;
}

bool
clause_is_unused (const struct parsed_clause *clause)
{
  return clause->dropped && clause->dropped_on_cpu;
}

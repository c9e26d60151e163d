/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Check a parsed directive's clauses against each other, and choose among its
   device_type groups.  A group is the run of clauses after a device_type
   clause; the clauses before the first one are the defaults.  */

#include "directives/check.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#define BIT(kind) (UINT64_C (1) << (kind))
#define LEVELS (BIT (CLAUSE_GANG) | BIT (CLAUSE_WORKER) | BIT (CLAUSE_VECTOR))

bool
directive_fail (char *error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  (void)vsnprintf (error, DIRECTIVE_ERROR_SIZE, format, arguments);
  va_end (arguments);
  return false;
}

/* The other kinds of clause that cannot stand with KIND.  */
static uint64_t
rivals (const struct directive *directive, enum clause_kind kind)
{
  const uint64_t exclusive_sets[] = {
    BIT (CLAUSE_DEFAULT_NONE) | BIT (CLAUSE_DEFAULT_PRESENT),
    BIT (CLAUSE_READ) | BIT (CLAUSE_WRITE) | BIT (CLAUSE_UPDATE)
        | BIT (CLAUSE_CAPTURE),
    BIT (CLAUSE_SEQ) | BIT (CLAUSE_AUTO),
    BIT (CLAUSE_INDEPENDENT) | BIT (CLAUSE_AUTO),
    BIT (CLAUSE_SEQ) | BIT (CLAUSE_GANG),
    BIT (CLAUSE_SEQ) | BIT (CLAUSE_WORKER),
    BIT (CLAUSE_SEQ) | BIT (CLAUSE_VECTOR),
    directive->kind == DIRECTIVE_ROUTINE ? LEVELS : 0,
  };
  uint64_t found = 0;
  for (size_t set = 0; set < sizeof exclusive_sets / sizeof (uint64_t); set++)
    if (exclusive_sets[set] & BIT (kind))
      found |= exclusive_sets[set];
  return found & ~BIT (kind);
}

/* On init, shutdown and set, device_type is an argument and opens no group.  */
static bool
opens_group (const struct directive *directive,
             const struct parsed_clause *clause)
{
  return clause->kind == CLAUSE_DEVICE_TYPE && directive->kind != DIRECTIVE_INIT
         && directive->kind != DIRECTIVE_SHUTDOWN
         && directive->kind != DIRECTIVE_SET;
}

static bool
check_groups (const struct directive *directive, char *error)
{
  uint64_t seen = 0;
  bool in_group = false;
  for (size_t index = 0; index < directive->clause_count; index++)
    {
      const struct parsed_clause *clause = &directive->clauses[index];
      if (clause->dropped)
        continue;
      unsigned flags = clause_rule_of (clause->kind)->flags;
      if (opens_group (directive, clause))
        {
          in_group = true;
          seen = 0;
        }
      if (in_group && !(flags & FLAG_PER_DEVICE))
        return directive_fail (error,
                               "the '%s' clause must come before 'device_type'",
                               clause->name);
      if ((flags & FLAG_UNIQUE) && (seen & BIT (clause->kind)))
        return directive_fail (error, "the '%s' clause appears twice",
                               clause->name);
      uint64_t clash = seen & rivals (directive, clause->kind);
      if (clash)
        return directive_fail (
            error, "the '%s' clause conflicts with '%s'; remove one",
            clause->name, clause_kind_name (__builtin_ctzll (clash)));
      seen |= BIT (clause->kind);
    }
  return true;
}

/* The first of TYPES that a group names, or 0.  */
static unsigned
named_type (const struct directive *directive, const unsigned *types)
{
  for (; *types; types++)
    for (size_t index = 0; index < directive->clause_count; index++)
      if (opens_group (directive, &directive->clauses[index])
          && directive->clauses[index].device_types != ~0U
          && (directive->clauses[index].device_types & *types))
        return *types;
  return 0;
}

/* Keep the groups that name the type NAMED or, if that is 0, the one for '*';
   their clauses replace the defaults.  */
static void
choose_groups (struct directive *directive, unsigned named)
{
  struct parsed_clause *first = directive->clauses;
  size_t count = directive->clause_count, defaults = 0;
  while (defaults < count && !opens_group (directive, &first[defaults]))
    defaults++;

  uint64_t replaced = 0;
  bool chosen = false;
  for (size_t index = defaults; index < count; index++)
    {
      struct parsed_clause *clause = &first[index];
      if (clause->kind == CLAUSE_DEVICE_TYPE)
        chosen = clause->device_types == ~0U
                     ? !named
                     : (clause->device_types & named) != 0;
      clause->dropped |= !chosen || clause->kind == CLAUSE_DEVICE_TYPE;
      if (!clause->dropped)
        replaced |= BIT (clause->kind) | rivals (directive, clause->kind);
    }
  for (size_t index = 0; index < defaults; index++)
    first[index].dropped |= (replaced & BIT (first[index].kind)) != 0;

  /* nvc takes "independent seq" as "seq".  */
  if (directive_find (directive, CLAUSE_SEQ))
    for (size_t index = 0; index < count; index++)
      first[index].dropped |= first[index].kind == CLAUSE_INDEPENDENT;
}

static void
choose_for_both_sides (struct directive *directive)
{
  const uint64_t matter_on_cpu = LEVELS | BIT (CLAUSE_SEQ) | BIT (CLAUSE_AUTO)
                                 | BIT (CLAUSE_INDEPENDENT)
                                 | BIT (CLAUSE_NUM_GANGS) | BIT (CLAUSE_BIND);
  struct parsed_clause *first = directive->clauses,
                       *end = first + directive->clause_count;
  unsigned cpu = named_type (directive, cpu_device_types);
  for (struct parsed_clause *clause = first; clause < end; clause++)
    clause->dropped_on_cpu = clause->dropped;
  choose_groups (directive, cpu);
  bool in_group = false;
  for (struct parsed_clause *clause = first; clause < end; clause++)
    {
      bool is_hint = clause->dropped_on_cpu;
      in_group |= opens_group (directive, clause);
      /* A bind clause is for other devices, unless its group says otherwise. */
      clause->dropped_on_cpu
          = clause->dropped
            || (clause->kind == CLAUSE_BIND && !(cpu && in_group));
      clause->dropped = is_hint;
    }
  choose_groups (directive, named_type (directive, gpu_device_types));
  for (struct parsed_clause *clause = first; clause < end; clause++)
    if (!(BIT (clause->kind) & matter_on_cpu))
      clause->dropped_on_cpu = clause->dropped;
}

static bool
has_action (const struct directive *directive)
{
  for (size_t index = 0; index < directive->clause_count; index++)
    {
      enum clause_kind kind = directive->clauses[index].kind;
      if ((clause_rule_of (kind)->flags & FLAG_ACTION)
          || (kind == CLAUSE_DEVICE_TYPE && directive->kind == DIRECTIVE_SET))
        return true;
    }
  return false;
}

bool
directive_check (struct directive *directive, const struct directive_rule *rule,
                 char *error)
{
  /* Fortran compilers let "exit data async" pass, which only queues.  */
  bool is_excused
      = directive->is_end
        || (directive->language != LANGUAGE_C && directive->clause_count > 0);
  if (rule->needs && !is_excused && !has_action (directive))
    return directive_fail (error, "'%s' needs at least one %s clause",
                           rule->name, rule->needs);
  if (!check_groups (directive, error))
    return false;
  if (directive->clause_count)
    choose_for_both_sides (directive);
  return true;
}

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

/* Keep the groups that name our device type or, failing those, the one for
   '*'; their clauses replace the defaults.  */
static void
choose_groups (struct directive *directive)
{
  struct parsed_clause *first = directive->clauses;
  size_t count = directive->clause_count, defaults = count;
  bool named = false;
  for (size_t index = count; index-- > 0;)
    if (opens_group (directive, &first[index]))
      {
        defaults = index;
        named |= first[index].device_types != ~0U
                 && (first[index].device_types & chosen_device_type);
      }

  uint64_t replaced = 0;
  bool chosen = false;
  for (size_t index = defaults; index < count; index++)
    {
      struct parsed_clause *clause = &first[index];
      if (clause->kind == CLAUSE_DEVICE_TYPE)
        chosen = clause->device_types == ~0U
                     ? !named
                     : (clause->device_types & chosen_device_type) != 0;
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
  choose_groups (directive);
  return true;
}

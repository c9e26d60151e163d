/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accept an allocatable argument of the wrong rank that is only deallocated. */

#include "directives/fortran-ranks.h"
#include "directives/fortran-cuda.h"

#include <stdlib.h>
#include <string.h>

static bool
is_number_type (struct span type)
{
  return fortran_span_is (type, "real") || fortran_span_is (type, "integer")
         || fortran_span_is (type, "complex");
}

/* DATA is a table of the dummies, to get the types and ranks of allocatables.
 */
static void
note_declaration (const struct fortran_entity *entity, void *data)
{
  struct span type = fortran_name (entity->type.start);
  if (entity->is_allocatable && entity->rank && is_number_type (type)
      && fortran_table_find (data, entity->name))
    fortran_table_add (data, entity->name, (entity->rank & 15) * SYMBOL_RANK,
                       type);
}

/* Whether STATEMENT may do more with NAME than deallocate it.  */
static bool
may_use (const struct fortran_statement *statement, const char *name)
{
  struct span condition;
  const char *action = fortran_action (statement->text, &condition);
  bool frees = !statement->sentinel && !fortran_is_assignment (action)
               && fortran_skip (&action, "deallocate(");
  for (const char *next = statement->text; (next = strcasestr (next, name));
       next++)
    if (!frees
        || (next >= action ? !strchr (",)", next[strlen (name)])
                           : strncmp (condition.start ? condition.start : "",
                                      "allocated(", strlen ("allocated("))
                                 != 0))
      return true;
  return false;
}

char *
fortran_released_dummies (const struct fortran_source *source,
                          const struct fortran_statement *heading)
{
  struct span name;
  bool is_pure;
  if (!fortran_parse_procedure (heading->text, &name, &is_pure)
      || *name.end != '(')
    return NULL;
  struct fortran_table dummies = { NULL, 0 };
  for (struct span list = fortran_parenthesised (name.end), item;
       fortran_next_item (&list, &item);)
    fortran_table_add (&dummies, item, 0, fortran_whole (""));

  struct fortran_scope *scope = NULL;
  struct fortran_position cursor = heading->end;
  fortran_scope_open (&scope, SCOPE_PROCEDURE);
  for (struct fortran_statement next;
       scope && fortran_read (source, &cursor, &next);
       fortran_statement_free (&next))
    {
      for (size_t index = 0; index < dummies.count; index++)
        if (dummies.items[index].detail
            && may_use (&next, dummies.items[index].name))
          dummies.items[index].flags = 0;
      if (next.sentinel)
        continue;
      enum fortran_scope_event event = fortran_scope_step (&scope, next.text);
      scope->past_contains |= event == EVENT_CONTAINS;
      if (event == EVENT_END)
        fortran_scope_close (&scope);
      else if (!scope->host && !fortran_is_assignment (next.text))
        fortran_visit_entities (next.text, note_declaration, &dummies);
    }
  while (scope)
    fortran_scope_close (&scope);

  char *detail = string_format ("%s", "");
  bool is_found = false;
  for (size_t index = 0; index < dummies.count; index++)
    {
      const struct fortran_symbol *dummy = &dummies.items[index];
      unsigned rank = fortran_rank_of (dummy);
      char *longer = string_format ("%s%.0u%s,", detail, rank,
                                    rank ? dummy->detail : "");
      is_found |= rank != 0;
      free (detail);
      detail = longer;
    }
  fortran_table_free (&dummies);
  if (is_found)
    return detail;
  free (detail);
  return NULL;
}

/* Pass a stand-in of RANK and TYPE for ACTUAL.  */
static void
pass_stand_in (struct rewriter *rewriter, struct span actual, int rank,
               struct span type)
{
  struct pen before = before_statement (rewriter),
             after = after_statement (rewriter);
  WRITE (before, "block");
  WRITE (before, "%.*s(kind(%.*s)),allocatable::accplug_other(%.*s)",
         SPAN_ARGUMENTS (type), SPAN_ARGUMENTS (actual), 2 * rank - 1,
         ":,:,:,:,:,:,:,:,:,:,:,:,:,:,:");
  WRITE (before, "if(allocated(%.*s))allocate(accplug_other(%.*s))",
         SPAN_ARGUMENTS (actual), 2 * rank - 1,
         "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0");
  WRITE (after,
         "if(allocated(%.*s).neqv.allocated(accplug_other))deallocate(%.*s)",
         SPAN_ARGUMENTS (actual), SPAN_ARGUMENTS (actual));
  WRITE (after, "end block");
  patch_span (rewriter, actual, string_format ("accplug_other"));
}

void
respell_wrong_ranks (struct rewriter *rewriter)
{
  struct span condition;
  const char *text = fortran_action (rewriter->statement.text, &condition);
  if (fortran_is_assignment (text) || !fortran_skip (&text, "call")
      || rewriter->statement.label)
    return;
  struct span name = fortran_name (text);
  const struct fortran_symbol *callee
      = fortran_find_callable (rewriter->scope, name, SYMBOL_RELEASES);
  if (!callee || *name.end != '(')
    return;
  for (struct span dummies = fortran_whole (callee->detail), dummy,
                   actuals = fortran_parenthesised (name.end), actual;
       fortran_next_item (&dummies, &dummy)
       && fortran_next_item (&actuals, &actual);)
    {
      char *type;
      unsigned long rank = strtoul (dummy.start, &type, 10);
      const struct fortran_symbol *symbol
          = fortran_resolve (&rewriter->symbols, rewriter->scope, actual, NULL);
      if (rank && symbol && (symbol->flags & SYMBOL_ALLOCATABLE)
          && fortran_name (actual.start).end == actual.end
          && fortran_rank_of (symbol) && fortran_rank_of (symbol) != rank)
        {
          pass_stand_in (rewriter, actual, (int)rank,
                         (struct span){ type, dummy.end });
          return;
        }
    }
}

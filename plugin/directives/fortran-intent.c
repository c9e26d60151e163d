/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accept the deallocation of an intent(in) dummy argument.  */

#include "directives/fortran-intent.h"
#include "directives/fortran-syntax.h"
#include "common/allocation.h"

#include <stdlib.h>
#include <string.h>

struct fortran_intent
{
  const struct fortran_scope *scope;
  struct fortran_statement declaration;
  bool is_removed;
};

static const char intent_in[] = ",intent(in)";

static bool
declares (const char *declaration, struct span name)
{
  struct span list
      = { strstr (declaration, "::") + 2, strchr (declaration, 0) };
  struct span item;
  while (fortran_next_item (&list, &item))
    {
      struct span declared = fortran_name (item.start);
      if (declared.end - declared.start == name.end - name.start
          && !memcmp (declared.start, name.start, name.end - name.start))
        return true;
    }
  return false;
}

static void
remove_intent (struct fortran_intent *intent, struct fortran_edits *edits)
{
  const struct fortran_statement *old = &intent->declaration;
  const char *place = strstr (old->text, intent_in);
  fortran_remove (edits, old);
  fortran_insert (edits, old->start, old->first.line, 0,
                  string_format ("%.*s%s", (int)(place - old->text), old->text,
                                 place + strlen (intent_in)));
  intent->is_removed = true;
}

static bool
is_open (const struct fortran_scope *wanted, const struct fortran_scope *scope)
{
  while (scope && scope != wanted)
    scope = scope->host;
  return scope;
}

void
fortran_intents_step (struct fortran_intents *intents,
                      const struct fortran_scope *scope,
                      const struct fortran_statement *statement,
                      struct fortran_edits *edits)
{
  while (intents->count
         && !is_open (intents->items[intents->count - 1].scope, scope))
    free (intents->items[--intents->count].declaration.text);

  const char *text = statement->text;
  const char *colons = strstr (text, "::");
  struct span attributes = { text, colons };
  if (scope && colons && strstr (text, intent_in)
      && fortran_find (attributes, ",allocatable"))
    {
      struct fortran_intent intent = { scope, *statement, false };
      intent.declaration.text = string_format ("%s", text);
      ARRAY_PUSH (intents->items, intents->count, intent);
      return;
    }

  if (!intents->count || fortran_is_assignment (text))
    return;
  struct span condition;
  text = fortran_action (text, &condition);
  if (!fortran_skip (&text, "deallocate("))
    return;
  struct span objects = fortran_parenthesised (text - 1), object;
  while (fortran_next_item (&objects, &object))
    for (size_t index = 0; index < intents->count; index++)
      {
        struct fortran_intent *intent = &intents->items[index];
        if (intent->scope == scope && !intent->is_removed
            && declares (intent->declaration.text, object))
          remove_intent (intent, edits);
      }
}

void
fortran_intents_free (struct fortran_intents *intents)
{
  for (size_t index = 0; index < intents->count; index++)
    free (intents->items[index].declaration.text);
  free (intents->items);
}

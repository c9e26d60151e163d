/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accept BOZ constants in the initialiser of an integer array.  */

#include "directives/fortran-boz.h"
#include "directives/fortran-syntax.h"
#include "common/allocation.h"

#include <stdlib.h>
#include <string.h>

/* The items of the array constructor that initialises ENTITY; else none.  */
static struct span
initial_items (struct span entity)
{
  const char *text = fortran_find (entity, "=");
  if (text && fortran_skip (&text, "=[") && entity.end[-1] == ']')
    return (struct span){ text, entity.end - 1 };
  if (text && fortran_skip (&text, "=(/") && entity.end[-2] == '/')
    return (struct span){ text, entity.end - 2 };
  return (struct span){ NULL, NULL };
}

static bool
is_boz (struct span item)
{
  return item.end - item.start > 2 && strchr ("boz", item.start[0])
         && strchr ("'\"", item.start[1]);
}

void
fortran_respell_boz (const struct fortran_statement *statement,
                     struct fortran_edits *edits)
{
  const char *rest = statement->text, *type = rest;
  const char *colons = strstr (rest, "::");
  if (!colons || !fortran_skip (&type, "integer"))
    return;

  char *text = NULL;
  struct span entities = { colons + 2, strchr (colons, 0) }, entity, item;
  while (fortran_next_item (&entities, &entity))
    for (struct span items = initial_items (entity);
         fortran_next_item (&items, &item);)
      if (is_boz (item))
        {
          /* The kind of the array itself keeps the constant's bits.  */
          char *longer = string_format (
              "%s%.*sint(%.*s,kind(%.*s))", text ? text : "",
              (int)(item.start - rest), rest, SPAN_ARGUMENTS (item),
              SPAN_ARGUMENTS (fortran_name (entity.start)));
          free (text);
          text = longer;
          rest = item.end;
        }
  if (!text)
    return;
  fortran_remove (edits, statement);
  fortran_insert (edits, statement->start, statement->first.line, 0,
                  string_format ("%s%s", text, rest));
  free (text);
}

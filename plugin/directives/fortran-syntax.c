/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognise the few Fortran statements that decide where markers go.  */

#include "directives/fortran-syntax.h"
#include "common/allocation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct span
fortran_whole (const char *text)
{
  return (struct span){ text, text + strlen (text) };
}

bool
fortran_span_is (struct span text, const char *word)
{
  size_t length = (size_t)(text.end - text.start);
  return strncmp (text.start, word, length) == 0 && !word[length];
}

char *
fortran_copy (struct span text)
{
  return string_format ("%.*s", SPAN_ARGUMENTS (text));
}

bool
fortran_skip (const char **text, const char *word)
{
  size_t length = strlen (word);
  if (strncmp (*text, word, length) != 0)
    return false;
  *text += length;
  return true;
}

struct span
fortran_name (const char *text)
{
  const char *end = text;
  if (isalpha ((unsigned char)*end))
    while (isalnum ((unsigned char)*end) || *end == '_' || *end == '$')
      end++;
  return (struct span){ text, end };
}

const char *
fortran_find (struct span text, const char *word)
{
  size_t length = strlen (word);
  int depth = 0;
  char quote = 0;
  for (const char *next = text.start; next + length <= text.end; next++)
    if (quote)
      {
        if (*next == quote)
          quote = 0;
      }
    else if (depth == 0 && strncmp (next, word, length) == 0)
      return next;
    else if (*next == '\'' || *next == '"')
      quote = *next;
    else if (*next == '(' || *next == '[')
      depth++;
    else if (*next == ')' || *next == ']')
      depth--;
  return NULL;
}

struct span
fortran_parenthesised (const char *text)
{
  struct span inside = fortran_whole (text + (*text != 0));
  const char *close = fortran_find (inside, ")");
  if (close)
    inside.end = close;
  return inside;
}

const char *
fortran_skip_parentheses (const char *text)
{
  if (*text != '(')
    return text;
  const char *close = fortran_parenthesised (text).end;
  return close + (*close != 0);
}

struct span
fortran_designator (const char *text)
{
  const char *end = fortran_name (text).end;
  while (end != text && (*end == '(' || *end == '%'))
    end = *end == '(' ? fortran_skip_parentheses (end)
                      : fortran_name (end + 1).end;
  return (struct span){ text, end };
}

char *
fortran_without_strings (const char *text)
{
  char *copy = string_format ("%s", text), quote = 0;
  for (char *next = copy; *next; next++)
    if (quote || *next == '\'' || *next == '"')
      {
        if (!quote)
          quote = *next;
        else if (*next == quote)
          quote = 0;
        *next = ' ';
      }
  return copy;
}

const char *
fortran_action (const char *statement, struct span *condition)
{
  const char *text = statement;
  *condition = (struct span){ NULL, NULL };
  if (!fortran_skip (&text, "if("))
    return statement;
  const char *action = fortran_skip_parentheses (text - 1);
  if (!isalpha ((unsigned char)*action) || strcmp (action, "then") == 0)
    return statement;
  *condition = fortran_parenthesised (text - 1);
  return action;
}

bool
fortran_next_item (struct span *list, struct span *item)
{
  if (list->start >= list->end)
    return false;
  const char *comma = fortran_find (*list, ",");
  *item = (struct span){ list->start, comma ? comma : list->end };
  list->start = comma ? comma + 1 : list->end;
  return true;
}

struct span
fortran_take_keyword (struct span *item)
{
  struct span name = fortran_name (item->start);
  if (name.end == name.start || name.end >= item->end || *name.end != '='
      || name.end[1] == '=')
    return (struct span){ NULL, NULL };
  item->start = name.end + 1;
  return name;
}

bool
fortran_is_assignment (const char *statement)
{
  const char *equals = fortran_find (fortran_whole (statement), "=");
  return equals && !fortran_find (fortran_whole (statement), ",")
         && !fortran_find ((struct span){ statement, equals }, "::");
}

const char *
fortran_skip_construct_name (const char *statement)
{
  const char *end = fortran_name (statement).end;
  return end[0] == ':' && end[1] != ':' ? end + 1 : statement;
}

/* Whether two lists of subscripts differ, and only in their ranges.  */
static bool
is_shifted (struct span first, struct span second)
{
  bool differs = false;
  for (struct span left, right; fortran_next_item (&first, &left)
                                && fortran_next_item (&second, &right);)
    if (left.end - left.start != right.end - right.start
        || memcmp (left.start, right.start, (size_t)(left.end - left.start))
               != 0)
      {
        if (!fortran_find (left, ":") || !fortran_find (right, ":"))
          return false;
        differs = true;
      }
  return differs;
}

const char *
fortran_find_shifted_assignment (const char *statement)
{
  /* Strings have ranges too.  */
  if (!fortran_is_assignment (statement) || strpbrk (statement, "'\"")
      || strstr (statement, "//"))
    return NULL;
  const char *open = fortran_name (statement).end;
  for (const char *after; *(after = fortran_skip_parentheses (open)) == '%';)
    open = fortran_name (after + 1).end;
  const char *equals = fortran_skip_parentheses (open);
  if (*open != '(' || *equals != '=' || equals[1] == '>')
    return NULL;

  size_t length = (size_t)(open + 1 - statement);
  for (const char *use = equals + 1; *use; use++)
    if (strchr ("=+-*/(,", use[-1]) && strncmp (use, statement, length) == 0
        && is_shifted (fortran_parenthesised (open),
                       fortran_parenthesised (use + length - 1)))
      return equals;
  return NULL;
}

bool
fortran_assigns_long_sum (const char *statement)
{
  const char *equals = fortran_find (fortran_whole (statement), "=");
  if (!equals)
    return false;
  unsigned signs = 0;
  for (const char *next = equals; *next;
       next = fortran_skip_parentheses (next + 1))
    signs += *next == '+' || *next == '-';
  return signs > 1 || !*fortran_skip_parentheses (equals + 1);
}

bool
fortran_opens_masked_block (const char *statement)
{
  const char *text = fortran_skip_construct_name (statement);
  return (fortran_skip (&text, "where") || fortran_skip (&text, "forall"))
         && *text == '(' && !*fortran_skip_parentheses (text);
}

/* CONTROL is what the parentheses of a "do concurrent" hold.  */
static void
parse_concurrent_control (struct span control, struct fortran_do *loop)
{
  const char *colons = fortran_find (control, "::");
  if (colons && strncmp (control.start, "integer", strlen ("integer")) == 0)
    {
      loop->type = (struct span){ control.start, colons };
      control.start = colons + 2;
    }
  loop->indices = (struct span){ control.start, control.start };
  for (struct span item; fortran_next_item (&control, &item);)
    {
      const char *after = fortran_name (item.start).end;
      if (after[0] == '=' && after[1] != '=')
        {
          loop->indices.end = item.end;
          loop->index_count++;
        }
      else
        loop->mask = item;
    }
}

bool
fortran_parse_do (const char *statement, struct fortran_do *loop)
{
  const char *text = fortran_skip_construct_name (statement);
  if (!fortran_skip (&text, "do"))
    return false;
  *loop = (struct fortran_do){ 0 };
  for (; isdigit ((unsigned char)*text); text++)
    loop->label = loop->label * 10 + (unsigned)(*text - '0');
  fortran_skip (&text, ",");

  const char *equals = fortran_find (fortran_whole (text), "=");
  if (equals)
    {
      loop->index_count = 1;
      return fortran_name (text).end == equals
             && fortran_find (fortran_whole (equals), ",");
    }
  if (!*text || fortran_skip (&text, "while("))
    return true;
  if (!fortran_skip (&text, "concurrent") || *text != '(')
    return false;
  loop->concurrent = true;
  loop->locality = fortran_whole (fortran_skip_parentheses (text));
  parse_concurrent_control (fortran_parenthesised (text), loop);
  return true;
}

/* If *TEXT starts with a type and its kind or length, step over those.  */
static bool
skip_type (const char **text)
{
  static const char *const types[]
      = { "integer", "real",      "doubleprecision", "doublecomplex",
          "complex", "character", "logical",         "byte" };
  const char *next = *text;
  bool found = (fortran_skip (&next, "type") || fortran_skip (&next, "class"))
               && *next == '(';
  for (size_t index = 0; !found && index < sizeof types / sizeof *types;
       index++)
    {
      next = *text;
      found = fortran_skip (&next, types[index]);
    }
  if (!found)
    return false;
  if (fortran_skip (&next, "*"))
    next += strspn (next, "0123456789");
  *text = fortran_skip_parentheses (next);
  return true;
}

bool
fortran_parse_procedure (const char *statement, struct span *name,
                         bool *is_pure)
{
  bool pure = false, impure = false;
  const char *text = statement;
  for (;;)
    if (fortran_skip (&text, "pure") || fortran_skip (&text, "elemental"))
      pure = true;
    else if (fortran_skip (&text, "impure"))
      impure = true;
    else if (fortran_skip (&text, "attributes("))
      text = fortran_skip_parentheses (text - 1);
    else if (!fortran_skip (&text, "recursive")
             && !fortran_skip (&text, "non_recursive")
             && !fortran_skip (&text, "module") && !skip_type (&text))
      break;
  bool is_function = fortran_skip (&text, "function");
  if (!is_function && !fortran_skip (&text, "subroutine"))
    return false;
  *name = fortran_name (text);
  *is_pure = pure && !impure;
  return name->start != name->end && (!is_function || *name->end == '(');
}

bool
fortran_is_type_definition (const char *statement)
{
  return fortran_skip (&statement, "type") && !fortran_skip (&statement, "is(")
         && (*statement == ',' || *statement == ':'
             || (isalpha ((unsigned char)*statement)
                 && !fortran_find (fortran_whole (statement), ",")));
}

/* Whether TEXT starts with the bounds of an assumed size or rank.  */
static bool
has_assumed_shape_mark (const char *text)
{
  if (*text != '(')
    return false;
  struct span bounds = fortran_parenthesised (text);
  return bounds.end[-1] == '*' || strncmp (bounds.start, "..", 2) == 0;
}

static void
visit_common (const char *text,
              void (*visit) (const struct fortran_entity *, void *), void *data)
{
  struct fortran_entity entity = { .common = { text, text },
                                   .type = { text, text },
                                   .attributes = { text, text } };
  while (*text)
    {
      if (fortran_skip (&text, "/"))
        {
          entity.common = fortran_name (text);
          text = entity.common.end;
          fortran_skip (&text, "/");
        }
      entity.name = fortran_name (text);
      if (entity.name.end == text)
        return;
      visit (&entity, data);
      text = fortran_skip_parentheses (entity.name.end);
      fortran_skip (&text, ",");
    }
}

void
fortran_visit_entities (const char *statement,
                        void (*visit) (const struct fortran_entity *, void *),
                        void *data)
{
  const char *text = statement;
  if (fortran_skip (&text, "common"))
    {
      visit_common (text, visit, data);
      return;
    }
  bool is_pointer = fortran_skip (&text, "pointer");
  bool is_allocatable = fortran_skip (&text, "allocatable");
  if (!is_pointer && !is_allocatable && !fortran_skip (&text, "dimension")
      && !skip_type (&text))
    return;

  struct span type = { statement, text }, attributes = { text, text };
  if (is_pointer || is_allocatable || strncmp (statement, "dim", 3) == 0)
    type.end = type.start;
  bool assumed_type = fortran_skip (&statement, "type(*)");
  bool is_class = fortran_skip (&statement, "class(");
  const char *default_shape = "";
  const char *colons = fortran_find (fortran_whole (text), "::");
  if (colons)
    {
      attributes.end = colons;
      const char *dimension = fortran_find (attributes, ",dimension");
      if (dimension)
        default_shape = dimension + strlen (",dimension");
      is_pointer |= fortran_find (attributes, ",pointer") != NULL;
      is_allocatable |= fortran_find (attributes, ",allocatable") != NULL;
      text = colons + 2;
    }
  for (struct span list = fortran_whole (text), item;
       fortran_next_item (&list, &item);)
    {
      struct fortran_entity entity = { .name = fortran_name (item.start),
                                       .is_pointer = is_pointer,
                                       .is_allocatable = is_allocatable,
                                       .type = type,
                                       .attributes = attributes };
      const char *shape
          = *entity.name.end == '(' ? entity.name.end : default_shape;
      entity.is_assumed = assumed_type || has_assumed_shape_mark (shape);
      if (*shape == '(')
        for (struct span bounds = fortran_parenthesised (shape), bound;
             fortran_next_item (&bounds, &bound);)
          entity.rank++;
      entity.class_rank = is_class ? entity.rank : 0;
      visit (&entity, data);
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Say what a name in a Fortran file stands for.  */

#include "directives/fortran-symbols.h"
#include "directives/fortran-ranks.h"
#include "common/allocation.h"

#include <stdlib.h>
#include <string.h>

static const struct span nothing = { "", "" };

static const struct
{
  const char *word;
  unsigned flag;
} attributes[] = { { "device", SYMBOL_DEVICE },   { "constant", SYMBOL_DEVICE },
                   { "pinned", SYMBOL_PINNED },   { "public", SYMBOL_PUBLIC },
                   { "private", SYMBOL_PRIVATE }, { "value", SYMBOL_VALUE } };

static unsigned
flags_of (struct span list)
{
  unsigned flags = 0;
  for (struct span item; fortran_next_item (&list, &item);)
    for (size_t index = 0; index < sizeof attributes / sizeof *attributes;
         index++)
      if (fortran_span_is (item, attributes[index].word))
        flags |= attributes[index].flag;
  return flags;
}

static void
note_entity (const struct fortran_entity *entity, void *data)
{
  struct fortran_scope *scope = data;
  struct span derived = nothing;
  unsigned flags = flags_of (entity->attributes);
  if (entity->type.start != entity->type.end)
    {
      const char *type = entity->type.start;
      flags |= SYMBOL_TYPED;
      if (fortran_skip (&type, "logical"))
        flags |= SYMBOL_LOGICAL;
      else if (fortran_skip (&type, "type(") || fortran_skip (&type, "class("))
        derived = fortran_name (type);
    }
  flags |= (entity->rank ? SYMBOL_ARRAY | (entity->rank & 15) * SYMBOL_RANK : 0)
           | (entity->is_pointer ? SYMBOL_POINTER : 0)
           | (entity->is_allocatable ? SYMBOL_ALLOCATABLE : 0);
  fortran_table_add (&scope->symbols, entity->name, flags, derived);
}

/* Follow a statement that gives names one attribute.  */
static void
note_attribute_statement (struct fortran_scope *scope, const char *text)
{
  unsigned flags = 0;
  if (fortran_skip (&text, "attributes("))
    {
      flags = flags_of (fortran_parenthesised (text - 1));
      text = fortran_skip_parentheses (text - 1);
    }
  for (size_t index = 0;
       !flags && index < sizeof attributes / sizeof *attributes; index++)
    if (attributes[index].flag >= SYMBOL_PUBLIC
        && fortran_skip (&text, attributes[index].word))
      flags = attributes[index].flag;
  if (flags == SYMBOL_PRIVATE && !*text)
    scope->is_private = true;
  fortran_skip (&text, "::");
  for (struct span list = fortran_whole (text), item;
       flags && fortran_next_item (&list, &item);)
    fortran_table_add (&scope->symbols, fortran_name (item.start), flags,
                       nothing);
}

static void
import_symbol (struct span name, const struct fortran_symbol *symbol,
               void *data)
{
  struct fortran_scope *scope = data;
  fortran_table_copy (&scope->symbols, name, symbol, SYMBOL_EXPORTED_FLAGS,
                      SYMBOL_IMPORTED);
}

/* If ITEM renames a type, the new name is as good as an extension of that.  */
static void
note_renamed_type (struct fortran_symbols *symbols, struct span item)
{
  const char *arrow = fortran_find (item, "=>");
  if (!arrow || !symbols->cuda)
    return;
  char *key = string_format ("%.*s%%", (int)(arrow - item.start), item.start);
  fortran_table_add (&symbols->components, fortran_whole (key), 0,
                     fortran_name (arrow + 2));
  free (key);
}

static void
note_use (struct fortran_symbols *symbols, struct fortran_scope *scope,
          const struct fortran_use *use)
{
  fortran_visit_imports (symbols, use, import_symbol, scope);
  /* Whatever these are, they hide the host's.  */
  for (struct span list = use->list, item; fortran_next_item (&list, &item);)
    {
      fortran_table_add (&scope->symbols, fortran_name (item.start),
                         SYMBOL_IMPORTED, nothing);
      note_renamed_type (symbols, item);
    }
}

static void
add_qualified (struct fortran_table *table, const char *owner,
               const struct fortran_symbol *symbol)
{
  char *name = string_format ("%s%%%s", owner, symbol->name);
  fortran_table_copy (table, fortran_whole (name), symbol,
                      SYMBOL_EXPORTED_FLAGS, 0);
  free (name);
}

static void
open_type (struct fortran_scope *scope, const char *text)
{
  const char *colons = strstr (text, "::"), *parent = strstr (text, "extends(");
  scope->title = fortran_copy (
      fortran_name (colons ? colons + 2 : text + strlen ("type")));
  if (parent)
    fortran_table_add (&scope->symbols, nothing, 0,
                       fortran_name (parent + strlen ("extends(")));
}

/* What qualifies the dummies of the separate module procedure SCOPE among the
   components.  The caller frees it.  */
static char *
interface_key (const struct fortran_scope *scope)
{
  const struct fortran_scope *module = scope;
  while (module->host)
    module = module->host;
  return string_format ("%s:%s", module->title ? module->title : "",
                        scope->name);
}

/* "module procedure" has the dummies of its interface.  */
static void
inherit_dummies (const struct fortran_symbols *symbols,
                 struct fortran_scope *scope)
{
  char *key = interface_key (scope);
  for (size_t index = 0; index < symbols->components.count; index++)
    {
      const struct fortran_symbol *dummy = &symbols->components.items[index];
      const char *name = dummy->name;
      if (fortran_skip (&name, key) && fortran_skip (&name, "%"))
        fortran_table_copy (&scope->symbols, fortran_whole (name), dummy,
                            SYMBOL_EXPORTED_FLAGS, 0);
    }
  free (key);
}

static void
open_scope (struct fortran_symbols *symbols, struct fortran_scope *scope,
            const char *text)
{
  struct span name;
  bool is_pure;
  scope->serial = ++symbols->heading_count;
  if (scope->kind == SCOPE_TYPE)
    open_type (scope, text);
  else if (scope->name && fortran_skip (&text, "moduleprocedure"))
    inherit_dummies (symbols, scope);
  else if (scope->name && fortran_parse_procedure (text, &name, &is_pure))
    {
      scope->is_separate
          = fortran_find ((struct span){ text, name.start }, "module");
      struct span dummies = fortran_parenthesised (name.end);
      scope->is_function = strncmp (name.start - strlen ("function"),
                                    "function", strlen ("function"))
                           == 0;
      scope->title = fortran_copy (*name.end == '(' ? dummies : nothing);
      for (struct span list = fortran_whole (scope->title), item;
           fortran_next_item (&list, &item);)
        fortran_table_add (&scope->symbols, item, SYMBOL_DUMMY, nothing);
      const char *result = fortran_find (fortran_whole (name.end), "result(");
      if (scope->is_function && symbols->cuda)
        fortran_table_add (&scope->symbols,
                           result ? fortran_name (strchr (result, '(') + 1)
                                  : name,
                           SYMBOL_RESULT, nothing);
    }
  else if (scope->kind == SCOPE_SUBMODULE)
    {
      struct span parent = fortran_name (strchr (text, '(') + 1);
      scope->title = fortran_copy (parent);
      note_use (symbols, scope,
                &(struct fortran_use){ parent, nothing, .is_host = true });
    }
  else if (fortran_skip (&text, "module") || fortran_skip (&text, "interface"))
    scope->title = fortran_copy (fortran_whole (text));

  /* A generic with the name of one of its procedures may take other ranks.  */
  const struct fortran_symbol *same
      = scope->kind == SCOPE_INTERFACE && scope->title ? fortran_find_callable (
            scope, fortran_whole (scope->title), SYMBOL_RELEASES)
                                                       : NULL;
  if (same)
    *same->detail = 0;
}

/* Give SCOPE the procedures that the preview found in it.  */
static void
add_procedures (const struct fortran_symbols *symbols,
                struct fortran_scope *scope)
{
  for (size_t index = 0; index < symbols->procedures.count; index++)
    {
      const struct fortran_symbol *symbol = &symbols->procedures.items[index];
      char *name;
      if (strtoul (symbol->name, &name, 10) == scope->serial)
        fortran_table_copy (&scope->symbols, fortran_whole (name + 1), symbol,
                            SYMBOL_EXPORTED_FLAGS, 0);
    }
}

static void
close_procedure (struct fortran_symbols *symbols,
                 const struct fortran_scope *scope)
{
  char *dummies = string_format ("%s", "");
  bool has_device = false;
  for (struct span list = fortran_whole (scope->title), item;
       fortran_next_item (&list, &item);)
    {
      const struct fortran_symbol *dummy
          = fortran_table_find (&scope->symbols, item);
      bool is_device = dummy->flags & SYMBOL_DEVICE;
      has_device |= is_device;
      char *longer = is_device || dummy->detail
                         ? string_format ("%s%s%s,", dummies,
                                          is_device ? "" : "-", dummy->name)
                         : string_format ("%s,", dummies);
      free (dummies);
      dummies = longer;
    }
  const struct fortran_scope *host = scope->host;
  if (host && host->kind == SCOPE_INTERFACE)
    host = host->host;
  if (has_device && host)
    {
      char *owner = string_format ("%zu", host->serial);
      add_qualified (
          &symbols->procedures, owner,
          &(struct fortran_symbol){
              scope->name,
              SYMBOL_PROCEDURE | (scope->is_function ? SYMBOL_FUNCTION : 0),
              dummies });
      free (owner);
    }
  free (dummies);
}

static void
close_scope (struct fortran_symbols *symbols, const struct fortran_scope *scope)
{
  char *key = scope->is_separate && scope->kind == SCOPE_INTERFACE_BODY
                  ? interface_key (scope)
                  : NULL;
  for (size_t index = 0; index < scope->symbols.count; index++)
    {
      const struct fortran_symbol *symbol = &scope->symbols.items[index];
      if (scope->kind == SCOPE_TYPE)
        add_qualified (&symbols->components, scope->title, symbol);
      else if (key && (symbol->flags & SYMBOL_DUMMY))
        add_qualified (&symbols->components, key, symbol);
      if (symbol->flags & (SYMBOL_DEVICE | SYMBOL_PINNED))
        fortran_table_add (&symbols->cuda_names, fortran_whole (symbol->name),
                           0, nothing);
    }
  free (key);
  if (scope->kind == SCOPE_MODULE)
    fortran_keep_module (symbols, scope);
  else if (scope->name && scope->title && symbols->cuda)
    close_procedure (symbols, scope);
}

static bool
names_equality (const char *statement)
{
  return strstr (statement, "operator(==)")
         || strstr (statement, "operator(/=)")
         || strstr (statement, "operator(.eq.)")
         || strstr (statement, "operator(.ne.)");
}

static void
push_association (struct fortran_table *table, struct span name, unsigned flags,
                  const char *type)
{
  ARRAY_PUSH (
      table->items, table->count,
      ((struct fortran_symbol){ fortran_copy (name), flags,
                                type ? string_format ("%s", type) : NULL }));
}

/* Add to ADDED the name that ITEM gives to its selector.  Without an arrow,
   that is the selector's own.  */
static void
associate (const struct fortran_symbols *symbols,
           const struct fortran_scope *scope, struct span item,
           struct fortran_table *added)
{
  struct span name = fortran_name (item.start);
  const char *start = name.end;
  if (name.end == name.start)
    return;
  struct span selector
      = { fortran_skip (&start, "=>") ? start : item.start, item.end };
  unsigned device = 0;
  const struct fortran_symbol *symbol
      = fortran_designator (selector.start).end == item.end
            ? fortran_resolve (symbols, scope, selector, &device)
            : NULL;
  unsigned flags = symbol ? symbol->flags & (SYMBOL_TYPED | SYMBOL_LOGICAL) : 0;
  if (symbol && fortran_is_array (symbols, scope, selector))
    flags |= SYMBOL_ARRAY;
  flags |= device & (SYMBOL_DEVICE | SYMBOL_POINTER | SYMBOL_DUMMY);
  flags |= device & SYMBOL_ALLOCATABLE ? SYMBOL_POINTER : 0;
  push_association (added, name, flags, symbol ? symbol->detail : NULL);
}

/* Drop the newest of OPEN, and return whether it had a name.  */
static bool
pop_association (struct fortran_table *open)
{
  if (!open->count)
    return false;
  struct fortran_symbol last = open->items[--open->count];
  bool has_name = *last.name;
  free (last.name);
  free (last.detail);
  return has_name;
}

/* If TEXT starts a branch of "select type", give the construct's name the
   branch's type.  It lies over the name with the declared one.  */
static void
follow_type_guard (struct fortran_table *open, const char *text)
{
  bool has_type
      = fortran_skip (&text, "typeis(") || fortran_skip (&text, "classis(");
  if (open->count < 2 || !*open->items[open->count - 1].name
      || !(has_type || fortran_skip (&text, "classdefault")))
    return;
  if (*open->items[open->count - 2].name)
    pop_association (open);
  struct fortran_symbol declared = open->items[open->count - 1];
  char *type = has_type ? fortran_copy (fortran_name (text)) : NULL;
  if (type)
    push_association (
        open, fortran_whole (declared.name),
        declared.flags | (strcmp (type, "logical") ? 0 : SYMBOL_LOGICAL), type);
  free (type);
}

/* Follow STATEMENT if it is part of an associate or select construct.  */
static void
follow_associations (struct fortran_symbols *symbols,
                     const struct fortran_scope *scope, const char *statement)
{
  struct fortran_table *open = &symbols->associations;
  const char *text = fortran_skip_construct_name (statement);
  if (fortran_skip (&text, "endassociate") || fortran_skip (&text, "endselect"))
    while (pop_association (open))
      continue;
  follow_type_guard (open, text);
  bool has_names = fortran_skip (&text, "associate(")
                   || fortran_skip (&text, "selecttype(");
  if (!has_names && !fortran_skip (&text, "selectcase(")
      && !fortran_skip (&text, "selectrank("))
    return;
  /* The selectors do not see each other's names.  */
  struct fortran_table added = { NULL, 0 };
  push_association (&added, nothing, 0, NULL);
  for (struct span list = fortran_parenthesised (text - 1), item;
       has_names && fortran_next_item (&list, &item);)
    associate (symbols, scope, item, &added);
  for (size_t index = 0; index < added.count; index++)
    ARRAY_PUSH (open->items, open->count, added.items[index]);
  free (added.items);
}

void
fortran_symbols_step (struct fortran_symbols *symbols,
                      struct fortran_scope *scope,
                      enum fortran_scope_event event, const char *statement)
{
  struct fortran_use use;
  symbols->overloads_equality |= names_equality (statement);
  /* A main program need not have a heading.  */
  if (event != EVENT_OPEN && !scope->serial)
    {
      scope->serial = ++symbols->heading_count;
      add_procedures (symbols, scope);
    }
  if (event == EVENT_OPEN)
    {
      open_scope (symbols, scope, statement);
      add_procedures (symbols, scope);
    }
  else if (event == EVENT_END)
    close_scope (symbols, scope);
  else if (event != EVENT_NONE)
    return;
  else if (fortran_parse_use (statement, &use))
    note_use (symbols, scope, &use);
  else if (!fortran_is_assignment (statement))
    {
      fortran_visit_entities (statement, note_entity, scope);
      note_attribute_statement (scope, statement);
      follow_associations (symbols, scope, statement);
    }
}

/* Note what the module procedure of SCOPE only deallocates.  */
static void
note_releases (struct fortran_symbols *symbols,
               const struct fortran_scope *scope,
               const struct fortran_source *source,
               const struct fortran_statement *heading)
{
  if (scope->kind != SCOPE_PROCEDURE || !scope->host)
    return;
  char *detail = fortran_released_dummies (source, heading);
  char *owner = string_format ("%zu", scope->host->serial);
  if (detail)
    add_qualified (
        &symbols->procedures, owner,
        &(struct fortran_symbol){ scope->name, SYMBOL_RELEASES, detail });
  free (owner);
  free (detail);
}

void
fortran_symbols_preview (struct fortran_symbols *symbols,
                         const struct fortran_source *source)
{
  struct fortran_symbols first = { .cuda = true };
  struct fortran_scope *scope = NULL;
  struct fortran_position cursor = { 0, 0 };
  for (struct fortran_statement statement;
       fortran_read (source, &cursor, &statement);
       fortran_statement_free (&statement))
    if (!statement.sentinel && *statement.text)
      {
        enum fortran_scope_event event
            = fortran_scope_step (&scope, statement.text);
        fortran_symbols_step (&first, scope, event, statement.text);
        if (event == EVENT_OPEN)
          note_releases (&first, scope, source, &statement);
        else if (event == EVENT_CONTAINS)
          scope->past_contains = true;
        else if (event == EVENT_END)
          fortran_scope_close (&scope);
      }
  while (scope)
    fortran_scope_close (&scope);
  symbols->procedures = first.procedures;
  first.procedures = (struct fortran_table){ NULL, 0 };
  fortran_symbols_free (&first);
}

void
fortran_symbols_free (struct fortran_symbols *symbols)
{
  for (size_t index = 0; index < symbols->module_count; index++)
    {
      free (symbols->modules[index].name);
      fortran_table_free (&symbols->modules[index].exports);
    }
  free (symbols->modules);
  fortran_table_free (&symbols->components);
  fortran_table_free (&symbols->procedures);
  fortran_table_free (&symbols->cuda_names);
  fortran_table_free (&symbols->associations);
}

const struct fortran_scope *
fortran_home_of (const struct fortran_scope *scope, struct span name)
{
  for (; scope; scope = scope->host)
    for (size_t index = 0; index < scope->symbols.count; index++)
      if (fortran_span_is (name, scope->symbols.items[index].name))
        return scope;
  return NULL;
}

const struct fortran_symbol *
fortran_find_callable (const struct fortran_scope *scope, struct span name,
                       unsigned flag)
{
  scope = fortran_home_of (scope, name);
  for (size_t index = 0; scope && index < scope->symbols.count; index++)
    if ((scope->symbols.items[index].flags & flag)
        && fortran_span_is (name, scope->symbols.items[index].name))
      return &scope->symbols.items[index];
  return NULL;
}

static const struct fortran_symbol *
find_component (const struct fortran_symbols *symbols, const char *type,
                struct span name)
{
  char *key = string_format ("%s%%%.*s", type, SPAN_ARGUMENTS (name));
  const struct fortran_symbol *symbol
      = fortran_table_find (&symbols->components, fortran_whole (key));
  free (key);
  return symbol;
}

bool
fortran_extends (const struct fortran_symbols *symbols, const char *type,
                 const char *ancestor)
{
  for (size_t steps = symbols->components.count;
       steps && type && strcmp (type, ancestor) != 0; steps--)
    {
      const struct fortran_symbol *parent
          = find_component (symbols, type, nothing);
      type = parent ? parent->detail : NULL;
    }
  return type && strcmp (type, ancestor) == 0;
}

/* The component NAME of OWNER, or null.  */
static const struct fortran_symbol *
component_of (const struct fortran_symbols *symbols,
              const struct fortran_symbol *owner, struct span name)
{
  /* A wrong program may extend its types in a circle.  */
  for (size_t steps = symbols->components.count;
       steps && owner && owner->detail; steps--)
    {
      const struct fortran_symbol *symbol
          = find_component (symbols, owner->detail, name);
      if (symbol)
        return symbol;
      owner = find_component (symbols, owner->detail, nothing);
    }
  return NULL;
}

const struct fortran_symbol *
fortran_resolve (const struct fortran_symbols *symbols,
                 const struct fortran_scope *scope, struct span designator,
                 unsigned *inherited)
{
  struct span name = fortran_name (designator.start);
  scope = fortran_home_of (scope, name);
  const struct fortran_symbol *symbol
      = scope ? fortran_table_find (&scope->symbols, name) : NULL;
  for (size_t index = 0;
       name.start != name.end && index < symbols->associations.count; index++)
    if (fortran_span_is (name, symbols->associations.items[index].name))
      symbol = &symbols->associations.items[index];
  unsigned device = 0;
  for (;;)
    {
      if (!device && symbol && (symbol->flags & SYMBOL_DEVICE))
        device = symbol->flags;
      const char *percent
          = fortran_find ((struct span){ name.end, designator.end }, "%");
      if (!percent)
        break;
      name = fortran_name (percent + 1);
      symbol = component_of (symbols, symbol, name);
    }
  if (inherited)
    *inherited = device;
  return symbol;
}

bool
fortran_is_array (const struct fortran_symbols *symbols,
                  const struct fortran_scope *scope, struct span designator)
{
  for (const char *next = designator.start; next < designator.end;)
    {
      const char *end = fortran_name (next).end;
      const struct fortran_symbol *symbol = fortran_resolve (
          symbols, scope, (struct span){ designator.start, end }, NULL);
      bool is_array = symbol && (symbol->flags & SYMBOL_ARRAY);
      if (*end != '(' ? is_array
                      : (is_array || !symbol || !(symbol->flags & SYMBOL_TYPED))
                            && fortran_find (fortran_parenthesised (end), ":"))
        return true;
      next = fortran_skip_parentheses (end);
      if (!fortran_skip (&next, "%"))
        break;
    }
  return false;
}

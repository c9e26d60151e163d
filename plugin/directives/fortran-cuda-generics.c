/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Let the device attribute choose among a generic's procedures.

   gfortran would find two that differ only in that attribute ambiguous.  So
   those with device dummies move to a generic of their own, one for each set of
   such positions, which follows the user's through every "use".  A call names
   it if its arguments are on the device in just those positions.  A type's
   generic bindings are split likewise, with the passed object left out.  */

#include "directives/fortran-cuda.h"
#include "common/cuda-fortran.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum
{
  MOST_POSITIONS = 64
};

static bool
same_text (struct span one, struct span other)
{
  return one.end - one.start == other.end - other.start
         && !memcmp (one.start, other.start, (size_t)(one.end - one.start));
}

static unsigned long
position_bit (unsigned position)
{
  return position < MOST_POSITIONS ? 1UL << position : 0;
}

/* The positions of PROCEDURE's device dummies.  */
static unsigned long
positions_of (const struct fortran_symbol *procedure)
{
  unsigned long positions = 0;
  unsigned position = 0;
  for (struct span list = fortran_whole (procedure->detail), item;
       fortran_next_item (&list, &item); position++)
    if (item.start != item.end && *item.start != '-')
      positions |= position_bit (position);
  return positions;
}

/* The caller frees it.  */
static char *
device_name (struct span generic, const struct fortran_symbol *procedure)
{
  char *name = fortran_copy (generic);
  char *result
      = string_format (DEVICE_GENERIC_NAME, positions_of (procedure), name);
  free (name);
  return result;
}

/* gfortran forgets a generic that is empty, so give it a procedure that no call
   can mean.  */
static void
keep_generic (struct pen pen, struct fortran_scope *interface, bool is_function)
{
  if (interface->is_split)
    return;
  interface->is_split = true;
  char *place = string_format (
      "%s %s %zu", interface->host->title ? interface->host->title : "",
      interface->title, pen.where.line);
  unsigned number = fortran_hash (fortran_whole (place));
  free (place);
  WRITE (pen, "%s accplug_none_%x(x)",
         is_function ? "integer function" : "subroutine", number);
  WRITE (pen, "type accplug_type_%x", number);
  WRITE (pen, "end type");
  WRITE (pen, "type(accplug_type_%x)::x", number);
  WRITE (pen, "end %s", is_function ? "function" : "subroutine");
}

static void
open_device_generic (struct pen pen, struct fortran_scope *interface,
                     struct fortran_symbol procedure)
{
  struct span generic = fortran_whole (interface->title);
  char *name = device_name (generic, &procedure);
  keep_generic (pen, interface, procedure.flags & SYMBOL_FUNCTION);
  WRITE (pen, "end interface");
  WRITE (pen, "interface %s", name);
  free (name);
  fortran_table_add (&interface->host->symbols, generic, SYMBOL_GENERIC,
                     fortran_whole (procedure.detail));
}

static void
close_device_generic (struct pen pen, const struct fortran_scope *interface)
{
  WRITE (pen, "end interface");
  WRITE (pen, "interface %s", interface->title);
}

static bool
is_named_generic (const struct fortran_scope *scope)
{
  return scope && scope->kind == SCOPE_INTERFACE && scope->host && scope->title
         && *scope->title && !*fortran_name (scope->title).end;
}

static void
split_list (struct rewriter *rewriter)
{
  struct fortran_scope *interface = rewriter->scope;
  const char *text = rewriter->statement.text;
  const char *prefix = fortran_skip (&text, "module") ? "module " : "";
  if (!fortran_skip (&text, "procedure"))
    return;
  fortran_skip (&text, "::");
  bool has_device = false;
  for (struct span list = fortran_whole (text), name;
       fortran_next_item (&list, &name);)
    has_device
        |= fortran_find_callable (interface, name, SYMBOL_PROCEDURE) != NULL;
  if (!has_device)
    return;

  struct pen pen = before_statement (rewriter);
  fortran_remove (&rewriter->edits, &rewriter->statement);
  for (struct span list = fortran_whole (text), name;
       fortran_next_item (&list, &name);)
    {
      const struct fortran_symbol *procedure
          = fortran_find_callable (interface, name, SYMBOL_PROCEDURE);
      if (procedure)
        open_device_generic (pen, interface, *procedure);
      WRITE (pen, "%sprocedure %.*s", prefix, SPAN_ARGUMENTS (name));
      if (procedure)
        close_device_generic (pen, interface);
    }
}

/* The DUMMIES of a procedure as the callers see them of a binding with these
   ATTRIBUTES.  The caller frees it.  */
static char *
without_passed_object (const char *dummies, struct span attributes)
{
  const char *passed = fortran_find (attributes, ",pass(");
  struct span name = fortran_name (passed ? strchr (passed, '(') + 1 : "");
  if (!fortran_find (attributes, ",nopass"))
    for (struct span list = fortran_whole (dummies), item;
         fortran_next_item (&list, &item);)
      if (!passed
          || same_text (fortran_name (item.start + (*item.start == '-')), name))
        return string_format ("%.*s%s", (int)(item.start - dummies), dummies,
                              item.end + 1);
  return string_format ("%s", dummies);
}

/* If STATEMENT of TYPE binds procedures with device dummies, note them.  */
static void
note_bindings (struct fortran_scope *type, const char *statement)
{
  if (!fortran_skip (&statement, "procedure"))
    return;
  struct span interface = fortran_parenthesised (statement);
  bool has_interface = *statement == '(';
  const char *colons = strstr (statement, "::");
  struct span attributes = { statement, colons ? colons : statement };
  for (struct span list = fortran_whole (colons ? colons + 2 : statement), item;
       fortran_next_item (&list, &item);)
    {
      const char *arrow = fortran_find (item, "=>");
      const struct fortran_symbol *procedure = fortran_find_callable (
          type->host,
          has_interface ? interface : fortran_name (arrow ? arrow + 2 : item.start),
          SYMBOL_PROCEDURE);
      if (!procedure)
        continue;
      char *dummies = without_passed_object (procedure->detail, attributes);
      fortran_table_add (&type->symbols, fortran_name (item.start),
                         SYMBOL_PROCEDURE, fortran_whole (dummies));
      free (dummies);
    }
}

/* A generic binding may come before those that it lists.  */
static void
preview_bindings (struct rewriter *rewriter)
{
  struct fortran_position cursor = rewriter->statement.end;
  bool are_bindings = false, is_done = false;
  for (struct fortran_statement statement;
       !is_done && fortran_read (rewriter->edits.source, &cursor, &statement);
       fortran_statement_free (&statement))
    if (!statement.sentinel)
      {
        const char *text = statement.text;
        is_done = fortran_skip (&text, "endtype");
        are_bindings |= strcmp (text, "contains") == 0;
        if (are_bindings)
          note_bindings (rewriter->scope, statement.text);
      }
}

/* The type that has MEMBER among the components, if that is called NAME and has
   FLAG; else null.  The caller frees it.  */
static char *
type_with (const struct fortran_symbol *member, struct span name, unsigned flag)
{
  struct span type = fortran_name (member->name);
  return (member->flags & flag) && *type.end == '%'
                 && fortran_span_is (name, type.end + 1)
             ? fortran_copy (type)
             : NULL;
}

/* The binding NAME that the current type has or inherits, if it has device
   dummies.  */
static const struct fortran_symbol *
find_binding (const struct rewriter *rewriter, struct span name)
{
  struct fortran_scope alone = { .symbols = rewriter->scope->symbols };
  const struct fortran_symbol *found
      = fortran_find_callable (&alone, name, SYMBOL_PROCEDURE);
  const struct fortran_symbol *parent
      = fortran_table_find (&alone.symbols, fortran_whole (""));
  const struct fortran_table *members = &rewriter->symbols.components;
  for (size_t index = 0; parent && !found && index < members->count; index++)
    {
      char *type = type_with (&members->items[index], name, SYMBOL_PROCEDURE);
      if (type && fortran_extends (&rewriter->symbols, parent->detail, type))
        found = &members->items[index];
      free (type);
    }
  return found;
}

static void
split_bindings (struct rewriter *rewriter)
{
  const char *start = rewriter->statement.text, *text = start;
  const char *colons = strstr (text, "::");
  if (!fortran_skip (&text, "generic") || !colons)
    return;
  struct span generic = fortran_name (colons + 2);
  text = generic.end;
  bool has_device = false;
  if (fortran_skip (&text, "=>"))
    for (struct span list = fortran_whole (text), name;
         fortran_next_item (&list, &name);)
      has_device |= find_binding (rewriter, name) != NULL;
  if (!has_device)
    return;

  struct pen pen = before_statement (rewriter);
  fortran_remove (&rewriter->edits, &rewriter->statement);
  for (struct span list = fortran_whole (text), name;
       fortran_next_item (&list, &name);)
    {
      const struct fortran_symbol *binding = find_binding (rewriter, name);
      char *own
          = binding ? device_name (generic, binding) : fortran_copy (generic);
      WRITE (pen, "%.*s::%s=>%.*s", (int)(colons - start), start, own,
             SPAN_ARGUMENTS (name));
      free (own);
      if (binding)
        fortran_table_add (&rewriter->scope->symbols, generic, SYMBOL_GENERIC,
                           fortran_whole (binding->detail));
    }
}

void
split_generic (struct rewriter *rewriter, enum fortran_scope_event event)
{
  struct fortran_scope *scope = rewriter->scope;
  if (event == EVENT_NONE && is_named_generic (scope))
    split_list (rewriter);
  if (event == EVENT_OPEN && scope->kind == SCOPE_TYPE)
    preview_bindings (rewriter);
  if (event == EVENT_NONE && scope && scope->kind == SCOPE_TYPE)
    split_bindings (rewriter);
  if (event == EVENT_NONE || scope->kind != SCOPE_INTERFACE_BODY
      || !is_named_generic (scope->host))
    return;
  const struct fortran_symbol *procedure = fortran_find_callable (
      scope->host, fortran_whole (scope->name), SYMBOL_PROCEDURE);
  if (procedure && event == EVENT_OPEN)
    open_device_generic (before_statement (rewriter), scope->host, *procedure);
  else if (procedure && event == EVENT_END)
    close_device_generic (after_statement (rewriter), scope->host);
}

struct import
{
  bool is_only;
  char *additions;
};

static void
import_generic (struct span name, const struct fortran_symbol *symbol,
                void *data)
{
  struct import *import = data;
  bool is_renamed = !fortran_span_is (name, symbol->name);
  if (!(symbol->flags & SYMBOL_GENERIC) || !(import->is_only || is_renamed))
    return;
  char *local = device_name (name, symbol);
  char *original = device_name (fortran_whole (symbol->name), symbol);
  char *longer
      = string_format ("%s,%s%s%s", import->additions, is_renamed ? local : "",
                       is_renamed ? "=>" : "", original);
  free (import->additions);
  import->additions = longer;
  free (local);
  free (original);
}

void
import_device_generics (struct rewriter *rewriter)
{
  struct fortran_use use;
  if (!fortran_parse_use (rewriter->statement.text, &use))
    return;
  struct import import = { use.is_only, string_format ("%s", "") };
  fortran_visit_imports (&rewriter->symbols, &use, import_generic, &import);
  patch_span (rewriter, (struct span){ use.list.end, use.list.end },
              import.additions);
}

void
export_device_generics (struct rewriter *rewriter)
{
  const struct fortran_scope *scope = rewriter->scope;
  struct fortran_table done = { NULL, 0 };
  for (size_t index = 0; index < scope->symbols.count; index++)
    {
      const struct fortran_symbol *symbol = &scope->symbols.items[index];
      if (!(symbol->flags & SYMBOL_GENERIC))
        continue;
      char *name = device_name (fortran_whole (symbol->name), symbol);
      if (!fortran_table_find (&done, fortran_whole (name)))
        WRITE (before_statement (rewriter), "%s::%s",
               fortran_is_public (scope, symbol) ? "public" : "private", name);
      fortran_table_add (&done, fortran_whole (name), 0, fortran_whole (""));
      free (name);
    }
  fortran_table_free (&done);
}

/* TEXT's names in lower case, each with a '%' after it.  The caller frees it.
 */
static char *
path_of (struct span text)
{
  char *path = memory_allocate ((size_t)(text.end - text.start) + 2),
       *end = path;
  for (const char *next = text.start; next < text.end;)
    if (*next == '(')
      next = fortran_skip_parentheses (next);
    else if (!isspace ((unsigned char)*next++))
      *end++ = (char)tolower ((unsigned char)next[-1]);
  *end = '%';
  return path;
}

static bool
is_under_host_data (const struct rewriter *rewriter, struct span actual)
{
  char *path = path_of (actual);
  bool is_found = false;
  for (size_t depth = 0; depth < rewriter->frame_count; depth++)
    {
      const struct frame *frame = &rewriter->frames[depth];
      if (frame->is_do || kind_of (rewriter, frame) != DIRECTIVE_HOST_DATA)
        continue;
      const struct directive *directive
          = site_at (rewriter, frame->site)->directive;
      for (size_t index = 0; index < directive->term_count; index++)
        if (directive->terms[index].kind == TERM_OBJECT)
          {
            char *listed
                = path_of (fortran_whole (directive->terms[index].text));
            is_found |= strncmp (path, listed, strlen (listed)) == 0;
            free (listed);
          }
    }
  free (path);
  return is_found && fortran_designator (actual.start).end == actual.end;
}

/* The position of the device dummy KEYWORD of PROCEDURE, or one that has no
 * bit. */
static unsigned
keyword_position (const struct fortran_symbol *procedure, struct span keyword)
{
  unsigned position = 0;
  for (struct span list = fortran_whole (procedure->detail), item;
       fortran_next_item (&list, &item); position++)
    if (same_text (item, keyword))
      return position;
  return MOST_POSITIONS;
}

/* How badly ARGUMENTS suit PROCEDURE, or -1 if they do not.  A variable under
   host_data may also go to a dummy on the host.  */
static int
misfit (const struct rewriter *rewriter, const struct fortran_symbol *procedure,
        struct span arguments)
{
  unsigned long wanted = positions_of (procedure), given = 0;
  int left = 0, demoted = 0;
  for (const char *next = procedure->detail; *next; next++)
    left += *next == ',';
  unsigned count = 0;
  for (struct span actual; fortran_next_item (&arguments, &actual);
       count++, left--)
    {
      struct span keyword = fortran_take_keyword (&actual);
      unsigned long bit = position_bit (
          keyword.start ? keyword_position (procedure, keyword) : count);
      bool is_device = is_device_data (rewriter, actual);
      bool may_be_device = is_device || is_under_host_data (rewriter, actual);
      if (wanted & bit ? !may_be_device : is_device)
        return -1;
      demoted += may_be_device && !(wanted & bit);
      given |= wanted & bit;
    }
  return left < 0 || !given ? -1 : demoted * MOST_POSITIONS + left;
}

struct choice
{
  const struct rewriter *rewriter;
  struct span name, arguments;
  const struct fortran_symbol *best;
  int least;
};

static void
consider (struct choice *choice, const struct fortran_symbol *procedure)
{
  int cost = misfit (choice->rewriter, procedure, choice->arguments);
  if (cost >= 0 && (!choice->best || cost < choice->least))
    choice->best = procedure, choice->least = cost;
}

static void
consider_procedures (struct choice *choice)
{
  for (const struct fortran_scope *scope = choice->rewriter->scope; scope;
       scope = scope->host)
    for (size_t index = 0; index < scope->symbols.count; index++)
      {
        const struct fortran_symbol *symbol = &scope->symbols.items[index];
        if ((symbol->flags & SYMBOL_GENERIC)
            && fortran_span_is (choice->name, symbol->name))
          consider (choice, symbol);
      }
}

/* Under "select type", OBJECT may be of an extension of its declared type, or
   have a name that is not declared at all.  */
static void
consider_bindings (struct choice *choice, struct span object)
{
  const struct fortran_symbols *symbols = &choice->rewriter->symbols;
  const struct fortran_symbol *owner
      = fortran_resolve (symbols, choice->rewriter->scope, object, NULL);
  const char *declared = owner ? owner->detail : NULL;
  for (size_t index = 0; index < symbols->components.count; index++)
    {
      const struct fortran_symbol *member = &symbols->components.items[index];
      char *type = type_with (member, choice->name, SYMBOL_GENERIC);
      if (type
          && (!declared || fortran_extends (symbols, declared, type)
              || fortran_extends (symbols, type, declared)))
        consider (choice, member);
      free (type);
    }
}

char *
choose_generic (const struct rewriter *rewriter, const char *start,
                struct span name, struct span arguments)
{
  struct choice choice = { rewriter, name, arguments, NULL, 0 };
  if (name.start == start)
    consider_procedures (&choice);
  else if (name.start != name.end)
    consider_bindings (&choice, (struct span){ start, name.start - 1 });
  return choice.best ? device_name (name, choice.best) : fortran_copy (name);
}

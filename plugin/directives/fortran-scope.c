/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follow the scoping units of a Fortran file, and the names that they
   declare.  */

#include "directives/fortran-scope.h"
#include "directives/fortran-syntax.h"
#include "common/allocation.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

void
fortran_scope_open (struct fortran_scope **current,
                    enum fortran_scope_kind kind)
{
  struct fortran_scope *scope = memory_allocate (sizeof *scope);
  scope->kind = kind;
  scope->host = *current;
  if (scope->host)
    {
      scope->is_pure = scope->host->is_pure;
      scope->is_routine = kind == SCOPE_BLOCK && scope->host->is_routine;
    }
  *current = scope;
}

void
fortran_scope_close (struct fortran_scope **current)
{
  struct fortran_scope *scope = *current;
  *current = scope->host;
  for (size_t index = 0; index < scope->name_count; index++)
    {
      free (scope->names[index].name);
      free (scope->names[index].common);
    }
  free (scope->names);
  fortran_table_free (&scope->symbols);
  free (scope->title);
  free (scope->deferred);
  free (scope->name);
  free (scope);
}

static void
note_entity (const struct fortran_entity *entity, void *data)
{
  struct fortran_scope *scope = data;
  struct fortran_name name
      = { fortran_copy (entity->name),
          entity->common.start ? fortran_copy (entity->common) : NULL,
          entity->is_assumed,
          entity->is_pointer,
          entity->is_allocatable,
          entity->class_rank };
  ARRAY_PUSH (scope->names, scope->name_count, name);
}

bool
fortran_scope_is_assumed (const struct fortran_scope *scope, const char *name)
{
  bool declared = false, assumed = false, class_array = false, deferred = false;
  for (; scope && !declared; scope = scope->host)
    for (size_t index = 0; index < scope->name_count; index++)
      {
        const struct fortran_name *known = &scope->names[index];
        if (strcasecmp (known->name, name) != 0)
          continue;
        declared = true;
        assumed |= known->is_assumed;
        class_array |= known->class_rank != 0;
        deferred |= known->is_pointer || known->is_allocatable;
      }
  return assumed || (class_array && !deferred);
}

void
fortran_scope_keep_names (struct fortran_scope *scope,
                          struct fortran_scope *kept)
{
  for (size_t index = 0; index < scope->name_count; index++)
    ARRAY_PUSH (kept->names, kept->name_count, scope->names[index]);
  scope->name_count = 0;
}

int
fortran_scope_class_rank (const struct fortran_scope *scope, const char *name)
{
  int rank = -1;
  for (; scope && rank < 0; scope = scope->host)
    for (size_t index = 0; index < scope->name_count; index++)
      if (strcasecmp (scope->names[index].name, name) == 0)
        {
          int declared = (int)scope->names[index].class_rank;
          rank = rank < 0 || rank == declared ? declared : 0;
        }
  return rank;
}

static bool
ends_scope (const struct fortran_scope *scope, const char *text)
{
  if (!fortran_skip (&text, "end"))
    return false;
  switch (scope->kind)
    {
    case SCOPE_INTERFACE:
      return fortran_skip (&text, "interface");
    case SCOPE_TYPE:
      return fortran_skip (&text, "type");
    case SCOPE_BLOCK:
      return fortran_skip (&text, "block");
    default:
      return !*text || fortran_skip (&text, "program")
             || fortran_skip (&text, "module")
             || fortran_skip (&text, "submodule")
             || fortran_skip (&text, "subroutine")
             || fortran_skip (&text, "function")
             || fortran_skip (&text, "procedure")
             || fortran_skip (&text, "blockdata");
    }
}

static bool
open_procedure (struct fortran_scope **current, const char *statement)
{
  bool in_interface = *current && (*current)->kind == SCOPE_INTERFACE;
  struct span name;
  bool is_pure = false;
  const char *text = statement;
  if (!in_interface && fortran_skip (&text, "moduleprocedure"))
    name = fortran_name (text);
  else if (!fortran_parse_procedure (statement, &name, &is_pure))
    return false;
  fortran_scope_open (current,
                      in_interface ? SCOPE_INTERFACE_BODY : SCOPE_PROCEDURE);
  (*current)->name = fortran_copy (name);
  (*current)->is_pure |= is_pure;
  return true;
}

/* Open the program unit that STATEMENT is the heading of, if any.  */
static bool
open_unit (struct fortran_scope **current, const char *text)
{
  if (fortran_skip (&text, "module"))
    fortran_scope_open (current, SCOPE_MODULE);
  else if (fortran_skip (&text, "submodule("))
    fortran_scope_open (current, SCOPE_SUBMODULE);
  else if (fortran_skip (&text, "blockdata"))
    fortran_scope_open (current, SCOPE_BLOCK_DATA);
  else if (fortran_skip (&text, "program"))
    fortran_scope_open (current, SCOPE_PROGRAM);
  else
    return open_procedure (current, text);
  return true;
}

enum fortran_scope_event
fortran_scope_step (struct fortran_scope **current, const char *statement)
{
  bool is_assignment = fortran_is_assignment (statement);
  if (!*current)
    {
      if (!is_assignment && open_unit (current, statement))
        return EVENT_OPEN;
      fortran_scope_open (current, SCOPE_PROGRAM);
    }
  struct fortran_scope *scope = *current;
  if (is_assignment)
    return EVENT_NONE;
  if (ends_scope (scope, statement))
    return EVENT_END;
  if (scope->kind == SCOPE_TYPE)
    {
      fortran_visit_entities (statement, note_entity, scope);
      return EVENT_NONE;
    }
  if (scope->past_contains || scope->kind == SCOPE_INTERFACE)
    return open_procedure (current, statement) ? EVENT_OPEN : EVENT_NONE;
  if (strcmp (statement, "contains") == 0)
    return EVENT_CONTAINS;

  const char *text = fortran_skip_construct_name (statement);
  if (strcmp (text, "block") == 0)
    fortran_scope_open (current, SCOPE_BLOCK);
  else if (fortran_skip (&text, "interface")
           || fortran_skip (&text, "abstractinterface"))
    fortran_scope_open (current, SCOPE_INTERFACE);
  else if (fortran_is_type_definition (text))
    fortran_scope_open (current, SCOPE_TYPE);
  else
    {
      fortran_visit_entities (text, note_entity, scope);
      return EVENT_NONE;
    }
  return EVENT_OPEN;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take CUDA Fortran's attributes out of declarations, and refuse what we lack.
 */

#include "directives/fortran-cuda.h"
#include "directives/fortran-ranks.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void
patch_span (struct rewriter *rewriter, struct span part, char *text)
{
  struct fortran_statement *statement = &rewriter->statement;
  if (fortran_span_is (part, text))
    free (text);
  else
    fortran_patch (statement, (size_t)(part.start - statement->text),
                   (size_t)(part.end - part.start), text);
}

bool
is_device_data (const struct rewriter *rewriter, struct span designator)
{
  unsigned device = 0;
  if (fortran_designator (designator.start).end == designator.end)
    fortran_resolve (&rewriter->symbols, rewriter->scope, designator, &device);
  return device;
}

const char *
component_of_several (const struct rewriter *rewriter, struct span designator)
{
  for (const char *percent = designator.start;
       (percent
        = fortran_find ((struct span){ percent + 1, designator.end }, "%"));)
    if (fortran_is_array (&rewriter->symbols, rewriter->scope,
                          (struct span){ designator.start, percent }))
      return percent;
  return NULL;
}

/* The scope whose "use" statements serve the current statement, or null.  */
static struct fortran_scope *
using_scope (const struct rewriter *rewriter)
{
  struct fortran_scope *scope = rewriter->scope;
  while (scope && (scope->kind == SCOPE_BLOCK || scope->kind == SCOPE_TYPE))
    scope = scope->host;
  return scope;
}

static void
add_use (struct rewriter *rewriter, const struct fortran_scope *scope,
         char *statement)
{
  /* A main program need not have a heading.  */
  fortran_insert_first (&rewriter->edits,
                        scope->after_heading.column ? scope->after_heading
                                                    : rewriter->unit_start,
                        statement);
}

void
use_cuda_helpers (struct rewriter *rewriter)
{
  struct fortran_scope *scope = using_scope (rewriter);
  if (!scope || scope->has_cuda_helpers)
    return;
  scope->has_cuda_helpers = true;
  add_use (rewriter, scope, string_format ("use accplug_cuda"));
}

/* gfortran would go on to say much about the same thing.  */
static void
refuse (struct rewriter *rewriter, const char *what, const char *cure)
{
  rewriter_report (rewriter, rewriter->statement.first,
                   string_format ("%s is not supported; %s", what, cure));
  rewriter->result.is_unreadable = true;
}

static bool
has_item (struct span list, const char *word)
{
  for (struct span item; fortran_next_item (&list, &item);)
    if (fortran_span_is (item, word))
      return true;
  return false;
}

/* Whether WORD is an attribute of data that gfortran does not know.  */
static bool
check_attribute (struct rewriter *rewriter, struct span word)
{
  if (fortran_span_is (word, "managed") || fortran_span_is (word, "unified"))
    refuse (rewriter, "managed memory",
            "use a plain variable with data directives, or a device one");
  else if (!fortran_span_is (word, "shared")
           && !fortran_span_is (word, "texture"))
    return fortran_span_is (word, "device") || fortran_span_is (word, "pinned")
           || fortran_span_is (word, "constant");
  else if (!rewriter->result.is_unreadable)
    refuse (rewriter, "shared or texture memory", "use a device variable");
  return true;
}

static void
find_attributes (const struct fortran_entity *entity, void *data)
{
  *(struct span *)data = entity->attributes;
}

static void
strip_declaration (struct rewriter *rewriter)
{
  const char *text = rewriter->statement.text;
  struct span list = { text, text };
  if (fortran_skip (&text, "attributes("))
    {
      list = fortran_parenthesised (text - 1);
      for (struct span item; fortran_next_item (&list, &item);)
        if (!check_attribute (rewriter, item)
            && !fortran_span_is (item, "value"))
          return;
      if (!has_item (fortran_parenthesised (text - 1), "value"))
        fortran_remove (&rewriter->edits, &rewriter->statement);
      else
        patch_span (rewriter,
                    (struct span){ rewriter->statement.text,
                                   fortran_skip_parentheses (text - 1) },
                    string_format ("value "));
      return;
    }
  fortran_visit_entities (text, find_attributes, &list);
  for (struct span item; fortran_next_item (&list, &item);)
    if (check_attribute (rewriter, item))
      {
        patch_span (rewriter, (struct span){ item.start - 1, item.end },
                    string_format ("%s", ""));
        return;
      }
}

static void
strip_heading (struct rewriter *rewriter)
{
  const char *text = rewriter->statement.text;
  struct span name;
  bool is_pure;
  if (!fortran_parse_procedure (text, &name, &is_pure))
    return;
  const char *start
      = fortran_find ((struct span){ text, name.start }, "attributes(");
  if (!start)
    return;
  const char *open = strchr (start, '(');
  struct span list = fortran_parenthesised (open);
  bool is_routine = has_item (list, "device");
  if (has_item (list, "global") || has_item (list, "grid_global"))
    refuse (rewriter, "'attributes(global)'",
            "write the kernel as a loop under '!$cuf kernel do' or OpenACC");
  patch_span (rewriter, (struct span){ start, fortran_skip_parentheses (open) },
              string_format ("%s", ""));
  if (is_routine)
    put_directive (rewriter, string_format ("routine seq"));
}

/* Replace WORD, where it follows one of the characters BEFORE, by TEXT.  Return
   whether there was any.  */
static bool
replace_word (struct rewriter *rewriter, const char *before, const char *word,
              const char *text)
{
  char *bare = fortran_without_strings (rewriter->statement.text);
  size_t length = strlen (word), end = strlen (bare);
  bool is_found = false;
  /* From the end, so that the places before stay as they are.  */
  for (size_t at = end < length ? 0 : end - length; at > 0; at--)
    if (strchr (before, bare[at - 1]) && strncmp (bare + at, word, length) == 0
        && !isalnum ((unsigned char)bare[at + length])
        && bare[at + length] != '_')
      {
        fortran_patch (&rewriter->statement, at, length,
                       string_format ("%s", text));
        is_found = true;
      }
  free (bare);
  return is_found;
}

/* gfortran may find a C pointer ambiguous if two modules have renamed it, as
   openacc and cudafor do.  So each use of NAME gets one of its own for
   ORIGINAL.  */
static void
respell_c_name (struct rewriter *rewriter, const char *name,
                const char *original)
{
  const struct fortran_scope *scope = using_scope (rewriter), *unit = scope;
  const char *text = rewriter->statement.text;
  struct fortran_use use;
  if (!scope || !strstr (text, name) || fortran_parse_use (text, &use)
      || fortran_skip (&text, "import") || fortran_skip (&text, "public")
      || fortran_skip (&text, "private"))
    return;
  while (unit->host)
    unit = unit->host;
  char *own = string_format (
      "accplug_%s_%x_%zu", original,
      fortran_hash (fortran_whole (unit->title ? unit->title : "")),
      rewriter->statement.first.line);
  if (replace_word (rewriter, "(=,", name, own))
    add_use (rewriter, scope,
             string_format ("use,intrinsic::iso_c_binding,only:%s=>%s", own,
                            original));
  free (own);
}

static bool
is_host_code (const struct rewriter *rewriter)
{
  const struct fortran_scope *scope = rewriter->scope;
  return !scope->is_routine && !inside_compute_construct (rewriter)
         && rewriter->waiting_loop == NO_SITE
         && (scope->kind == SCOPE_PROGRAM || scope->kind == SCOPE_PROCEDURE
             || scope->kind == SCOPE_BLOCK);
}

void
respell_cuda (struct rewriter *rewriter, enum fortran_scope_event event)
{
  if (event == EVENT_END || event == EVENT_CONTAINS)
    return;
  /* nvfortran has an intrinsic function for the kind of an address.  */
  replace_word (rewriter, "(=,", "int_ptr_kind()", "8");
  if (event == EVENT_NONE)
    {
      respell_c_name (rewriter, "c_devptr", "c_ptr");
      respell_c_name (rewriter, "c_null_devptr", "c_null_ptr");
    }
  split_generic (rewriter, event);
  const char *text = rewriter->statement.text;
  if (event == EVENT_OPEN)
    strip_heading (rewriter);
  else if (fortran_find (fortran_whole (text), "<<<"))
    refuse (rewriter, "a launch with '<<<...>>>'",
            "write the kernel as a loop under '!$cuf kernel do' or OpenACC");
  else
    {
      if (!fortran_is_assignment (text))
        {
          import_device_generics (rewriter);
          strip_declaration (rewriter);
        }
      if (is_host_code (rewriter))
        {
          respell_wrong_ranks (rewriter);
          respell_host_statement (rewriter);
        }
      else
        respell_atomic_call (rewriter);
    }
}

/* Its callers would read and free it on the host.  */
static bool
is_device_result (const struct fortran_symbol *symbol)
{
  return (symbol->flags & (SYMBOL_RESULT | SYMBOL_DEVICE | SYMBOL_POINTER))
         == (SYMBOL_RESULT | SYMBOL_DEVICE);
}

void
finish_cuda_scope (struct rewriter *rewriter)
{
  const struct fortran_scope *scope = rewriter->scope;
  split_generic (rewriter, EVENT_END);
  for (size_t index = 0; index < scope->symbols.count; index++)
    {
      const struct fortran_symbol *symbol = &scope->symbols.items[index];
      if (is_device_result (symbol) && !scope->is_routine)
        refuse (rewriter, "a device result that is no pointer",
                "make it a pointer, or a subroutine's argument");
      if (!fortran_is_fixed_on_device (symbol->flags) || scope->is_routine
          || (symbol->flags & SYMBOL_IMPORTED))
        continue;
      /* "create" gives a saved variable its first value, and only once.  */
      bool is_local
          = scope->kind == SCOPE_PROCEDURE || scope->kind == SCOPE_BLOCK;
      if (scope->kind == SCOPE_TYPE)
        rewriter_report (rewriter, rewriter->statement.first,
                         string_format ("the device component '%s' must be "
                                        "allocatable or a pointer",
                                        symbol->name));
      else
        put_directive (rewriter, string_format ("declare %s(%s)",
                                                is_local ? "create" : "copyin",
                                                symbol->name));
    }
  if (scope->kind != SCOPE_MODULE)
    return;
  export_device_generics (rewriter);
  char *summary = fortran_module_summary (&rewriter->symbols, scope);
  if (summary)
    WRITE (before_statement (rewriter), "%s", summary);
  free (summary);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carry the symbols of fortran-symbols.h from a module to its users, in the
   summary that common/cuda-fortran.h describes.  */

#include "directives/fortran-symbols.h"
#include "common/allocation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned
fortran_hash (struct span text)
{
  unsigned hash = 2166136261U; /* FNV-1a.  */
  for (const char *next = text.start; next < text.end; next++)
    hash = (hash ^ (unsigned char)*next) * 16777619U;
  return hash;
}

bool
fortran_parse_use (const char *statement, struct fortran_use *use)
{
  if (!fortran_skip (&statement, "use"))
    return false;
  if (fortran_skip (&statement, ","))
    statement = fortran_name (statement).end;
  fortran_skip (&statement, "::");
  *use = (struct fortran_use){ .module = fortran_name (statement) };
  const char *rest = use->module.end;
  use->is_only = fortran_skip (&rest, ",only:");
  if (rest == statement
      || (!use->is_only && *rest && !fortran_skip (&rest, ",")))
    return false;
  use->list = fortran_whole (rest);
  return true;
}

static struct fortran_module *
module_named (struct fortran_symbols *symbols, struct span name)
{
  for (size_t index = 0; index < symbols->module_count; index++)
    if (fortran_span_is (name, symbols->modules[index].name))
      return &symbols->modules[index];
  ARRAY_PUSH (symbols->modules, symbols->module_count,
              ((struct fortran_module){ .name = fortran_copy (name) }));
  return &symbols->modules[symbols->module_count - 1];
}

static void
read_summary (struct fortran_symbols *symbols, struct fortran_module *module,
              const char *text)
{
  char *start = string_format (SUMMARY_START, module->name);
  text = strstr (text, start);
  free (start);
  for (text = text ? strchr (text, ';') + 1 : ""; *text && *text != '\'';)
    {
      struct span name = { text, text + strcspn (text, " ") };
      char *rest;
      unsigned flags = (unsigned)strtoul (name.end, &rest, 10);
      const char *end = strchr (rest, ';');
      if (!end || *rest != ' ')
        return;
      const char *percent = fortran_find (name, "%");
      fortran_table_add (percent ? &symbols->components : &module->exports,
                         name, flags, (struct span){ rest + 1, end });
      if (flags & (SYMBOL_DEVICE | SYMBOL_PINNED))
        fortran_table_add (&symbols->cuda_names,
                           percent ? fortran_name (percent + 1) : name, 0,
                           (struct span){ end, end });
      text = end + 1;
    }
}

/* The file's first list has the procedures of each intrinsic operator.  A type
   names the operators that it binds.  */
static bool
overloads_equality (const char *text)
{
  enum
  {
    FIRST_EQUALITY = 12,
    LAST_EQUALITY = 15
  };
  static const char *const bound[]
      = { "(EQ ", "(EQ\n", "(EQ_", "(NE ", "(NE\n", "(NE_" };
  for (size_t index = 0; index < sizeof bound / sizeof *bound; index++)
    if (strstr (text, bound[index]))
      return true;
  const char *list = strstr (text, "\n(");
  if (!list)
    return true;
  list += 2;
  for (unsigned index = 0; index <= LAST_EQUALITY; index++)
    {
      list += strspn (list, " \n");
      if (index >= FIRST_EQUALITY && strncmp (list, "()", 2) != 0)
        return true;
      list = fortran_skip_parentheses (list);
    }
  return false;
}

static void
read_module (struct fortran_symbols *symbols, struct fortran_module *module)
{
  char *text = module->is_read || !symbols->compiler
                   ? NULL
                   : symbols->compiler->read_module (module->name);
  module->is_read = true;
  if (!text)
    return;
  module->may_overload_equality = overloads_equality (text);
  read_summary (symbols, module, text);
  free (text);
}

bool
fortran_may_overload_equality (struct fortran_symbols *symbols)
{
  bool may = symbols->overloads_equality;
  for (size_t index = 0; !may && index < symbols->module_count; index++)
    {
      read_module (symbols, &symbols->modules[index]);
      may = symbols->modules[index].may_overload_equality;
    }
  return may;
}

void
fortran_visit_imports (struct fortran_symbols *symbols,
                       const struct fortran_use *use,
                       void (*visit) (struct span,
                                      const struct fortran_symbol *, void *),
                       void *data)
{
  struct fortran_module *module = module_named (symbols, use->module);
  if (symbols->cuda)
    read_module (symbols, module);
  for (size_t index = 0; index < module->exports.count; index++)
    {
      const struct fortran_symbol *symbol = &module->exports.items[index];
      if ((symbol->flags & SYMBOL_PRIVATE) && !use->is_host)
        continue;
      bool is_listed = false;
      for (struct span list = use->list, item;
           fortran_next_item (&list, &item);)
        {
          const char *arrow = fortran_find (item, "=>");
          struct span original = { arrow ? arrow + 2 : item.start, item.end };
          if (!fortran_span_is (original, symbol->name))
            continue;
          visit (fortran_name (item.start), symbol, data);
          is_listed = true;
        }
      if (!is_listed && !use->is_only)
        visit (fortran_whole (symbol->name), symbol, data);
    }
}

bool
fortran_is_public (const struct fortran_scope *scope,
                   const struct fortran_symbol *symbol)
{
  const struct fortran_symbol *named
      = fortran_table_find (&scope->symbols, fortran_whole (symbol->name));
  unsigned flags = named ? named->flags : 0;
  return scope->is_private ? flags & SYMBOL_PUBLIC : !(flags & SYMBOL_PRIVATE);
}

/* Whether SYMBOL is, or may lead to, something of CUDA Fortran's.  A transfer
 * must know the host's arrays too.  */
static bool
may_be_cuda (const struct fortran_symbol *symbol)
{
  return symbol->detail
         || (symbol->flags
             & (SYMBOL_DEVICE | SYMBOL_PINNED | SYMBOL_ARRAY | SYMBOL_DUMMY));
}

/* The flag that keeps SYMBOL, of the module SCOPE, for its submodules alone. */
static unsigned
privacy_of (const struct fortran_scope *scope,
            const struct fortran_symbol *symbol)
{
  return scope && !fortran_is_public (scope, symbol) ? SYMBOL_PRIVATE : 0;
}

void
fortran_keep_module (struct fortran_symbols *symbols,
                     const struct fortran_scope *scope)
{
  struct fortran_module *module
      = module_named (symbols, fortran_whole (scope->title));
  module->is_read = true;
  for (size_t index = 0; index < scope->symbols.count; index++)
    {
      const struct fortran_symbol *symbol = &scope->symbols.items[index];
      if (may_be_cuda (symbol) || (symbol->flags & SYMBOL_LOGICAL))
        fortran_table_copy (&module->exports, fortran_whole (symbol->name),
                            symbol, SYMBOL_EXPORTED_FLAGS,
                            privacy_of (scope, symbol));
    }
}

/* Return how many were written.  */
static size_t
write_symbols (FILE *stream, const struct fortran_table *table,
               const struct fortran_scope *scope)
{
  size_t count = 0;
  for (size_t index = 0; index < table->count; index++)
    {
      const struct fortran_symbol *symbol = &table->items[index];
      if (!may_be_cuda (symbol))
        continue;
      fprintf (stream, "%s %u %s;", symbol->name,
               (symbol->flags & SYMBOL_EXPORTED_FLAGS)
                   | privacy_of (scope, symbol),
               symbol->detail ? symbol->detail : "");
      count++;
    }
  return count;
}

char *
fortran_module_summary (const struct fortran_symbols *symbols,
                        const struct fortran_scope *scope)
{
  char *text;
  size_t length;
  FILE *stream = memory_require (open_memstream (&text, &length));
  fprintf (stream,
           "character(*),parameter,public::accplug_summary_%x=" SUMMARY_START,
           fortran_hash (fortran_whole (scope->title)), scope->title);
  size_t count = write_symbols (stream, &scope->symbols, scope)
                 + write_symbols (stream, &symbols->components, NULL);
  fputc ('\'', stream);
  if (fclose (stream) != 0)
    memory_exhausted ();
  if (count)
    return text;
  free (text);
  return NULL;
}

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Cut a PTX module into groups of kernels that can be compiled apart.

   Each group's module gets its own copy of the functions and variables that it
   reaches.  So kernels stay in one group if they could tell two copies apart:
   they share a variable that is not only read, or they take the address of a
   function or call through one.  */

#include "common/ptx-text/split.h"
#include "common/abi-channel.h"
#include "common/abi-image.h"
#include "common/allocation.h"
#include "common/ptx-text/inline.h"
#include "common/ptx-text/specialise.h"
#include "common/ptx-text/uses.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_GROUP ((size_t)-1)

struct ptx_node
{
  struct ptx_uses uses;
  bool is_observed; /* Copies of it could be told apart.  */
  size_t leader;    /* Of the nodes that must stay together.  */
  size_t group;     /* Of a kernel, and of a leader.  */
  bool has_imports; /* Of a kernel.  */
};

static size_t
leader_of (struct ptx_node *nodes, size_t node)
{
  while (nodes[node].leader != node)
    node = nodes[node].leader = nodes[nodes[node].leader].leader;
  return node;
}

/* The loader fills in each copy of an image's arrays and of the stop record's
   address. The host gives each copy of its known words the same answers. A
   claim to that record only keeps one kernel's threads from each other, and
   nothing is promised of a string literal's address.  */
static bool
may_be_copied (const struct ptx_symbol *variable)
{
  static const char *const prefixes[]
      = { ACCPLUG_IMAGE_SLOTS "$",   ACCPLUG_IMAGE_HOST "$",
          ACCPLUG_IMAGE_CHANNEL "$", "known_words$",
          "stop_is_claimed$",        "$LC" };
  for (size_t index = 0; index < sizeof prefixes / sizeof *prefixes; index++)
    if (ptx_span_starts_with (variable->name, prefixes[index]))
      return true;
  return ptx_span_is (variable->name, ACCPLUG_IMAGE_STOP)
         || ptx_span_starts_with (variable->text, ".shared");
}

static bool
has_identity (const struct ptx_symbol *symbol)
{
  return symbol->kind != PTX_VARIABLE || !may_be_copied (symbol);
}

static int
compare_places (const void *left, const void *right)
{
  const char *first = (*(const struct ptx_symbol *const *)left)->text.start;
  const char *second = (*(const struct ptx_symbol *const *)right)->text.start;
  return (first > second) - (first < second);
}

struct symbol_list
{
  const struct ptx_symbol **items;
  size_t count;
};

static void
sort_by_place (struct symbol_list list)
{
  if (list.count)
    qsort (list.items, list.count, sizeof (void *), compare_places);
}

/* Add to LIST all that its symbols reach.  */
static void
close_over_uses (const struct ptx_split *split, struct symbol_list *list)
{
  const struct ptx_symbol *symbols = split->module->symbols;
  bool *is_listed = memory_allocate (split->module->symbol_count + 1);
  for (size_t next = 0; next < list->count; next++)
    is_listed[list->items[next] - symbols] = true;
  for (size_t next = 0; next < list->count; next++)
    {
      const struct ptx_uses *uses
          = &split->nodes[list->items[next] - symbols].uses;
      for (size_t index = 0; index < uses->count; index++)
        {
          const struct ptx_symbol *used = uses->items[index].symbol;
          if (!is_listed[used - symbols])
            ARRAY_PUSH (list->items, list->count, used);
          is_listed[used - symbols] = true;
        }
    }
  free (is_listed);
}

/* The node after the symbols' stands for all calls through pointers.  */
static void
tie_kernel (struct ptx_split *split, const struct ptx_symbol *kernel)
{
  struct ptx_node *nodes = split->nodes;
  size_t self = kernel - split->module->symbols;
  struct symbol_list reached = { 0 };
  ARRAY_PUSH (reached.items, reached.count, kernel);
  close_over_uses (split, &reached);
  for (size_t index = 0; index < reached.count; index++)
    {
      const struct ptx_symbol *symbol = reached.items[index];
      size_t node = symbol - split->module->symbols;
      nodes[self].has_imports |= !symbol->is_defined
                                 && memchr (symbol->name.start, '$',
                                            ptx_span_length (symbol->name));
      if (nodes[node].uses.calls_pointer
          || (nodes[node].is_observed && symbol->kind == PTX_FUNCTION))
        node = split->module->symbol_count;
      else if (!nodes[node].is_observed)
        continue;
      size_t leader = leader_of (nodes, self);
      nodes[leader_of (nodes, node)].leader = leader;
    }
  free (reached.items);
}

static void
add_to_group (struct ptx_split *split, const struct ptx_symbol *kernel)
{
  size_t self = kernel - split->module->symbols;
  struct ptx_node *leader = &split->nodes[leader_of (split->nodes, self)];
  if (leader->group == NO_GROUP)
    {
      leader->group = split->group_count;
      ARRAY_PUSH (split->groups, split->group_count,
                  (struct ptx_group){ .name = kernel->name });
    }
  split->nodes[self].group = leader->group;
  split->groups[leader->group].kernel_count++;
  split->groups[leader->group].has_imports |= split->nodes[self].has_imports;
}

struct ptx_split *
ptx_split (const char *text)
{
  struct ptx_split *split = memory_allocate (sizeof *split);
  split->module = ptx_module_parse (ptx_span_of (text), 0);
  const struct ptx_symbol *symbols = split->module->symbols;
  size_t count = split->module->symbol_count;
  struct ptx_node *nodes = split->nodes
      = memory_allocate ((count + 1) * sizeof *nodes);
  for (size_t node = 0; node <= count; node++)
    nodes[node] = (struct ptx_node){ .leader = node, .group = NO_GROUP };

  struct symbol_list kernels = { 0 };
  for (size_t node = 0; node < count; node++)
    {
      struct ptx_uses uses = ptx_find_uses (&symbols[node], has_identity);
      nodes[node].uses = uses;
      for (size_t index = 0; index < uses.count; index++)
        nodes[uses.items[index].symbol - symbols].is_observed
            |= uses.items[index].is_observed;
      if (symbols[node].kind == PTX_ENTRY)
        ARRAY_PUSH (kernels.items, kernels.count, &symbols[node]);
    }
  sort_by_place (kernels);
  for (size_t index = 0; index < kernels.count; index++)
    tie_kernel (split, kernels.items[index]);
  for (size_t index = 0; index < kernels.count; index++)
    add_to_group (split, kernels.items[index]);
  free (kernels.items);
  return split;
}

void
ptx_split_free (struct ptx_split *split)
{
  for (size_t node = 0; node < split->module->symbol_count; node++)
    free (split->nodes[node].uses.items);
  free (split->nodes);
  free (split->groups);
  ptx_module_free (split->module);
  free (split);
}

size_t
ptx_split_find (const struct ptx_split *split, const char *name)
{
  const struct ptx_symbol *symbol
      = ptx_module_find (split->module, ptx_span_of (name));
  return symbol && symbol->kind == PTX_ENTRY
             ? split->nodes[symbol - split->module->symbols].group
             : split->group_count;
}

/* Write SYMBOL, or with AS_PROTOTYPE only its head.  */
static void
write_symbol (FILE *out, const struct ptx_symbol *symbol, bool as_prototype)
{
  if (symbol->is_public)
    fputs (symbol->is_defined ? ".visible " : ".extern ", out);
  const char *end = as_prototype ? symbol->body : symbol->text.end;
  fwrite (symbol->text.start, 1, end - symbol->text.start, out);
  fputs (as_prototype ? ";\n" : "\n", out);
}

/* A variable's value may name any function, and the variables before it.  */
static void
write_module (FILE *out, const struct ptx_module *module,
              struct symbol_list list)
{
  fputs (ACCPLUG_IMAGE_TARGET, out);
  for (size_t index = 0; index < list.count; index++)
    if (list.items[index]->kind == PTX_FUNCTION)
      write_symbol (out, list.items[index], list.items[index]->body);
  for (size_t index = 0; index < list.count; index++)
    if (list.items[index]->kind == PTX_VARIABLE)
      write_symbol (out, list.items[index], false);
  for (size_t index = 0; index < module->file_count; index++)
    fprintf (out, ".file%.*s\n", ptx_span_length (module->files[index]),
             module->files[index].start);
  for (size_t index = 0; index < list.count; index++)
    if (list.items[index]->body)
      write_symbol (out, list.items[index], false);
}

char *
ptx_split_text (const struct ptx_split *split, size_t group, int major,
                int minor)
{
  const struct ptx_module *module = split->module;
  struct symbol_list list = { 0 };
  for (size_t node = 0; node < module->symbol_count; node++)
    {
      size_t own = split->nodes[node].group;
      if (module->symbols[node].kind == PTX_ENTRY
          && (group == PTX_COMPLETE_GROUPS ? !split->groups[own].has_imports
                                           : own == group))
        ARRAY_PUSH (list.items, list.count, &module->symbols[node]);
    }
  close_over_uses (split, &list);
  sort_by_place (list);

  char *text;
  size_t bytes;
  FILE *out = memory_require (open_memstream (&text, &bytes));
  write_module (out, module, list);
  memory_require (fclose (out) == 0 ? text : NULL);
  free (list.items);

  char *special = ptx_specialise (text, major, minor);
  free (text);
  text = ptx_inline (special);
  free (special);
  return text;
}

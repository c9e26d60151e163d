/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pass values from the launcher to a kernel, in 64-bit words.  A GPU's kernel
   has a parameter for each word, and the CPU's an array of them.  */

#include "codegen/kernel/inputs.h"
#include "codegen/kernel/addresses.h"

struct inputs
{
  tree array;
  value_list parameters;
  tree reserved[ACCPLUG_RESERVED_ARGS];
  struct memo by_host_value, by_name;
};

void
inputs_begin (struct kernel *kernel, enum accplug_target target)
{
  struct inputs *state = STATE (kernel, inputs);
  if (target != ACCPLUG_TARGET_NVPTX)
    state->array = add_parameter (kernel->function, ADDRESS_TYPE);
  while (kernel->job->arguments.count < ACCPLUG_RESERVED_ARGS)
    PUSH (kernel->job->arguments, NULL);
}

void
inputs_finish (struct kernel *kernel)
{
  int last = kernel->job->arguments.count - 1;
  if (!kernel->inputs->array)
    argument_word (kernel, last < OVERFLOW_ARGUMENT ? last : OVERFLOW_ARGUMENT);
}

static tree
word_in (tree array, int index)
{
  return emit_value (memory_at (WORD_TYPE, offset_by (array, 8 * index)));
}

tree
argument_word (struct kernel *kernel, int index)
{
  struct inputs *state = kernel->inputs;
  if (state->array)
    return word_in (state->array, index);
  while (state->parameters.count <= index)
    PUSH (state->parameters, add_parameter (kernel->function, WORD_TYPE));
  return state->parameters.at[index];
}

tree
reserved_argument (struct kernel *kernel, enum accplug_reserved_arg which)
{
  tree *known = &kernel->inputs->reserved[which];
  AT_ENTRY (kernel);
  if (!*known)
    *known
        = emit_value (converted (ADDRESS_TYPE, argument_word (kernel, which)));
  return *known;
}

/* The launcher's word INDEX of VALUE.  */
static tree
host_word (struct launch *job, tree value, unsigned index)
{
  unsigned count = word_count (type_of (value));
  if (!*host_values (job, value, 0))
    {
      ON_HOST (job);
      tree words[count];
      split_into_words (value, words);
      for (unsigned each = 0; each < count; each++)
        *host_values (job, value, each) = words[each];
    }
  return *host_values (job, value, index);
}

tree
argument (struct kernel *kernel, tree host_value)
{
  if (is_usable_in (kernel->function, host_value))
    return host_value;
  tree *known = &MEMO (kernel->inputs->by_host_value, host_value, 0);
  if (*known)
    return *known;

  value_list *all = &kernel->job->arguments;
  unsigned count = word_count (type_of (host_value));
  tree words[count];
  AT_ENTRY (kernel);
  for (unsigned index = 0; index < count; index++)
    {
      tree word = host_word (kernel->job, host_value, index);
      if (place_of (*all, word) < 0)
        PUSH (*all, word);
      int place = place_of (*all, word);
      words[index] = place < OVERFLOW_ARGUMENT
                         ? argument_word (kernel, place)
                         : word_in (argument_word (kernel, OVERFLOW_ARGUMENT),
                                    place - OVERFLOW_ARGUMENT);
    }
  return *known = join_words (type_of (host_value), words);
}

void
arguments (struct kernel *kernel, const tree *host, tree *values)
{
  for (int index = 0; index < MEMO_VALUES; index++)
    values[index] = host[index] ? argument (kernel, host[index]) : NULL;
}

/* The region's EXPRESSION, which does not vary in the kernel.  */
static tree
from_launcher (struct kernel *kernel, tree expression)
{
  tree *host = host_values (kernel->job, __func__, (intptr_t)expression);
  if (!*host)
    {
      ON_HOST (kernel->job);
      *host = host_value (kernel->job, expression);
    }
  return argument (kernel, *host);
}

tree
invariant (struct kernel *kernel, const struct expr *term)
{
  if (term->kind == EXPR_CONSTANT)
    return num (term->value);
  const struct launch_site *site = kernel->job->host;
  tree *host = host_values (kernel->job, __func__, (intptr_t)term);
  if (!*host)
    {
      ON_HOST (kernel->job);
      *host = hold (site->term (site->copier, kernel->plan->top, term));
    }
  return num (argument (kernel, *host));
}

/* A scalar that only the device knows stays there: no wait, no transfer.  */
static tree
load_late (struct kernel *kernel, tree name)
{
  const struct launch_site *site = kernel->job->host;
  tree *host = host_values (kernel->job, __func__, (intptr_t)name);
  if (!*host)
    {
      ON_HOST (kernel->job);
      site->load_late (site->copier, name, host);
    }
  tree given = argument (kernel, host[0]), address = argument (kernel, host[1]);
  AT_ENTRY (kernel);
  tree loaded = emit_copy (given);
  EMIT_IF (address)
    emit_assign (loaded, memory_at (type_of (loaded), address));
  return loaded;
}

static tree
compute_at_entry (struct kernel *kernel, tree definition)
{
  AT_ENTRY (kernel);
  bool was_access = kernel->copier->is_access;
  kernel->copier->is_access &= !kernel->routine;
  tree result = value (kernel, definition);
  kernel->copier->is_access = was_access;
  return result;
}

void
input_set (struct kernel *kernel, tree name, tree value)
{
  MEMO (kernel->inputs->by_name, name, 0) = value;
}

tree
outside_value (struct kernel *kernel, tree name)
{
  const struct source *source = kernel->source;
  const struct launch_site *site = kernel->job->host;
  tree *known = &MEMO (kernel->inputs->by_name, name, 0);
  if (*known)
    return *known;
  /* A routine has no launcher.  */
  if (kernel->routine)
    return *known = compute_at_entry (kernel, pure_definition (source, name));

  tree pure
      = is_invariant (source, name) ? pure_definition (source, name) : NULL;
  if (site->may_leave_on_device (site->copier, name))
    *known = load_late (kernel, name);
  else if (pure && type_is_floating (type_of (name))
           && !site->has_value (site->copier, name))
    *known = compute_at_entry (kernel, pure);
  else
    *known = from_launcher (kernel, name);
  int base = sort_of (type_of (name)) == SORT_POINTER
                 ? base_of_pointer (source, name)
                 : -1;
  if (base >= 0)
    *known = as_global (kernel, *known, base);
  return *known;
}

/* The host's pointers may lie in different pieces on the device.  */
tree
pointer_distance (struct kernel *kernel, tree expression)
{
  return kernel->routine ? NULL : from_launcher (kernel, expression);
}

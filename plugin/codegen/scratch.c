/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists and tables in one arena.  */

#include <string.h>

#include "analysis/store.h"
#include "codegen/scratch.h"

/* A tree in which each bit of a key's hash picks a child.  */
struct memo_entry
{
  struct memo_entry *children[2];
  intptr_t first, second;
  tree values[MEMO_VALUES];
};

/* An empty model, whose store is the arena.  */
static struct model *arena;
static int users;

void
scratch_open (void)
{
  if (!users++)
    arena = model_new ();
}

void
scratch_close (void)
{
  if (!--users)
    model_free (arena);
}

void *
scratch_allocate (size_t bytes)
{
  return store_allocate (arena, bytes);
}

void *
scratch_once (void *address, size_t bytes)
{
  void *memory;
  memcpy (&memory, address, sizeof memory);
  memory = memory ? memory : scratch_allocate (bytes);
  memcpy (address, &memory, sizeof memory);
  return memory;
}

void *
scratch_grow (void *items, int count, size_t size)
{
  return store_extend (arena, items, count, size);
}

tree *
memo_slot (struct memo *memo, intptr_t first, intptr_t second)
{
  uint64_t hash = store_mix (store_mix (0, first), second);
  struct memo_entry **link = &memo->root;
  for (; *link; link = &(*link)->children[hash & 1], hash >>= 1)
    if ((*link)->first == first && (*link)->second == second)
      return (*link)->values;
  *link = NEW (struct memo_entry, 1);
  **link = (struct memo_entry){ .first = first, .second = second };
  return (*link)->values;
}

void
emit_moves (move_list *moves)
{
  FOR_EACH_AT (move, *moves)
    emit_assign (move->target, move->value);
  *moves = (move_list){ 0 };
}

int
place_of (value_list list, tree value)
{
  for (int place = 0; place < list.count; place++)
    if (list.at[place] == value)
      return place;
  return -1;
}

void
push_words (value_list *words, tree value)
{
  unsigned count = word_count (type_of (value));
  tree parts[count];
  split_into_words (value, parts);
  for (unsigned index = 0; index < count; index++)
    PUSH (*words, parts[index]);
}

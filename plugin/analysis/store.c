/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A model's arena and its table of remembered results.  */

#include "analysis/store.h"
#include "common/allocation.h"

#include <stdlib.h>
#include <string.h>

enum
{
  BLOCK_WORDS = 8192,
  FIRST_BUCKETS = 256,
  FIRST_ITEMS = 4
};

struct store_block
{
  struct store_block *next;
  size_t used, capacity;
  int64_t words[];
};

struct store_entry
{
  struct store_entry *next;
  const void *value;
  uint64_t hash;
  size_t words;
  intptr_t key[];
};

void *
store_allocate (struct model *model, size_t bytes)
{
  struct store_block *block = model->private_data->blocks;
  size_t words = (bytes + sizeof (int64_t) - 1) / sizeof (int64_t);
  if (!block || block->capacity - block->used < words)
    {
      size_t capacity = words > BLOCK_WORDS ? words : BLOCK_WORDS;
      block = memory_require (
          calloc (1, sizeof *block + capacity * sizeof (int64_t)));
      block->capacity = capacity;
      block->next = model->private_data->blocks;
      model->private_data->blocks = block;
    }
  block->used += words;
  return block->words + block->used - words;
}

void *
store_extend (struct model *model, void *items, int count, size_t size)
{
  if (!items)
    return store_allocate (model, FIRST_ITEMS * size);
  /* The capacity is a power of two, so the count tells when it is reached.  */
  if (count < FIRST_ITEMS || (count & (count - 1)))
    return items;
  return memcpy (store_allocate (model, 2 * size * count), items, size * count);
}

static void
grow_table (struct model_private *store)
{
  size_t count = store->bucket_count ? 4 * store->bucket_count : FIRST_BUCKETS;
  struct store_entry **buckets
      = memory_require (calloc (count, sizeof (void *)));
  for (size_t index = 0; index < store->bucket_count; index++)
    while (store->buckets[index])
      {
        struct store_entry *entry = store->buckets[index];
        store->buckets[index] = entry->next;
        entry->next = buckets[entry->hash & (count - 1)];
        buckets[entry->hash & (count - 1)] = entry;
      }
  free (store->buckets);
  store->buckets = buckets;
  store->bucket_count = count;
}

const void **
store_slot (struct model *model, const intptr_t *key, size_t words)
{
  struct model_private *store = model->private_data;
  store->use_count++;
  if (store->entry_count >= store->bucket_count)
    grow_table (store);

  uint64_t hash = 0;
  for (size_t index = 0; index < words; index++)
    hash = store_mix (hash, key[index]);
  size_t bytes = words * sizeof *key;
  struct store_entry **bucket
      = &store->buckets[hash & (store->bucket_count - 1)];
  for (struct store_entry *entry = *bucket; entry; entry = entry->next)
    if (entry->hash == hash && entry->words == words
        && memcmp (entry->key, key, bytes) == 0)
      return &entry->value;

  struct store_entry *entry = store_allocate (model, sizeof *entry + bytes);
  entry->next = *bucket;
  entry->hash = hash;
  entry->words = words;
  memcpy (entry->key, key, bytes);
  *bucket = entry;
  store->entry_count++;
  return &entry->value;
}

void
store_release (struct model *model)
{
  struct model_private *store = model->private_data;
  while (store->blocks)
    {
      struct store_block *block = store->blocks;
      store->blocks = block->next;
      free (block);
    }
  free (store->buckets);
}

const char *
store_text (struct model *model, const char *text, size_t length)
{
  return memcpy (store_allocate (model, length + 1), text, length);
}

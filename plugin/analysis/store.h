/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a model keeps out of sight: memory that lives as long as it does, a
   table of remembered results, and the notes beside each expression.  */

#ifndef ACCPLUG_ANALYSIS_STORE_H
#define ACCPLUG_ANALYSIS_STORE_H

#include <stddef.h>

#include "analysis/model.h"

#define LENGTH(array) (sizeof (array) / sizeof *(array))

struct model_private
{
  struct store_block *blocks;
  struct store_entry **buckets;
  size_t bucket_count, entry_count;
  size_t use_count;       /* Of store_slot: a measure of the work done.  */
  size_t range_use_count; /* The part of it that searches for ranges made.  */
  int node_count;
  int guard_count;
  int valuation;         /* The current one; see expr_forget_values.  */
  struct solver *solver; /* Made on first need.  */
  void (*free_solver) (struct solver *solver);
};

/* Every expression is the first member of one of these.  */
struct expr_node
{
  struct expr expr;
  int serial; /* Operands are older than their users.  */
  int degree; /* Factors in a chain of products.  */
  bool has_level;
  bool is_mixed;    /* Its loops do not lie one inside another.  */
  int level;        /* The innermost loop in which it varies, or -1.  */
  int symbol_level; /* The same for its symbols alone.  */
  const struct poly *poly;
  int valuation; /* The one in which it has NUMBER as its value.  */
  int64_t number;
};

static inline struct expr_node *
expr_node (const struct expr *expr)
{
  return (struct expr_node *)expr;
}

/* The first word of a key.  */
enum store_topic
{
  TOPIC_EXPR,
  TOPIC_NEGATION,
  TOPIC_MOVES,
  TOPIC_TYPICAL,
  TOPIC_SUM,
  TOPIC_NESTING,
  TOPIC_FACTS,
  TOPIC_DOMAIN,
  TOPIC_PEAKS,
  TOPIC_HALVES,
  TOPIC_EXACT_ACCESSES,
  TOPIC_QUESTION,
  TOPIC_PAIR,
  TOPIC_SEEN,
  TOPIC_SEPARATE,
  TOPIC_MAPPING,
  TOPIC_IMPORT,
  TOPIC_ANSWER
};

/* HASH, with one more WORD.  */
static inline uint64_t
store_mix (uint64_t hash, intptr_t word)
{
  hash = (hash + (uint64_t)word + 1) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

/* Zeroed memory that the model owns.  */
void *store_allocate (struct model *model, size_t bytes);
/* A copy of the LENGTH characters at TEXT, as a string.  */
const char *store_text (struct model *model, const char *text, size_t length);
/* ITEMS, which holds COUNT items of SIZE bytes and came from this function or
   is null, with room for one more.  */
void *store_extend (struct model *model, void *items, int count, size_t size);
/* Where the result for KEY is kept: null at first, and never moved.  */
const void **store_slot (struct model *model, const intptr_t *key,
                         size_t words);
void store_release (struct model *model);

#define STORE_PUSH(model, items, count, item)                                  \
  ((items) = store_extend (model, items, count, sizeof (item)),                \
   (items)[(count)++] = (item))

/* Whether INNER is OUTER or lies inside it.  */
bool model_loop_contains (const struct model *model, int outer, int inner);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists and tables for the code generator.  Their memory lasts while a region
   is being lowered, and is then freed at once.  */

#ifndef ACCPLUG_CODEGEN_SCRATCH_H
#define ACCPLUG_CODEGEN_SCRATCH_H

#include <stddef.h>

#include "gcc/build.h"

#define NEW(type, count) ((type *)scratch_allocate ((count) * sizeof (type)))

/* A zeroed list is empty.  */
#define LIST(type)                                                             \
  struct                                                                       \
  {                                                                            \
    __typeof__ (type) *at;                                                     \
    int count;                                                                 \
  }
#define PUSH(list, ...)                                                        \
  ((list).at = (__typeof__ ((list).at))scratch_grow ((list).at, (list).count,  \
                                                     sizeof *(list).at),       \
   (list).at[(list).count] = (__VA_ARGS__), (void)(list).count++)
#define LAST(list) ((list).at[(list).count - 1])

/* NOLINTBEGIN(bugprone-macro-parentheses) */
/* Let ITEM be each of LIST's items, or point to each.  LIST must not grow
   meanwhile.  */
#define FOR_EACH(item, list)                                                   \
  for (__typeof__ (*(list).at) *item##_at = (list).at, item;                   \
       item##_at != (list).at + (list).count && ((item) = *item##_at, true);   \
       item##_at++)
#define FOR_EACH_AT(item, list)                                                \
  for (__typeof__ (*(list).at) *item = (list).at;                              \
       (item) != (list).at + (list).count; (item)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The value that MEMO has for two numbers or pointers, as an lvalue.  It is
   null at first, and never moves.  */
#define MEMO(memo, first, second)                                              \
  (*memo_slot (&(memo), (intptr_t)(first), (intptr_t)(second)))

#ifdef __cplusplus
extern "C"
{
#endif

  typedef LIST (tree) value_list;

  /* An assignment that is still to be made.  */
  struct move
  {
    tree target, value;
  };
  typedef LIST (struct move) move_list;

  enum
  {
    MEMO_VALUES = 3
  };

  /* A zeroed memo is empty.  */
  struct memo
  {
    struct memo_entry *root;
  };

  /* Memory is freed when each scratch_open has had its scratch_close.  */
  void scratch_open (void);
  void scratch_close (void);
  /* BYTES of zeros.  */
  void *scratch_allocate (size_t bytes);
  /* The pointer at ADDRESS; if that is null, it first gets BYTES of zeros.  */
  void *scratch_once (void *address, size_t bytes);
  /* ITEMS, which this function has grown from null to COUNT items of SIZE
     bytes, with room for one more.  */
  void *scratch_grow (void *items, int count, size_t size);

  /* The MEMO_VALUES values of a key; MEMO gives the first.  */
  tree *memo_slot (struct memo *memo, intptr_t first, intptr_t second);

  /* Make the assignments, and empty the list.  */
  void emit_moves (move_list *moves);
  /* The place of VALUE in LIST, or -1.  */
  int place_of (value_list list, tree value);
  /* Append the 64-bit words of VALUE to *WORDS.  */
  void push_words (value_list *words, tree value);

#ifdef __cplusplus
}
#endif

#endif

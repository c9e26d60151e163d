/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The variables of a directive, in the form that the runtime takes.  */

#ifndef ACCPLUG_CONSTRUCT_ITEMS_H
#define ACCPLUG_CONSTRUCT_ITEMS_H

#include "construct/storage.h"
#include "gcc/words.h"

struct item
{
  operand source;
  unsigned flags; /* Of enum accplug_item_flag.  */
  storage place;
};

/* The items of DIRECTIVE's data clauses.  Append to *SEQ the evaluation of what
   has side effects in them.  A variable that is named twice is one item, and a
   parent comes before its members; but an update keeps the user's order.  */
std::vector<item> items_of (const construct &directive, gimple_seq *seq);

/* The arguments of a runtime call.  */
struct item_table
{
  tree directive; /* The address of the struct accplug_directive.  */
  tree items;     /* The local array of struct accplug_item.  */
};

/* Append to *SEQ what fills in the table for ITEMS.  */
item_table item_table_fill (const construct &directive,
                            const std::vector<item> &items, gimple_seq *seq);

/* The lvalue of the BASE member of item INDEX.  */
tree item_table_base (const item_table &table, size_t index);

/* Let TABLE's place on the stack serve again.  */
void item_table_end (const item_table &table, gimple_seq *seq);

/* The runtime's element_kind for TYPE.  */
int element_kind (tree type);

/* If the variable DECL is in a common block, the reference to it there.  */
tree common_member (tree decl);

/* Whether the common block members FIRST and SECOND are neighbours.  */
bool common_members_adjoin (tree first, tree second);

#endif

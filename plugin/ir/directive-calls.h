/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Read a data directive back from the call that it has become.  */

#ifndef ACCPLUG_IR_DIRECTIVE_CALLS_H
#define ACCPLUG_IR_DIRECTIVE_CALLS_H

#include "common/abi-data.h"
#include "gcc/compat.h"

enum data_call_kind
{
  DATA_CALL_NONE,
  DATA_CALL_BEGIN,
  DATA_CALL_END,
  DATA_CALL_ENTER,
  DATA_CALL_EXIT,
  DATA_CALL_UPDATE
};

struct data_call
{
  /* KIND is DATA_CALL_NONE if STMT is anything else.  */
  explicit data_call (gimple *stmt);

  /* The lvalue of a member of the item INDEX, given its offset in bytes.  */
  tree item_word (size_t index, size_t member) const;

  data_call_kind kind = DATA_CALL_NONE;
  tree table = NULL_TREE;        /* The variable that holds the items.  */
  std::vector<unsigned> flags;   /* Each item's accplug_item_flag bits.  */
  std::vector<bool> has_extents; /* Whether it is strided, or has rows.  */
};

/* The place in its table of the word REF, in bytes; -1 if that is not known. */
HOST_WIDE_INT item_table_offset (tree ref);

#endif

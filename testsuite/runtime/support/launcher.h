/* Drive the runtime as compiled code would, with kernels written by hand, so
   that its tests need no plugin.  */

#ifndef LAUNCHER_H
#define LAUNCHER_H

#include "common/abi-data.h"
#include "include/openacc.h"

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                       \
  ((condition)                                                                 \
       ? (void)0                                                               \
       : (printf ("%s:%d: wrong: %s\n", __FILE__, __LINE__, #condition),       \
          exit (3)))

enum
{
  SYNC = acc_async_sync,
  IN = ACCPLUG_ITEM_TO_DEVICE,
  OUT = ACCPLUG_ITEM_TO_HOST,
  BOUND = ACCPLUG_ROOT_BOUNDED,
  EXACT = ACCPLUG_ROOT_BOUNDED | ACCPLUG_ROOT_EXACT
};

typedef void data_call (const struct accplug_directive *, struct accplug_item *,
                        int64_t);

/* ARRAY[FIRST:COUNT].  */
struct accplug_item section (long *array, long first, long count);
/* A directive with one item, called "data".  */
void directive (data_call *call, uint64_t flags, struct accplug_item *item,
                int64_t async);
#define DIRECTIVE(call, flags, array, first, count, async)                     \
  directive (call, flags,                                                      \
             (struct accplug_item[]){ section (array, first, count) }, async)

/* TO[i] += FROM[i] for i in [FIRST, END).  The bases claim [LOW, HIGH).  */
struct addition
{
  long *to, *from;
  long first, end, low, high;
  uint64_t flags;
  int64_t async;
};

void run_addition (struct addition addition);
void add (long *to, long *from, long count, int64_t async);

/* *TOTAL += the sum of VALUES; that sum is also the launch's result if
   wanted.  */
long sum (long *values, long count, long *total, int wants_result,
          int64_t async);

/* Double (*PLACE)[0:COUNT] through the device's copy of the pointer.  */
void double_through (long **place, long count);

/* What a launcher reads at ADDRESS.  */
long fetch (const void *address, uint64_t flags);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The copies that the capture modifier asks of a device that shares the host's
   memory.  */

#ifndef ACCPLUG_DATA_CAPTURES_H
#define ACCPLUG_DATA_CAPTURES_H

#include "common/abi-data.h"
#include "support/range-map.h"

/* Whether there is any.  */
bool captures_exist (void);

/* Count one more use of the copy of HOST, which is called NAME.  A new one has
   the host's values, or if IS_ZERO zeros.  */
void capture_hold (const struct accplug_site *site, const char *name,
                   struct range host, bool is_zero);
/* Whether one use of it is left.  */
bool capture_is_last (struct range host);
void capture_release (struct range host);

/* If SPAN has a copy, move to it or from it the elements that RANK and EXTENTS
   name, as in struct accplug_item.  */
void capture_transfer (struct range span, uint64_t rank, const int64_t *extents,
                       bool to_copy);

/* Between these, a compute construct finds each copy at its host address.  */
void captures_show (void);
void captures_hide (void);

#endif

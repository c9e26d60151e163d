/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Copies of array sections whose elements lie apart.  */

#ifndef ACCPLUG_DATA_SECTION_H
#define ACCPLUG_DATA_SECTION_H

#include "data/present.h"

/* Copy the elements that RANK and EXTENTS name, as in struct accplug_item, from
   the start of SPAN, which lies in MAPPING.  With no RANK, copy all of SPAN. */
void section_transfer (struct action *action, const char *name,
                       struct mapping *mapping, struct range span,
                       uint64_t rank, const int64_t *extents, bool to_device);

/* Copy such elements, from the first at SPREAD, to PACKED or back; both are in
   the device's memory.  Here a stride may be negative.  */
void section_move (struct action *action, char *spread, char *packed,
                   uint64_t rank, const int64_t *extents, bool pack);

#endif

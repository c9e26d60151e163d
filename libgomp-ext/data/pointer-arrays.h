/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What is remembered of a present table of pointers from one launch to the
   next, so that a pointer array which stays the same is examined only once.

   Everything here needs the device's lock.  */

#ifndef ACCPLUG_DATA_POINTER_ARRAYS_H
#define ACCPLUG_DATA_POINTER_ARRAYS_H

#include "common/abi-paths.h"
#include "data/present.h"

/* What is remembered of any pointer array depends on PART of MAPPING from now
 * on.  */
void pointer_array_watch (struct mapping *mapping, struct range part);

/* The host stores in PART of the device's copy; or, for the second, it can no
   longer tell what is stored there.  */
void pointer_array_note_store (struct mapping *mapping, struct range part);
void pointer_array_forget (struct mapping *mapping);

/* A region begins that may store pointers, anywhere.  */
void pointer_arrays_note_device_stores (void);

/* Whether all that PATH reaches from PART is known to be on the device.  */
bool pointer_array_is_sound (const struct mapping *mapping, struct range part,
                             const struct accplug_link *path);
void pointer_array_mark_sound (struct mapping *mapping, struct range part,
                               const struct accplug_link *path);

/* The answer to the overlap test that the COUNT words of KEY describe, if
   MAPPING has it.  */
bool pointer_array_recall (const struct mapping *mapping, const uint64_t *key,
                           size_t count, bool *answer);
void pointer_array_remember (struct mapping *mapping, const uint64_t *key,
                             size_t count, bool answer);

/* In a path's flags: only a routine follows it.  */
#define PATH_FROM_CALLS (UINT64_C (1) << 62)

#endif

/* What is remembered of a present table of pointers from one launch to the
   next, so that a table which stays the same is examined only once.

   Everything here needs the device's lock.  */

#ifndef ACCPLUG_DATA_TABLES_H
#define ACCPLUG_DATA_TABLES_H

#include "common/abi-links.h"
#include "data/present.h"

/* What is remembered of any table depends on PART of MAPPING from now on.  */
void table_watch (struct mapping *mapping, struct range part);

/* The host stores in PART of the device's copy; or, for the second, it can no
   longer tell what is stored there.  */
void table_note_store (struct mapping *mapping, struct range part);
void table_forget (struct mapping *mapping);

/* A region begins that may store pointers, anywhere.  */
void tables_note_device_stores (void);

/* Whether all that LINK reaches from PART is known to be on the device.  */
bool table_is_sound (const struct mapping *mapping, struct range part,
                     const struct accplug_link *link);
void table_mark_sound (struct mapping *mapping, struct range part,
                       const struct accplug_link *link);

/* The answer to the overlap test that the COUNT words of KEY describe, if
   MAPPING has it.  */
bool table_recall (const struct mapping *mapping, const uint64_t *key,
                   size_t count, bool *answer);
void table_remember (struct mapping *mapping, const uint64_t *key, size_t count,
                     bool answer);

/* In a link's flags: only a routine follows it, and perhaps under a test.  It
   is left alone in a table whose deep copy the program has made itself.  */
#define LINK_FROM_CALLS (UINT64_C (1) << 62)

#endif

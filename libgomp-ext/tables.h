/* What is remembered of a present table of pointers from one launch to the
   next, so that a table which stays the same is examined only once.

   Everything here needs the device's lock.  */

#ifndef ACCPLUG_TABLES_H
#define ACCPLUG_TABLES_H

#include "abi-links.h"
#include "present.h"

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

#endif

/* The rows behind a region's tables of pointers; see abi-links.h.  */

#ifndef ACCPLUG_LINKS_H
#define ACCPLUG_LINKS_H

#include "abi-links.h"
#include "implicit.h"

/* In a link's flags: only a routine follows it, and perhaps under a test.  It
   is left alone in a table whose deep copy the program has made itself.  */
#define LINK_FROM_CALLS (UINT64_C (1) << 62)

/* The first place at which LINK has a pointer in PART of the table at BASE.  */
char *link_first_place (const struct accplug_link *link, const char *base,
                        struct range part);

/* The root that the pointer at PLACE leads to.  Its base is null if the pointer
   is, or if it does not lie in TABLE with all that describes it.  */
struct accplug_root link_row (const struct accplug_link *link,
                              const char *place, struct range table);

/* Like implicit_allocate, with the absent rows as well.  */
void links_allocate (struct frame *frame, const struct absent_root *roots,
                     size_t count);
void links_free (struct frame *frame);

#endif

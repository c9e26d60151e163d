/* The rows behind a region's tables of pointers; see abi-links.h.  */

#ifndef ACCPLUG_COMPUTE_LINKS_H
#define ACCPLUG_COMPUTE_LINKS_H

#include "common/abi-links.h"
#include "compute/implicit.h"
#include "data/tables.h"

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

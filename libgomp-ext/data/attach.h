/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Pointers in present data that point to device memory, with their counts.

   Everything here needs the device's lock.  */

#ifndef ACCPLUG_DATA_ATTACH_H
#define ACCPLUG_DATA_ATTACH_H

#include "data/present.h"

struct attachment
{
  struct range place; /* The host's pointer, or a whole descriptor.  */
  size_t count;
  size_t held;  /* Counts what no detach can undo: a declare directive.  */
  char *target; /* A host address in the mapping that it points to.  */
  char image[]; /* What the device's copy of PLACE holds.  */
};

/* Attach the pointer that is the first word of PLACE to TARGET, or if that is
   null to the mapping that it indexes.  Nothing happens if either end is
   absent, but a null pointer is null on the device too.  */
void attach_pointer (struct action *action, struct range place,
                     struct mapping *target);
void detach_pointer (struct action *action, void *pointer, bool finalize);

/* Attach PLACE, which is present, to TARGET until attach_release.  That ends
   other attachments too if the pointer HAS_CHANGED, and gives the device the
   host's value if PLACE IS_READABLE.  */
void attach_hold (struct action *action, struct range place,
                  struct mapping *target);
void attach_release (struct action *action, struct range place,
                     bool has_changed, bool is_readable);

/* As the first two, but each only returns whether the device's copy must
   change; the caller then uploads many at once.  PARENT holds the pointer.  */
bool attach_record (struct action *action, struct mapping *parent,
                    struct range place, struct mapping *target);
bool detach_record (struct mapping *parent, void *pointer, bool finalize);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The pointers and descriptors in declared data, as a device last saw them.

   This part only reads the host's memory; declare.c acts on what it finds.  */

#ifndef ACCPLUG_DATA_DECLARE_SLOT_H
#define ACCPLUG_DATA_DECLARE_SLOT_H

#include "data/declare-list.h"

struct slots
{
  struct slot *items;
  size_t count;
};

struct slot
{
  struct range place; /* The pointer, or its whole descriptor.  */
  char *target;       /* The pointer's value.  */
  char *image;        /* All of PLACE, if TARGET is not null.  */
  const int64_t *length;
  int64_t seen_length;
  uint64_t flags; /* Its member's.  */
  const struct accplug_member *member;

  struct range data;  /* The allocation; empty for a pointer that follows.  */
  struct slots inner; /* Those in DATA.  */

  struct mapping *mapping; /* The copy of DATA that it holds, or null.  */
  bool is_attached;
  ptrdiff_t shift; /* From its target's copy to the host, while it follows.  */
};

/* The slots in RECORD's own bytes.  All start as null.  */
struct slots slots_of (const struct declared *record);

bool slot_has_changed (const struct slot *slot);

/* Read SLOT again, and find all the slots in what it now points to.  TABLE
   holds its member.  What SLOT had before is the caller's to free.  */
void slot_read (struct slot *slot, const struct accplug_member *table);

/* Free what SLOT owns, or what SLOTS does.  */
void slot_free (struct slot *slot);
void slots_free (struct slots *slots);

/* Append a copy of SLOT.  */
void slots_push (struct slots *slots, const struct slot *slot);

#endif

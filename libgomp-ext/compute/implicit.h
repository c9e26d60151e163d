/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Device copies of the absent data that a region uses with no clause.

   They belong to the frame and never enter the present table, since a range
   that is only an upper bound may cover its neighbours.  */

#ifndef ACCPLUG_COMPUTE_IMPLICIT_H
#define ACCPLUG_COMPUTE_IMPLICIT_H

#include "compute/frame.h"

struct absent_base
{
  struct accplug_root *base;
  const struct accplug_root_info *info;
  struct range host; /* Readable, and not empty.  */
  bool is_exact;
  bool is_pointee; /* One of many, which move together where they lie close.  */
  const struct accplug_link *path; /* If INFO is that one's places.  */
};

struct implicit_copy
{
  struct range host;
  char *device;
  struct block *block;
  struct implicit_copy *next;
  uint64_t flags;     /* Those of all its bases.  */
  bool meets_present; /* See gather.h.  */
  bool is_private;    /* For firstprivate: it stands for no other base.  */
  /* If only the bytes that the device changes go back: what was uploaded.  */
  struct snapshot *snapshot;
  size_t base_count;
  struct absent_base bases[]; /* By rising address.  */
};

/* Give each of BASES, which this sorts, its place on the device.  */
void implicit_allocate (struct frame *frame, struct absent_base *bases,
                        size_t count);

/* Fill the copies, once every base has its place.  */
void implicit_upload (struct frame *frame);

/* What stands for POINTER, if it lies in a copy or MAY_BE_END of one; else
   null.  */
char *implicit_address (const struct frame *frame, const char *pointer,
                        bool may_be_end);

/* The same for any POINTER that device code loads, to present data too.  One
   that IS_BARE is only compared, and may be the end of present data.  */
char *implicit_translate (struct frame *frame, char *pointer, bool is_bare);

/* Copy back what was written, and free the copies.  */
void implicit_leave (struct frame *frame);

#endif

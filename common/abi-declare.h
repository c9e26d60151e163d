/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the declare directive asks of the runtime.

   Compiled code only tells the runtime where declared data lies.  The runtime
   watches the descriptors in it, so allocation needs no call, and may happen in
   any file or through any dummy argument.  None of these calls opens a device.

   Objects hold these layouts, so a change needs a new format version.  Every
   member is eight bytes wide, which lets the plugin write words.  */

#ifndef ACCPLUG_COMMON_ABI_DECLARE_H
#define ACCPLUG_COMMON_ABI_DECLARE_H

#include "common/abi-compute.h"

enum accplug_member_flag
{
  /* A pointer: its target gets no device copy, but is attached if it has
     one.  */
  ACCPLUG_MEMBER_FOLLOWS = 1,
  /* At SIZE_OFFSET lies the address of gfortran's table for the dynamic
     type.  */
  ACCPLUG_MEMBER_POLYMORPHIC = 2,
  /* At SIZE_OFFSET lies a factor of ELEMENT_BYTES: a deferred length.  */
  ACCPLUG_MEMBER_HAS_LENGTH = 4,
  /* A component that no directive names.  */
  ACCPLUG_MEMBER_IMPLIED = 8
};

/* A part of a record that leads to more data.  */
struct accplug_member
{
  const char *name;
  uint64_t flags;
  uint64_t offset;
  /* The size of the pointer, descriptor or class container at OFFSET.  If it is
     zero, COUNT elements lie there in place.  */
  uint64_t holder_bytes;
  uint64_t count;
  uint64_t rank;          /* Of the descriptor; 0 for a plain pointer.  */
  uint64_t element_bytes; /* 0 where only the descriptor knows.  */
  int64_t size_offset;    /* From OFFSET.  */
  /* The members of each element, as a run of the same table.  */
  uint64_t first_inner, inner_count;
};

enum accplug_declare_flag
{
  /* The variable's own bytes get a copy on each device, which starts as
     zero...  */
  ACCPLUG_DECLARE_CREATE = 1,
  /* ...or as their present value...  */
  ACCPLUG_DECLARE_INITIALISED = 2,
  /* ...or else as the host's value when the copy is made.  This holds for its
     allocations too.  */
  ACCPLUG_DECLARE_COPY_IN = 4,
  /* It lives in a procedure's scope, and concerns the calling thread alone.  */
  ACCPLUG_DECLARE_LOCAL = 8
};

struct accplug_declaration
{
  uint64_t version; /* ACCPLUG_FORMAT_VERSION.  */
  struct accplug_site site;
  const char *name;
  uint64_t flags;
  /* Null if there is nothing to watch.  Else the first member describes each
     STRIDE bytes of the variable.  */
  const struct accplug_member *members;
  uint64_t stride;
};

/* The BYTES at ADDRESS are declared until as many calls of accplug_undeclare.
   LENGTH is null, or takes the place of the first member's SIZE_OFFSET.  */
void accplug_declare (const struct accplug_declaration *declaration,
                      void *address, uint64_t bytes, const int64_t *length);

/* If DECLARATION is null, whichever was made for ADDRESS, if any.  */
void accplug_undeclare (const struct accplug_declaration *declaration,
                        void *address);

#endif

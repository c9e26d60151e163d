/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the data and device directives ask of the runtime.

   A directive is a constant struct accplug_directive, and an array of struct
   accplug_item on the stack with one element for each variable that it names.
   Compiled code tests the if clause, and calls accplug_wait for a wait clause,
   before it makes the directive's own call.  ASYNC is always a queue number,
   acc_async_noval or acc_async_sync.

   Objects hold these layouts, so a change needs a new format version.  Every
   member is eight bytes wide, which lets the plugin write words.  */

#ifndef ACCPLUG_COMMON_ABI_DATA_H
#define ACCPLUG_COMMON_ABI_DATA_H

#include "common/abi-compute.h"

/* A clause is a set of these.  With none it is create, or delete.  */
enum accplug_item_flag
{
  ACCPLUG_ITEM_TO_DEVICE = 1, /* copy, copyin, update device.  */
  ACCPLUG_ITEM_TO_HOST = 2,   /* copy, copyout, update self.  */
  ACCPLUG_ITEM_MUST_BE_PRESENT = 4,
  ACCPLUG_ITEM_NO_CREATE = 8,
  ACCPLUG_ITEM_ZERO = 16, /* Clear new memory that nothing is copied to.  */
  ACCPLUG_ITEM_READONLY = 32,
  /* attach and detach: only POINTER and POINTER_BYTES count.  */
  ACCPLUG_ITEM_POINTER_ONLY = 64,
  /* The extent is unknown, as for "present (pointer)" or a whole assumed-size
     array.  BYTES is 1, and the mapping that holds ADDRESS stands for the item,
     from ADDRESS to its end.  Nothing can be created: absence is an error,
     except where a clause allows it.  */
  ACCPLUG_ITEM_UNSIZED = 128,
  /* The item is a C pointer's own eight bytes, which users also write for its
     target.  On exit data, a target that is present stands for it, as if that
     were UNSIZED with this POINTER.  The same holds for present and update
     where the pointer itself is absent; a null pointer is then no error.  */
  ACCPLUG_ITEM_BARE_POINTER = 256,
  /* TO_DEVICE, or TO_HOST, holds for data that is or stays present too.  */
  ACCPLUG_ITEM_ALWAYS_IN = 512,
  ACCPLUG_ITEM_ALWAYS_OUT = 1024,
  /* A device that shares the host's memory has a copy all the same.  */
  ACCPLUG_ITEM_CAPTURE = 2048
};

/* Constant facts about an item.  */
struct accplug_item_info
{
  const char *name; /* As the user writes it, subscripts included.  */
  uint64_t flags;
  uint64_t element_bytes; /* 0 if it is not constant.  */
  uint64_t element_kind;  /* As in struct accplug_root_info.  */
  /* The size of what lies at POINTER: 8, or that of a Fortran descriptor, whose
     first word is the pointer.  Attaching copies all of it to the device, with
     that word translated.  While it is attached, copies of its parent leave all
     these bytes alone, in both directions.  */
  uint64_t pointer_bytes;
  uint64_t rank;  /* The number of strided dimensions in EXTENTS.  */
  uint64_t depth; /* The number of levels of rows in EXTENTS.  */
};

/* An item whose BYTES is zero or less, or whose ADDRESS is null, maps and
   copies nothing; its POINTER is still attached if BASE is present.  */
struct accplug_item
{
  char *base;    /* From here the program indexes: "a" for a[10:n].  */
  char *address; /* The lowest byte named.  */
  int64_t bytes; /* From there to the highest, gaps included.  */
  /* Null, or the place that holds BASE.  If that place is itself present, it is
     attached on entry and detached on exit.  */
  void *pointer;
  /* With RANK: the bytes of one element, then for each
     dimension, fastest first, its count and its stride in bytes, which is never
     negative.  All BYTES are mapped, but only those elements move, so that
     copyout leaves the gaps alone.  Most such sections turn out to be
     contiguous, so merge the dimensions first.

     With DEPTH, as for a[0:n][2:m] on T **: the item is an array of pointers,
     and each level gives the offset and the bytes of the row behind each
     pointer of the level before.  The clause applies to the last level.  The
     others are created (or must be present), attached, and never copied back or
     updated. */
  const int64_t *extents;
  uint64_t state[2]; /* The runtime's own; uninitialised.  */
};

enum accplug_directive_flag
{
  ACCPLUG_DIRECTIVE_FINALIZE = 1,
  ACCPLUG_DIRECTIVE_IF_PRESENT = 2
};

/* The flags from this bit up are the accplug_target bits that its file has.  */
#define ACCPLUG_DIRECTIVE_TARGETS_SHIFT 8

struct accplug_directive
{
  uint64_t version; /* ACCPLUG_FORMAT_VERSION.  */
  struct accplug_site site;
  uint64_t flags;
  uint64_t count;
  const struct accplug_item_info *infos;
};

/* The entry calls map every item and then attach; the exit calls detach and
   then unmap.  A parent comes before its members.  Items may still overlap or
   be the same: one that lies in a mapping made by this very call is copied in
   all the same, and one is copied out if this call ends its mapping.  */

/* A data construct, or a compute construct's clauses: the structured count.
   ITEMS is untouched between the two calls, and the end acts on the device that
   was current at the beginning.  */
void accplug_data_begin (const struct accplug_directive *directive,
                         struct accplug_item *items, int64_t async);
void accplug_data_end (const struct accplug_directive *directive,
                       struct accplug_item *items, int64_t async);

/* enter data and exit data: the dynamic count.  */
void accplug_data_enter (const struct accplug_directive *directive,
                         struct accplug_item *items, int64_t async);
void accplug_data_exit (const struct accplug_directive *directive,
                        struct accplug_item *items, int64_t async);

/* Items move in order.  */
void accplug_update (const struct accplug_directive *directive,
                     struct accplug_item *items, int64_t async);

/* host_data: replace each BASE by what stands for it on the device, found from
   ADDRESS, or else from a mapping that was made with this BASE.  Null, a device
   address, and with IF_PRESENT an absent one, stay as they are.  */
void accplug_use_device (const struct accplug_directive *directive,
                         struct accplug_item *items);

/* From this format on, a launcher says when the host fallback that
   accplug_region_begin chose has ended, so that captured data can be put
   away.  */
#define ACCPLUG_FORMAT_WITH_SEQUENTIAL_END 3
void accplug_sequential_end (void);

/* The BYTES at HOST are a variable whose life ends.  Drop, on every device,
   what enter data has left of it.  */
void accplug_forget (void *host, uint64_t bytes);

/* The calling thread's transfer cache.  While it is on, a large array of
   numbers that was downloaded may not have reached the host yet, and one that
   was uploaded is not read again.  So the thread has to announce each access
   that may be to such an array.

   STATE is 0 for off, ACCPLUG_CACHE_ON, or what an earlier call returned, which
   is the state before it.  */
#define ACCPLUG_CACHE_ON 1
#define ACCPLUG_LEAST_CACHED_BYTES 4096
uint64_t accplug_cache_switch (uint64_t state);
void accplug_cache_touch (const void *address, uint64_t bytes, uint64_t writes);

/* Where a directive has no device_num or devnum.  */
#define ACCPLUG_NO_DEVICE_NUMBER INT64_MIN

/* Make ASYNC, or the host, wait for COUNT QUEUES of device NUMBER; with a COUNT
   of zero, for all its queues.  */
void accplug_wait (const struct accplug_site *site, int64_t number,
                   uint64_t count, const int64_t *queues, int64_t async);

/* TYPES has bit 1 << T for each acc_device_t T in a device_type clause, and is
   zero without one.  */
void accplug_init (const struct accplug_site *site, uint64_t types,
                   int64_t number);
void accplug_shutdown (const struct accplug_site *site, uint64_t types,
                       int64_t number);
void accplug_set_device (const struct accplug_site *site, uint64_t types,
                         int64_t number);
void accplug_set_default_async (const struct accplug_site *site, int64_t async);

/* The calls for declare are in abi-declare.h.  */

#endif

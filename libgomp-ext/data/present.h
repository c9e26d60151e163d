/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The present table: which host memory has a copy on a device.

   Everything here needs the device's lock.  */

#ifndef ACCPLUG_DATA_PRESENT_H
#define ACCPLUG_DATA_PRESENT_H

#include "support/message.h"
#include "device/action.h"

/* The largest mapping whose upload may be put off; see struct mapping.  */
#define SCALAR_BYTES 16

struct mapping
{
  struct range host;
  char *device;        /* Use mapping_address, unless HOST is only looked at. */
  struct block *block; /* Null if the user owns the memory.  */
  struct range indexed; /* See present_find_device.  */

  /* It ends when all three are zero.  HELD counts what no exit data can
     undo: a declare directive, or acc_map_data.  */
  size_t structured, dynamic, held;

  /* The clause that made it for itself alone, and will drop it uncopied.  */
  const struct accplug_item *owner;

  const char *name;
  const struct accplug_site *site;
  uint64_t element_bytes, element_kind;

  struct range_map attachments;  /* Its pointers that are attached.  */
  struct alias *alias;           /* Its base, if that lies outside HOST.  */
  struct host_cache *host_cache; /* See host-cache.h.  */
  struct pointer_array_notes *pointer_array; /* See pointer-arrays.h.  */
  char *last_copied;                         /* See compare.h.  */

  struct queue *user; /* The one asynchronous queue that has used it...  */
  bool many_users;    /* ...unless there may be more.  */
  bool written_async; /* Such a queue has been given work that writes it.  */
  bool reachable;     /* Device code may hold a pointer to it.  */
  bool escaped;       /* The user's own code may.  */
  /* A component's copy that a declare of its parent made, and that nothing has
     used outside a data clause: such clauses copy as if it were absent.  */
  bool provisional;

  bool is_rearranged; /* Device code has moved the host's pointers about in it.
                       */
  bool is_new;        /* Made by the directive now being carried out.  */
  /* Device code may have given a container in it memory from the device's
     heap.  */
  bool may_hold_heap;

  /* A scalar that no kernel has needed in device memory yet lives in VALUE.
     It is FRESH while the host, and no kernel, was the last to set it.  */
  bool deferred, fresh;
  char value[SCALAR_BYTES];

  struct mapping *previous, *next;
};

void present_open (struct device *device);
void present_close (struct device *device);

/* The mapping that holds all of RANGE, which is not empty; else null.  */
struct mapping *present_find (struct device *device, struct range range);

/* The same, but it is fatal if RANGE is partly present.  */
struct mapping *present_find_whole (const struct action *action,
                                    const char *name, struct range range);

/* The mapping that a pointer with the value BASE indexes: the one last named
   with that base, as in a[10:n], or else the one that holds it.  */
struct mapping *present_find_base (struct device *device, const void *base);

/* The mapping whose device memory holds ADDRESS.  A mapping enters the index
   for this at the first call that it lives to see.  */
struct mapping *present_find_device (struct device *device,
                                     const void *address);

/* All mappings, by host address and as a list.  */
const struct range_map *present_ranges (struct device *device);
struct mapping *present_list (struct device *device);

/* New device memory for RANGE, aligned as RANGE is, in a new *BLOCK.  */
char *allocate_twin (struct action *action, const char *name,
                     struct range range, struct block **block);

/* Map RANGE, which is absent, with all counts zero: to MEMORY, or if that is
   null to new memory.  */
struct mapping *mapping_create (struct action *action, const char *name,
                                struct range range, void *memory);
void mapping_destroy (struct action *action, struct mapping *mapping);

static inline bool
mapping_is_unused (const struct mapping *mapping)
{
  return !mapping->structured && !mapping->dynamic && !mapping->held;
}

/* Whether a clause that enters or leaves MAPPING now makes its copies.  */
static inline bool
mapping_is_unclaimed (const struct mapping *mapping)
{
  return !mapping->structured && !mapping->dynamic
         && (!mapping->held || mapping->provisional);
}

/* Note that the device's copy is used, perhaps with no data clause in force. */
static inline void
mapping_note_use (struct mapping *mapping)
{
  if (mapping_is_unclaimed (mapping))
    mapping->provisional = false;
}

/* Record that a clause named MAPPING by indexing from BASE.  */
void mapping_set_base (struct device *device, struct mapping *mapping,
                       char *base);

/* What stands for HOST in MAPPING's device memory, for work on the action's
   queue.  HOST may lie outside the mapping.  */
char *mapping_address (struct action *action, struct mapping *mapping,
                       const void *host);

/* The same, for device code that may keep it and use it on any queue.  */
char *mapping_publish (struct action *action, struct mapping *mapping,
                       const void *host);

/* The same, for the user's own code, which may write there at any time.  */
char *mapping_escape (struct action *action, struct mapping *mapping,
                      const void *host);

/* Order the action after queued work that may use MAPPING, which forgives a
   missing wait.  The second lists the busy queues after AFTER that may have
   such work.  Both do nothing on sim, so that the mistake shows there.  */
void mapping_follow_users (struct action *action,
                           const struct mapping *mapping);
struct queue *mapping_next_user (const struct mapping *mapping,
                                 struct queue *after);

/* The same for an asynchronous action, but only between the queue of a bare
   async clause and the numbered ones.  Programs mix the two with no wait.  */
void mapping_follow_default (struct action *action,
                             const struct mapping *mapping);

/* Add to the held count of RANGE.  If it is absent, create it and fill it from
   INITIAL, or with zeros if that is null and ZERO is set.  */
struct mapping *mapping_hold (struct action *action, const char *name,
                              struct range range, const void *initial,
                              bool zero);
void mapping_release (struct action *action, struct mapping *mapping);

/* Stop, since RANGE is absent or partly present.  WHY continues the sentence
   "'NAME' ...", as in "is in a present clause".  */
_Noreturn void fail_absent (const struct action *action, const char *name,
                            struct range range, const char *why,
                            const char *cure);
_Noreturn void fail_partly_present (const struct action *action,
                                    const char *name, struct range range);
_Noreturn void fail_out_of_memory (const struct action *action,
                                   const char *name, size_t bytes);

/* Stop if POINTER, which the host is about to get as a container's, lies in
   the device's heap.  NAME holds the container.  */
void check_container (const struct action *action, const char *name,
                      const char *pointer);

/* For ACCPLUG_COMPARE, record that the host's PART of MAPPING has been copied
   to or from the device, so that later changes to it are known to be the host's
   own.  */
void mapping_note_copy (struct mapping *mapping, struct range part);

/* List the mappings on standard error.  */
void present_print (struct action *action);

/* Note a pointer that a region may fault on, though it might never follow
   it.  */
void note_fault_hint (const struct action *action, const char *name,
                      enum fault_hint why);

/* What the user can do about a fault of the region at SITE.  */
struct phrase fault_advice (const struct device *device,
                            const struct accplug_site *site);

#endif

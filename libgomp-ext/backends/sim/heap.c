/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The simulated GPU's heap, for malloc, new and allocate in device code.

   As on a GPU, the host cannot read it, and free takes nothing else of the
   device's.  Only a running kernel calls these, so they need no lock.  */

#include "backends/sim/sim.h"
#include "common/abi-image.h"
#include "support/message.h"
#include "support/settings.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum
{
  GROWTH = 1 << 16,
  /* Sizes go up in quarters of a power of two, from this.  */
  SMALLEST_BITS = 6,
  CLASSES = 4 * 64
};

struct header
{
  size_t bytes;
  struct header *next; /* Itself while it is in use.  */
};

/* The start of HEAP is cut into blocks, and a little more is open to kernels.
 */
static struct range heap;
static size_t used_bytes, open_bytes;
static struct header *free_blocks[CLASSES];

void
sim_open_heap (bool is_open)
{
  if (open_bytes)
    mprotect (heap.start, open_bytes,
              is_open ? PROT_READ | PROT_WRITE : PROT_NONE);
}

/* The class of a block for BYTES, and in *ROOM its size.  */
static unsigned
class_of (size_t bytes, size_t *room)
{
  size_t last = bytes + sizeof (struct header) - 1;
  last = last < 1 << SMALLEST_BITS ? 1 << SMALLEST_BITS : last;
  unsigned shift = 61 - __builtin_clzl (last);
  *room = ((last >> shift) + 1) << shift;
  return 4 * shift + (last >> shift) % 4;
}

_Noreturn static void
fail_full (size_t bytes)
{
  sim_unguard_host ();
  fatal_error (acc_error_out_of_memory, &sim_running_launch ()->kernel->site,
               "the device's heap has no room for %zu more bytes\n"
               "  set ACCPLUG_HEAP_SIZE to a larger size, such as 8G",
               bytes);
}

void *
accplug_sim_malloc (size_t bytes)
{
  if (!heap.start)
    {
      size_t size = settings.heap_bytes ? settings.heap_bytes
                                        : settings.sim_memory / 16;
      void *pages = mmap (NULL, size + GROWTH, PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      if (pages != MAP_FAILED)
        heap = range_of (pages, size);
    }
  if (!heap.start || bytes >= heap.bytes)
    fail_full (bytes);
  size_t room;
  struct header **list = &free_blocks[class_of (bytes, &room)];
  struct header *block = *list;
  if (block)
    *list = block->next;
  else if (room > heap.bytes - used_bytes)
    fail_full (bytes);
  else
    {
      block = (struct header *)(heap.start + used_bytes);
      used_bytes += room;
      if (used_bytes > open_bytes)
        {
          open_bytes = (used_bytes + GROWTH - 1) & -(size_t)GROWTH;
          sim_open_heap (true);
        }
    }
  *block = (struct header){ bytes, block };
  return memset (block + 1, SIM_POISON, bytes);
}

/* MEMORY's header; null if a library of the host's has allocated it for the
   kernel.  */
static struct header *
header_of (void *memory)
{
  struct header *block = (struct header *)memory - 1;
  if (range_holds (range_of (heap.start, used_bytes),
                   range_of (block, sizeof *block))
      && block->next == block)
    return block;
  if (!range_holds (heap, range_of (memory, 1)))
    {
      sim_share_heap ();
      if (!device_owns (sim_running_device (), memory))
        return NULL;
    }
  sim_unguard_host ();
  fatal_error (
      acc_error_execution, &sim_running_launch ()->kernel->site,
      "device code frees memory that it did not allocate\n"
      "  resize or deallocate the host's data outside the compute construct");
}

void
accplug_sim_free (void *memory)
{
  struct header *block = memory ? header_of (memory) : NULL;
  if (!block)
    {
      if (memory)
        free (memory);
      return;
    }
  size_t room;
  struct header **list = &free_blocks[class_of (block->bytes, &room)];
  memset (memory, SIM_POISON, block->bytes);
  block->next = *list;
  *list = block;
}

void *
accplug_sim_calloc (size_t count, size_t bytes)
{
  size_t total;
  return __builtin_mul_overflow (count, bytes, &total)
             ? NULL
             : memset (accplug_sim_malloc (total), 0, total);
}

void *
accplug_sim_realloc (void *memory, size_t bytes)
{
  struct header *block = memory ? header_of (memory) : NULL;
  if (memory && !block)
    return realloc (memory, bytes);
  void *moved = accplug_sim_malloc (bytes);
  if (block)
    memcpy (moved, memory, block->bytes < bytes ? block->bytes : bytes);
  accplug_sim_free (memory);
  return moved;
}

/* Find the blocks of glibc's malloc, by reading its headers.  */

#include "support/heap.h"
#include "support/checked.h"
#include "support/host-memory.h"

#include <stdlib.h>

/* What precedes each block of glibc's malloc.  */
struct chunk_header
{
  size_t previous_bytes, bytes_and_flags;
};

/* What starts each of the further heaps, which serve other threads.  */
struct heap_header
{
  uintptr_t arena;
  void *previous;
  size_t bytes, usable_bytes;
};

enum
{
  PAGE_BYTES = 4096,
  HEAP_ALIGNMENT = 64 << 20,
  /* The headers of a heap and of its arena take less than this.  */
  LONGEST_PREAMBLE = 4096,
  CHUNK_FLAGS = 7,
  CHUNK_IS_MAPPED = 2,
  SMALLEST_CHUNK = 32
};

/* Follow HEAP's chunks from end to end, and store in BLOCKS the first
   ROOM that meet WANTED.  Return how many do.  Arriving at the end, or at the
   marks that close a full heap, proves both that this malloc is glibc's, and
   that no other thread led the walk astray; else the result is 0.  */
__attribute__ ((no_sanitize ("address", "thread"))) static size_t
walk_heap (struct range heap, struct range wanted, struct range *blocks,
           size_t room)
{
  size_t count = 0;
  for (char *chunk = heap.start; range_end (heap) - chunk > SMALLEST_CHUNK;)
    {
      size_t bytes = ((struct chunk_header *)chunk)->bytes_and_flags
                     & ~(size_t)CHUNK_FLAGS;
      if (bytes < SMALLEST_CHUNK || bytes % sizeof (struct chunk_header)
          || !range_holds (heap, range_of (chunk, bytes)))
        return 0;
      /* A block also owns the first word of the next header.  */
      struct range block = range_of (chunk + sizeof (struct chunk_header),
                                     bytes - sizeof (size_t));
      chunk += bytes;
      if (range_meets (block, wanted) && chunk != range_end (heap)
          && count++ < room)
        blocks[count - 1] = block;
    }
  return count;
}

/* The heap that holds ADDRESS; empty if there is none.  */
static struct range
heap_around (const char *address)
{
  struct range byte = range_of (address, 1);
  if (range_holds (host_heap (), byte))
    return host_heap ();
  char *start = (char *)((uintptr_t)address & -(uintptr_t)HEAP_ALIGNMENT);
  struct heap_header header;
  if (host_is_ordinary (byte)
      || !host_read (&header, range_of (start, sizeof header))
      || header.arena % HEAP_ALIGNMENT > LONGEST_PREAMBLE
      || header.bytes > header.usable_bytes
      || header.usable_bytes > HEAP_ALIGNMENT)
    return (struct range){ 0 };
  struct range heap = range_of (start, header.bytes);
  return range_holds (heap, byte)
                 && host_readable_part (heap, address).bytes == heap.bytes
             ? heap
             : (struct range){ 0 };
}

/* Like walk_heap, for the heap that holds the start of WANTED.  The length of a
   further heap's preamble depends on the version of glibc, so each is tried. */
static size_t
heap_blocks (struct range wanted, struct range *blocks, size_t room)
{
  for (int attempt = 0; attempt < 3; attempt++)
    {
      struct range heap = heap_around (wanted.start);
      size_t most = heap.start == host_heap ().start ? 0 : LONGEST_PREAMBLE;
      for (size_t skip = 0; skip <= most && skip < heap.bytes;
           skip += sizeof (struct chunk_header))
        {
          size_t count
              = walk_heap (range_of (heap.start + skip, heap.bytes - skip),
                           wanted, blocks, room);
          if (count)
            return count;
        }
    }
  return 0;
}

/* A large block has pages of its own, and its header starts the first.  Give
   the block that starts in PAGE, if that seems to be such a page.  */
static struct range
mapped_block (char *page)
{
  struct chunk_header header;
  if (!host_read (&header, range_of (page, sizeof header))
      || header.previous_bytes
      || header.bytes_and_flags % PAGE_BYTES != CHUNK_IS_MAPPED)
    return (struct range){ 0 };
  return range_between (page + sizeof header,
                        page + (header.bytes_and_flags - CHUNK_IS_MAPPED));
}

bool
host_has_own_pages (struct range range)
{
  if (range_holds (host_enclosure (range.start, NULL), range))
    return !host_is_constant (range);
  return (uintptr_t)range.start % PAGE_BYTES == sizeof (struct chunk_header)
         && range_holds (
             mapped_block (range.start - sizeof (struct chunk_header)), range);
}

static struct range
mapped_allocation (const char *address)
{
  struct range run = host_readable_part (range_of (NULL, INTPTR_MAX), address);
  if (!range_holds (run, range_of (address, 1)))
    return (struct range){ 0 };
  for (char *page = (char *)((uintptr_t)address & -(uintptr_t)PAGE_BYTES);
       page >= run.start; page -= PAGE_BYTES)
    {
      struct range block = mapped_block (page);
      if (!block.bytes || !range_holds (run, block))
        continue;
      if (range_holds (block, range_of (address, 1)))
        return block;
      break;
    }
  return (struct range){ 0 };
}

struct range
host_allocation (const char *address)
{
  struct range byte = range_of (address, 1);
  if (!heap_around (address).bytes)
    return host_is_ordinary (byte) ? (struct range){ 0 }
                                   : mapped_allocation (address);
  struct range found;
  return heap_blocks (byte, &found, 1) ? found : (struct range){ 0 };
}

struct range
heap_index_find (struct heap_index *index, const char *address)
{
  struct range byte = range_of (address, 1);
  if (range_holds (index->last, byte))
    return index->last;
  if (!range_holds (index->extent, byte))
    {
      struct range heap = heap_around (address);
      if (!heap.bytes)
        return index->last = host_allocation (address);
      index->extent = heap;
      /* The list itself, and other threads, may add a few.  */
      size_t room = heap_blocks (index->extent, NULL, 0) + 64;
      index->blocks
          = checked_realloc (index->blocks, room * sizeof *index->blocks);
      size_t count = heap_blocks (index->extent, index->blocks, room);
      index->count = count < room ? count : room;
    }
  const struct range *found = bsearch (&byte, index->blocks, index->count,
                                       sizeof byte, range_compare);
  return index->last = found ? *found : (struct range){ 0 };
}

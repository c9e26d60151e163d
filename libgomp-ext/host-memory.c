/* The layout of the host's address space: stack, static data and heap.  */

#include "host-memory.h"
#include "message.h"

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define MAX_SEGMENTS 8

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
  HEAP_ALIGNMENT = 64 << 20,
  /* The headers of a heap and of its arena take less than this.  */
  LONGEST_PREAMBLE = 4096,
  CHUNK_FLAGS = 7,
  CHUNK_IS_MAPPED = 2,
  SMALLEST_CHUNK = 32
};

static struct
{
  struct range range;
  bool writable;
} segments[MAX_SEGMENTS];
static unsigned segment_count;
static char *heap_start;
static size_t page_bytes;

static int
note_segments (struct dl_phdr_info *program, size_t bytes, void *unused)
{
  (void)bytes;
  (void)unused;
  for (unsigned index = 0; index < program->dlpi_phnum; index++)
    {
      const ElfW (Phdr) *header = &program->dlpi_phdr[index];
      if (header->p_type != PT_LOAD || !(header->p_flags & PF_R)
          || segment_count == MAX_SEGMENTS)
        continue;
      segments[segment_count].range = range_of (
          (char *)(program->dlpi_addr + header->p_vaddr), header->p_memsz);
      segments[segment_count++].writable = header->p_flags & PF_W;
    }
  return 1; /* The program itself comes first, and is never unloaded.  */
}

/* A reader of the kernel's list of this process's memory.  */
struct areas
{
  FILE *file;
  char *line;
  size_t capacity;
};

static struct areas
areas_open (void)
{
  return (struct areas){ .file = fopen ("/proc/self/maps", "re") };
}

static bool
areas_next_readable (struct areas *areas, struct range *area)
{
  while (areas->file
         && getline (&areas->line, &areas->capacity, areas->file) > 0)
    {
      char *rest;
      char *start = (char *)strtoul (areas->line, &rest, 16);
      char *end = (char *)strtoul (rest + 1, &rest, 16);
      if (rest[1] == 'r' && !strstr (rest, "[vvar")
          && !strstr (rest, "/nvidia"))
        {
          *area = range_between (start, end);
          return true;
        }
    }
  return false;
}

static void
areas_close (struct areas *areas)
{
  free (areas->line);
  if (areas->file)
    fclose (areas->file);
}

__attribute__ ((constructor (150))) static void
survey_memory (void)
{
  page_bytes = sysconf (_SC_PAGESIZE);
  dl_iterate_phdr (note_segments, NULL);
  struct areas areas = areas_open ();
  struct range area;
  while (!heap_start && areas_next_readable (&areas, &area))
    if (strstr (areas.line, " [heap]"))
      heap_start = area.start;
  areas_close (&areas);
}

struct range
host_heap (void)
{
  return range_between (heap_start, heap_start ? sbrk (0) : NULL);
}

/* The calling thread's stack from FLOOR up; empty if FLOOR lies elsewhere.  */
static struct range
stack_above (char *floor)
{
  static _Thread_local struct range stack;
  pthread_attr_t attributes;
  if (!stack.bytes && pthread_getattr_np (pthread_self (), &attributes) == 0)
    {
      pthread_attr_getstack (&attributes, (void **)&stack.start, &stack.bytes);
      pthread_attr_destroy (&attributes);
    }
  return range_between (floor, range_holds (stack, range_of (floor, 1))
                                   ? range_end (stack)
                                   : NULL);
}

static int
segment_of (struct range range)
{
  for (unsigned index = 0; index < segment_count; index++)
    if (range_holds (segments[index].range, range))
      return (int)index;
  return -1;
}

bool
host_is_ordinary (struct range range)
{
  return range_holds (stack_above (__builtin_frame_address (0)), range)
         || segment_of (range) >= 0 || range_holds (host_heap (), range);
}

bool
host_is_constant (struct range range)
{
  int segment = segment_of (range);
  return segment >= 0 && !segments[segment].writable;
}

bool
host_read (void *value, struct range from)
{
  if ((uintptr_t)from.start < page_bytes)
    return false;
  if (host_is_ordinary (from))
    {
      memcpy (value, from.start, from.bytes);
      return true;
    }
  struct iovec local = { value, from.bytes };
  struct iovec remote = { from.start, from.bytes };
  ssize_t bytes = process_vm_readv (getpid (), &local, 1, &remote, 1, 0);
  if (bytes >= 0 || errno == EFAULT)
    return bytes == (ssize_t)from.bytes;
  /* Some containers forbid that call, which must not pass for a bad address. */
  return host_readable_part (from, from.start).bytes == from.bytes
         && memcpy (value, from.start, from.bytes);
}

struct range
host_readable_part (struct range range, const char *anchor)
{
  if (host_is_ordinary (range))
    return range;
  struct range best = { 0 };
  struct range run = { 0 };
  struct range area;
  struct areas areas = areas_open ();
  for (bool more = true; more;)
    {
      more = areas_next_readable (&areas, &area);
      if (more && area.start == range_end (run))
        {
          run.bytes += area.bytes;
          continue;
        }
      struct range part = range_intersection (run, range);
      if (part.bytes && range_holds (run, range_of (anchor, 1)))
        {
          best = part;
          break;
        }
      if (part.bytes > best.bytes)
        best = part;
      run = area;
    }
  areas_close (&areas);
  return best;
}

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
      size_t most = heap.start == heap_start ? 0 : LONGEST_PREAMBLE;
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
      || header.bytes_and_flags % page_bytes != CHUNK_IS_MAPPED)
    return (struct range){ 0 };
  return range_between (page + sizeof header,
                        page + (header.bytes_and_flags - CHUNK_IS_MAPPED));
}

bool
host_has_own_pages (struct range range)
{
  int segment = segment_of (range);
  if (segment >= 0)
    return segments[segment].writable;
  return (uintptr_t)range.start % page_bytes == sizeof (struct chunk_header)
         && range_holds (
             mapped_block (range.start - sizeof (struct chunk_header)), range);
}

static struct range
mapped_allocation (const char *address)
{
  struct range run = host_readable_part (range_of (NULL, INTPTR_MAX), address);
  if (!range_holds (run, range_of (address, 1)))
    return (struct range){ 0 };
  for (char *page = (char *)((uintptr_t)address & -page_bytes);
       page >= run.start; page -= page_bytes)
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

struct range
host_enclosure (const char *address, char *floor)
{
  struct range byte = range_of (address, 1);
  struct range stack = stack_above (floor);
  if (range_holds (stack, byte))
    return stack;
  int segment = segment_of (byte);
  return segment >= 0 ? segments[segment].range : (struct range){ 0 };
}

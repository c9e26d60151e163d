/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The layout of the host's address space: stack, static data and heap.  */

#include "support/host-memory.h"
#include "support/checked.h"
#include "support/copy-threads.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#define MAX_SEGMENTS 8
/* Beyond this many pages, the list of all memory is quicker to read.  */
#define MOST_PROBES 256

static struct
{
  struct range range;
  bool writable;
} segments[MAX_SEGMENTS];
static unsigned segment_count;
static char *heap_start;
static size_t page_bytes;
static bool is_sanitized;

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
  uint32_t rights; /* The letters of the last area, such as "rw-p".  */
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
          && !strstr (rest, " /dev/nvidia"))
        {
          *area = range_between (start, end);
          memcpy (&areas->rights, rest + 1, sizeof areas->rights);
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
  is_sanitized = dlsym (RTLD_DEFAULT, "__asan_init");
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
host_is_sanitized (void)
{
  return is_sanitized;
}

/* The largest run of readable pages in RANGE, or the one that holds ANCHOR.  */
static struct range
find_run (struct range range, const char *anchor)
{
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

/* Have the kernel copy COUNT pieces, and return how many bytes it could; or -1
   in a container that forbids this, which must not pass for a bad address.  */
static ssize_t
read_by_kernel (void *to, size_t bytes, const struct iovec *pieces,
                size_t count)
{
  ssize_t done = process_vm_readv (getpid (), &(struct iovec){ to, bytes }, 1,
                                   pieces, count, 0);
  return done < 0 && errno == EFAULT ? 0 : done;
}

/* Copy as much of the start of FROM as can be read, and return how much.  */
static size_t
read_prefix (char *to, struct range from)
{
  if (!is_sanitized && host_is_ordinary (from))
    {
      memcpy (to, from.start, from.bytes);
      return from.bytes;
    }
  ssize_t done = read_by_kernel (to, from.bytes,
                                 &(struct iovec){ from.start, from.bytes }, 1);
  if (done >= 0)
    return done;
  struct range run = find_run (from, from.start);
  size_t bytes = run.start == from.start ? run.bytes : 0;
  for (size_t index = 0; index < bytes; index++)
    to[index] = ((const volatile char *)from.start)[index];
  return bytes;
}

bool
host_read (void *value, struct range from)
{
  return (uintptr_t)from.start >= LOWEST_ADDRESS
         && (uintptr_t)from.start < ADDRESS_LIMIT
         && read_prefix (value, from) == from.bytes;
}

struct snapshot_job
{
  char *to, *from;
};

static void
snapshot_piece (void *context, size_t offset, size_t bytes)
{
  const struct snapshot_job *job = context;
  for (size_t end = offset + bytes; offset < end;)
    {
      char *from = job->from + offset;
      size_t done
          = read_prefix (job->to + offset, range_of (from, end - offset));
      offset += done ? done : page_bytes - (uintptr_t)from % page_bytes;
    }
}

void
host_snapshot (char *to, struct range from)
{
  run_in_parallel (snapshot_piece, &(struct snapshot_job){ to, from.start },
                   from.bytes);
}

bool
host_can_read (struct range range)
{
  if (host_is_ordinary (range))
    return true;
  struct iovec probes[MOST_PROBES];
  char bytes[MOST_PROBES];
  size_t count = 0;
  for (char *place = range.start; range.bytes < (MOST_PROBES - 1) * page_bytes
                                  && place < range_end (range);
       place += page_bytes - (uintptr_t)place % page_bytes)
    probes[count++] = (struct iovec){ place, 1 };
  ssize_t done = count ? read_by_kernel (bytes, count, probes, count) : -1;
  return done >= 0 ? (size_t)done == count
                   : find_run (range, range.start).bytes == range.bytes;
}

bool
host_is_reserved (const void *address)
{
  unsigned char is_resident;
  return !host_can_read (range_of (address, 1))
         && mincore ((void *)((uintptr_t)address & -page_bytes), 1,
                     &is_resident)
                == 0;
}

struct range
host_readable_part (struct range range, const char *anchor)
{
  return host_can_read (range) ? range : find_run (range, anchor);
}

struct host_layout
{
  size_t count;
  struct range runs[]; /* In order.  */
};

static struct host_layout *
read_layout (void)
{
  struct range *runs = NULL, area;
  size_t count = 0;
  struct areas areas = areas_open ();
  for (uint32_t rights = 0; areas_next_readable (&areas, &area);
       rights = areas.rights)
    if (count && area.start == range_end (runs[count - 1])
        && areas.rights == rights)
      runs[count - 1].bytes += area.bytes;
    else
      ARRAY_PUSH (runs, count, area);
  areas_close (&areas);
  struct host_layout *layout
      = checked_malloc (sizeof *layout + count * sizeof *runs);
  for (layout->count = 0; layout->count < count; layout->count++)
    layout->runs[layout->count] = runs[layout->count];
  free (runs);
  return layout;
}

struct host_stretch
host_stretch (struct host_layout **layout, const char *address)
{
  if (!*layout)
    *layout = read_layout ();
  struct range gap = range_of (NULL, ADDRESS_LIMIT);
  const struct range *run = (*layout)->runs, *end = run + (*layout)->count;
  for (; run < end && run->start <= address; run++)
    if (address < range_end (*run))
      return (struct host_stretch){ *run, false };
    else
      gap = range_between (range_end (*run), range_end (gap));
  if (run < end && run->start < range_end (gap))
    gap = range_between (gap.start, run->start);
  return (struct host_stretch){ gap, true };
}

struct range
host_stack_or_segment (const char *address, char *floor)
{
  struct range byte = range_of (address, 1);
  struct range stack = stack_above (floor);
  if (range_holds (stack, byte))
    return stack;
  int segment = segment_of (byte);
  return segment >= 0 ? segments[segment].range : (struct range){ 0 };
}

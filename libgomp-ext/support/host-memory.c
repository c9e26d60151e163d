/* The layout of the host's address space: stack, static data and heap.  */

#include "support/host-memory.h"

#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define MAX_SEGMENTS 8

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

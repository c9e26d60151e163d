/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Know the table of a class or type by what its compiler's ABI puts in it.  */

#include "support/class-tables.h"
#include "common/abi-classes.h"
#include "support/checked.h"
#include "support/host-memory.h"

#include <link.h>
#include <pthread.h>
#include <string.h>

/* Those of the files that were loaded at the first question.  */
static struct range_map constants, listed_tables;

static void
add_range (struct range_map *map, struct range range)
{
  if (range.bytes && !range_map_any (map, range))
    range_map_insert (
        map, memcpy (checked_malloc (sizeof range), &range, sizeof range));
}

static size_t
padded (size_t bytes)
{
  return (bytes + 7) / 8 * 8;
}

/* NOTES is a segment of them, with an alignment of 8.  */
static void
read_notes (struct range notes)
{
  const struct accplug_table_note *note;
  for (const char *next = notes.start; next + sizeof *note <= range_end (notes);
       next += padded (sizeof (ElfW (Nhdr)) + note->name_bytes)
               + padded (note->content_bytes))
    {
      note = (const struct accplug_table_note *)next;
      if (note->type != ACCPLUG_TABLE_NOTE_TYPE
          || strncmp (note->name, ACCPLUG_TABLE_NOTE_NAME, sizeof note->name)
                 != 0)
        continue;
      const uint64_t *words = (const uint64_t *)(next + note->distance);
      for (uint64_t index = 0; index < note->count; index++, words += 2)
        add_range (&listed_tables, range_of ((char *)words[0], words[1]));
    }
}

static int
note_constants (struct dl_phdr_info *file, size_t bytes, void *unused)
{
  (void)bytes;
  (void)unused;
  for (const ElfW (Phdr) *header = file->dlpi_phdr;
       header < file->dlpi_phdr + file->dlpi_phnum; header++)
    {
      struct range range = range_of (
          (char *)(file->dlpi_addr + header->p_vaddr), header->p_memsz);
      if (header->p_type == PT_GNU_RELRO
          || (header->p_type == PT_LOAD && !(header->p_flags & PF_W)))
        add_range (&constants, range);
      else if (header->p_type == PT_NOTE && header->p_align == 8)
        read_notes (range);
    }
  return 0;
}

static void
find_constants (void)
{
  dl_iterate_phdr (note_constants, NULL);
}

/* The constant pointer INDEX words from PLACE, or null.  */
static const char *
word_at (const char *place, int index)
{
  const char *value = NULL;
  struct range word = range_of (
      (char *)((uintptr_t)place + index * sizeof value), sizeof value);
  if ((uintptr_t)place % sizeof value == 0 && range_map_any (&constants, word))
    host_read ((void *)&value, word);
  return value;
}

/* Before the functions stands the address of a type_info, which is an object of
   one of the ABI's own classes; or zero, if a note lists the table.  */
bool
is_class_table (const char *pointer)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, find_constants);
  static const char abi[] = "N10__cxxabiv1";
  char name[sizeof abi - 1];
  const char *info = word_at (pointer, -1);
  if (!info)
    return pointer && range_map_any (&listed_tables, range_of (pointer - 1, 1));
  const char *kind = word_at (word_at (info, 0), -1);
  return kind && host_read (name, range_of (word_at (kind, 1), sizeof name))
         && memcmp (name, abi, sizeof name) == 0;
}

/* A polymorphic ARRAY may give only the size of its declared type.  The address
   of its table follows it, and the second word there is the true size.  */
static bool
is_polymorphic (const struct descriptor *array)
{
  const char *table;
  ptrdiff_t bytes;
  return host_read ((void *)&table,
                    range_of (&array->dimensions[array->rank], sizeof table))
         && table
         && host_read (&bytes, range_of (table + sizeof table, sizeof bytes))
         && bytes == array->span;
}

void
descriptor_extent (const struct descriptor *array, ptrdiff_t *low,
                   ptrdiff_t *high)
{
  ptrdiff_t bytes = (ptrdiff_t)array->element_bytes;
  bool is_longer
      = array->span > bytes && array->rank > 0 && is_polymorphic (array);
  descriptor_bounds (array, array->span ? array->span : bytes,
                     is_longer ? array->span : bytes, low, high);
}

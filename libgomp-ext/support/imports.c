/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read and change the slots that the loader fills, as ELF describes them.  */

#include "support/imports.h"
#include "support/range-map.h"
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct request
{
  const char *prefix;
  void *(*choose) (const struct import *);
};

/* FILE's segment of TYPE that holds ADDRESS, or any if that is null.  */
static struct range
find_segment (const struct dl_phdr_info *file, unsigned type,
              const void *address)
{
  for (unsigned index = 0; index < file->dlpi_phnum; index++)
    {
      const ElfW (Phdr) *header = &file->dlpi_phdr[index];
      struct range segment = range_of (
          (char *)(file->dlpi_addr + header->p_vaddr), header->p_memsz);
      if (header->p_type == type
          && (!address || range_holds (segment, range_of (address, 1))))
        return segment;
    }
  return (struct range){ 0 };
}

static uintptr_t
dynamic_value (const struct dl_phdr_info *file, long tag)
{
  const ElfW (Dyn) *entry = (void *)find_segment (file, PT_DYNAMIC, NULL).start;
  for (; entry && entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == tag)
      return entry->d_un.d_val;
  return 0;
}

/* The loader has made most of these absolute.  */
static const void *
dynamic_address (const struct dl_phdr_info *file, long tag)
{
  uintptr_t value = dynamic_value (file, tag);
  return (void *)(value && value < file->dlpi_addr ? value + file->dlpi_addr
                                                   : value);
}

static void
set_slot (const struct dl_phdr_info *file, void **slot, void *target)
{
  uintptr_t page = getpagesize ();
  char *start = (char *)((uintptr_t)slot & -page);
  /* The loader seals no page that reaches past the end of that segment.  */
  bool is_sealed = find_segment (file, PT_GNU_RELRO, start + page - 1).bytes;
  if (is_sealed && mprotect (start, page, PROT_READ | PROT_WRITE) != 0)
    return;
  *slot = target;
  if (is_sealed)
    mprotect (start, page, PROT_READ);
}

/* Whether some call in FILE's TABLE is still unbound.  */
static bool
is_bound_lazily (const struct dl_phdr_info *file, const ElfW (Rela) * table)
{
  const ElfW (Sym) *symbols = dynamic_address (file, DT_SYMTAB);
  size_t count = table == dynamic_address (file, DT_JMPREL)
                     ? dynamic_value (file, DT_PLTRELSZ) / sizeof *table
                     : 0;
  for (size_t index = 0; index < count; index++)
    {
      const ElfW (Sym) *symbol = &symbols[ELF64_R_SYM (table[index].r_info)];
      void *target = *(void **)(file->dlpi_addr + table[index].r_offset);
      if (symbol->st_name && symbol->st_shndx == SHN_UNDEF && target
          && find_segment (file, PT_LOAD, target).bytes)
        return true;
    }
  return false;
}

static void
visit_table (const struct dl_phdr_info *file, const struct request *request,
             const ElfW (Rela) * table, size_t first, size_t bytes)
{
  const ElfW (Sym) *symbols = dynamic_address (file, DT_SYMTAB);
  const char *names = dynamic_address (file, DT_STRTAB);
  bool is_own = find_segment (file, PT_LOAD, imports_redirect).bytes;
  bool is_lazy = table && is_bound_lazily (file, table);
  for (size_t index = first; table && index < bytes / sizeof *table; index++)
    {
      const ElfW (Sym) *symbol = &symbols[ELF64_R_SYM (table[index].r_info)];
      const char *name = names + symbol->st_name;
      if (!symbol->st_name || symbol->st_shndx != SHN_UNDEF
          || table[index].r_addend
          || strncmp (name, request->prefix, strlen (request->prefix)) != 0)
        continue;
      void **slot = (void **)(file->dlpi_addr + table[index].r_offset);
      void *target = request->choose (
          &(struct import){ file->dlpi_name, name, *slot, is_own, is_lazy });
      if (target)
        set_slot (file, slot, target);
    }
}

static int
visit_file (struct dl_phdr_info *file, size_t bytes, void *context)
{
  (void)bytes;
  const struct request *request = context;
  visit_table (file, request, dynamic_address (file, DT_JMPREL), 0,
               dynamic_value (file, DT_PLTRELSZ));
  /* Those that name no symbol come first.  */
  visit_table (file, request, dynamic_address (file, DT_RELA),
               dynamic_value (file, DT_RELACOUNT),
               dynamic_value (file, DT_RELASZ));
  return 0;
}

void
imports_redirect (const char *prefix, void *(*choose) (const struct import *))
{
  dl_iterate_phdr (visit_file, &(struct request){ prefix, choose });
}

static int
read_count (struct dl_phdr_info *file, size_t bytes, void *count)
{
  (void)bytes;
  *(unsigned long long *)count = file->dlpi_adds;
  return 1;
}

unsigned long long
imports_files_loaded (void)
{
  unsigned long long count = 0;
  dl_iterate_phdr (read_count, &count);
  return count;
}

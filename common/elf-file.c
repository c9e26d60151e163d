/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read the sections of an ELF file.  */

#include "common/elf-file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *
bytes_at (const struct elf_file *file, size_t offset, size_t size)
{
  return offset <= file->size && size <= file->size - offset
             ? file->bytes + offset
             : NULL;
}

static bool
find_sections (struct elf_file *file)
{
  const Elf64_Ehdr *header
      = (const Elf64_Ehdr *)bytes_at (file, 0, sizeof *header);
  if (!header || memcmp (header->e_ident, ELFMAG, SELFMAG) != 0
      || header->e_ident[EI_CLASS] != ELFCLASS64
      || header->e_shstrndx >= header->e_shnum)
    return false;
  file->section_count = header->e_shnum;
  file->sections = (const Elf64_Shdr *)bytes_at (
      file, header->e_shoff, file->section_count * sizeof *file->sections);
  return file->sections;
}

bool
elf_open (const char *path, struct elf_file *file)
{
  int handle = open (path, O_RDONLY | O_CLOEXEC);
  if (handle < 0)
    return false;
  struct stat status;
  size_t size = fstat (handle, &status) == 0 ? (size_t)status.st_size : 0;
  void *bytes = mmap (NULL, size, PROT_READ, MAP_PRIVATE, handle, 0);
  close (handle);
  *file = (struct elf_file){ .bytes = bytes, .size = size };
  if (bytes != MAP_FAILED && find_sections (file))
    return true;
  if (bytes != MAP_FAILED)
    elf_close (file);
  errno = ENOEXEC;
  return false;
}

void
elf_close (struct elf_file *file)
{
  munmap ((void *)file->bytes, file->size);
}

const char *
elf_contents (const struct elf_file *file, const Elf64_Shdr *section)
{
  return section && section->sh_type != SHT_NOBITS
             ? bytes_at (file, section->sh_offset, section->sh_size)
             : NULL;
}

const Elf64_Shdr *
elf_section (const struct elf_file *file, const char *name)
{
  const Elf64_Shdr *table
      = &file->sections[((const Elf64_Ehdr *)file->bytes)->e_shstrndx];
  const char *names = elf_contents (file, table);
  size_t size = strlen (name) + 1;
  for (size_t index = 0; names && index < file->section_count; index++)
    {
      size_t offset = file->sections[index].sh_name;
      if (offset + size <= table->sh_size
          && memcmp (names + offset, name, size) == 0)
        return &file->sections[index];
    }
  return NULL;
}

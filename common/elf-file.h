/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read the sections of a 64-bit ELF file, which may be damaged.  */

#ifndef ACCPLUG_COMMON_ELF_FILE_H
#define ACCPLUG_COMMON_ELF_FILE_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>

struct elf_file
{
  const char *bytes;
  size_t size;
  const Elf64_Shdr *sections;
  size_t section_count;
};

/* Return false, with errno set, if PATH is no such file.  */
bool elf_open (const char *path, struct elf_file *file);
void elf_close (struct elf_file *file);

/* The section NAME, or null.  */
const Elf64_Shdr *elf_section (const struct elf_file *file, const char *name);

/* All of SECTION's bytes, or null if the file does not have them.  */
const char *elf_contents (const struct elf_file *file,
                          const Elf64_Shdr *section);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rebuild a linked file's images in memory, as its loader would.

   In: a program or a shared library.  Out: the structures of abi-image.h, with
   pointers of this process, which last until it ends.  */

#include "driver/assembler/images.h"
#include "common/allocation.h"

#include <stdlib.h>
#include <string.h>

/* The value of a pointer into another file.  */
#define ELSEWHERE UINT64_MAX

/* What the loader stores at an address, or the image that lies there.  */
struct entry
{
  uint64_t address;
  union
  {
    uint64_t value;
    struct accplug_image *image;
  };
};

struct reader
{
  const struct elf_file *file;
  struct entry *relocations, *images;
  size_t relocation_count, image_count;
};

static int
compare_entries (const void *left, const void *right)
{
  const struct entry *one = left, *other = right;
  return (one->address > other->address) - (one->address < other->address);
}

/* What RELOCATION, one of those in SECTION, stores.  */
static uint64_t
value_of (const struct elf_file *file, const Elf64_Shdr *section,
          const Elf64_Rela *relocation)
{
  size_t number = ELF64_R_SYM (relocation->r_info);
  if (!number)
    return relocation->r_addend;
  if (section->sh_link >= file->section_count)
    return ELSEWHERE;
  const Elf64_Shdr *table = &file->sections[section->sh_link];
  const Elf64_Sym *symbols = (const Elf64_Sym *)elf_contents (file, table);
  if (!symbols || number >= table->sh_size / sizeof *symbols)
    return ELSEWHERE;
  if (symbols[number].st_shndx != SHN_UNDEF)
    return symbols[number].st_value + relocation->r_addend;
  return ELF64_ST_BIND (symbols[number].st_info) == STB_WEAK ? 0 : ELSEWHERE;
}

static void
read_relocations (struct reader *reader)
{
  const struct elf_file *file = reader->file;
  for (const Elf64_Shdr *section = file->sections;
       section < file->sections + file->section_count; section++)
    {
      const Elf64_Rela *all = (const Elf64_Rela *)elf_contents (file, section);
      if (!all || section->sh_type != SHT_RELA
          || !(section->sh_flags & SHF_ALLOC))
        continue;
      for (size_t index = 0; index < section->sh_size / sizeof *all; index++)
        ARRAY_PUSH (
            reader->relocations, reader->relocation_count,
            ((struct entry){ all[index].r_offset,
                             { value_of (file, section, &all[index]) } }));
    }
  if (reader->relocations)
    qsort (reader->relocations, reader->relocation_count, sizeof (struct entry),
           compare_entries);
}

/* The file's bytes from ADDRESS on, and in *COUNT how many there are.  */
static const char *
bytes_from (const struct elf_file *file, uint64_t address, size_t *count)
{
  for (const Elf64_Shdr *section = file->sections;
       section < file->sections + file->section_count; section++)
    if ((section->sh_flags & SHF_ALLOC) && elf_contents (file, section)
        && address - section->sh_addr < section->sh_size)
      {
        *count = section->sh_size - (address - section->sh_addr);
        return elf_contents (file, section) + (address - section->sh_addr);
      }
  *count = 0;
  return NULL;
}

static uint64_t
read_word (const struct reader *reader, uint64_t base, size_t offset)
{
  if (base == ELSEWHERE)
    return ELSEWHERE;
  struct entry key = { .address = base + offset };
  const struct entry *found
      = reader->relocations
            ? bsearch (&key, reader->relocations, reader->relocation_count,
                       sizeof key, compare_entries)
            : NULL;
  size_t count;
  const char *bytes = bytes_from (reader->file, key.address, &count);
  uint64_t word = ELSEWHERE;
  if (count >= sizeof word)
    memcpy (&word, bytes, sizeof word);
  return found && bytes ? found->value : word;
}

#define READ(ADDRESS, TYPE, MEMBER)                                            \
  read_word (reader, ADDRESS, offsetof (struct TYPE, MEMBER))

static const char *
read_text (const struct reader *reader, uint64_t address)
{
  size_t count;
  const char *text = bytes_from (reader->file, address, &count);
  return text && memchr (text, 0, count) ? text : NULL;
}

static struct accplug_image *read_image (struct reader *reader,
                                         uint64_t address);

/* A family of virtual functions has no image until the program runs.  */
static const struct accplug_routine *
read_routine (struct reader *reader, uint64_t address)
{
  if (!address)
    return NULL;
  struct accplug_routine *routine = memory_allocate (sizeof *routine);
  uint64_t image = READ (address, accplug_routine, image);
  routine->version = READ (address, accplug_routine, version);
  routine->image = read_image (reader, image ? image : ELSEWHERE);
  return routine;
}

static struct accplug_image *
read_image (struct reader *reader, uint64_t address)
{
  for (size_t index = 0; index < reader->image_count; index++)
    if (reader->images[index].address == address)
      return reader->images[index].image;
  struct accplug_image *image
      = memory_allocate (sizeof (struct accplug_kernels_image));
  ARRAY_PUSH (reader->images, reader->image_count,
              ((struct entry){ address, { .image = image } }));
  uint64_t count = READ (address, accplug_image, import_count);
  if (count >= ACCPLUG_IMAGE_LIMIT)
    return image;
  const struct accplug_routine **imports
      = memory_allocate ((count + 1) * sizeof (void *));
  *image = (struct accplug_image){
    .version = READ (address, accplug_image, version),
    .file = read_text (reader, READ (address, accplug_image, file)),
    .text = read_text (reader, READ (address, accplug_image, text)),
    .import_count = count,
    .imports = imports
  };
  uint64_t list = READ (address, accplug_image, imports);
  for (size_t index = 0; index < count; index++)
    imports[index] = read_routine (
        reader, read_word (reader, list, index * sizeof (uint64_t)));
  return image;
}

static const struct accplug_kernels_image *
read_kernels (struct reader *reader, uint64_t address)
{
  struct accplug_kernels_image *kernels
      = (struct accplug_kernels_image *)read_image (reader, address);
  uint64_t count = READ (address, accplug_kernels_image, machine_code_count);
  uint64_t list = READ (address, accplug_kernels_image, machine_codes);
  struct accplug_machine_code *codes = NULL;
  size_t done = 0;
  for (uint64_t capability;
       done < count
       && (capability = read_word (reader, list, done * sizeof *codes))
              != ELSEWHERE;)
    ARRAY_PUSH (codes, done,
                ((struct accplug_machine_code){ capability, NULL }));
  kernels->machine_code_count = done;
  kernels->machine_codes = codes;
  return kernels;
}

void
visit_images (const struct elf_file *file,
              void (*visit) (const struct accplug_kernels_image *, void *),
              void *data)
{
  struct reader reader = { .file = file };
  const Elf64_Shdr *list = elf_section (file, ACCPLUG_IMAGE_SECTION);
  if (!elf_contents (file, list))
    return;
  read_relocations (&reader);
  for (size_t offset = 0; offset < list->sh_size; offset += sizeof (uint64_t))
    {
      uint64_t address = read_word (&reader, list->sh_addr, offset);
      if (address && read_word (&reader, address, 0) == ACCPLUG_FORMAT_VERSION)
        visit (read_kernels (&reader, address), data);
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read machine code from the file that an image was loaded from; see
   abi-linked-code.h.  */

#include "backends/cuda/linked-code.h"
#include "common/abi-linked-code.h"
#include "common/elf-file.h"
#include "support/checked.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

static char *
find_record (const char *next, size_t left, uint64_t digest, int capability)
{
  struct accplug_linked_code record;
  while (left > sizeof record)
    {
      memcpy (&record, next, sizeof record);
      next += sizeof record, left -= sizeof record;
      if (record.bytes > left)
        break;
      if (record.digest == digest && record.capability == (uint64_t)capability)
        return memcpy (checked_malloc (record.bytes), next, record.bytes);
      next += record.bytes, left -= record.bytes;
    }
  return NULL;
}

char *
linked_code_find (const struct joined_image *joined, int capability)
{
  Dl_info place;
  struct link_map *owner;
  struct elf_file file;
  if (!dladdr1 (joined->parts[0], &place, (void **)&owner, RTLD_DL_LINKMAP)
      || !elf_open (*owner->l_name ? owner->l_name : "/proc/self/exe", &file))
    return NULL;
  const Elf64_Shdr *section = elf_section (&file, ACCPLUG_LINKED_SECTION);
  const char *records = elf_contents (&file, section);
  char *cubin
      = records ? find_record (records, section->sh_size,
                               accplug_text_digest (joined->text), capability)
                : NULL;
  elf_close (&file);
  return cubin;
}

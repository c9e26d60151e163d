/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What device code and the runtime must know of C++'s classes.

   Objects hold these layouts, so a change needs a new format version.  */

#ifndef ACCPLUG_COMMON_ABI_CLASSES_H
#define ACCPLUG_COMMON_ABI_CLASSES_H

#include <stdint.h>

/* Static and writable: a dynamic_cast between the classes of two type_info
   objects.  Its outcome depends only on the table of the object, so device code
   asks the host for that as it does for a word of a table, and keeps the
   answer.

   The first question is this address plus ACCPLUG_CAST_SITE.  Its answer, plus
   the address of the table, is the second.  */
struct accplug_cast
{
  const void *from, *to;
  uint64_t number; /* The runtime's own; starts as zero.  */
};

#define ACCPLUG_CAST_SITE (UINT64_C (1) << 63)

/* The second answer is odd where the cast succeeds.  Its other bits then hold
   the signed distance to the result, in bytes.  */
enum
{
  ACCPLUG_CAST_FAILS = 2
};

/* This plus the address of a type_info is a question too.  Two have the same
   answer if they are of one type.  */
#define ACCPLUG_TYPE_IDENTITY (UINT64_C (3) << 62)

/* The answer to any such QUESTION, for code that runs on a CPU.  */
uint64_t accplug_cast_answer (uint64_t question);

/* Nothing in a table shows it to be one if it has no type_info.  So a file that
   is compiled with -fno-rtti lists its tables, in an ELF note.  */
struct accplug_table_note
{
  uint32_t name_bytes, content_bytes, type;
  char name[12];
  /* From the note to COUNT pairs of words: an address, and a size in bytes.  */
  int64_t distance;
  uint64_t count;
};

#define ACCPLUG_TABLE_NOTE_NAME "accplug"

enum
{
  ACCPLUG_TABLE_NOTE_TYPE = 1
};

#endif

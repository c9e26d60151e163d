/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The machine code that accplug-assemble adds to a linked file.  */

#ifndef ACCPLUG_COMMON_ABI_LINKED_CODE_H
#define ACCPLUG_COMMON_ABI_LINKED_CODE_H

#include "common/abi-calls.h"

/* It is not loaded.  It holds records, each followed by its cubin.  */
#define ACCPLUG_LINKED_SECTION ".accplug_code"

struct accplug_linked_code
{
  uint64_t digest; /* Of the joined text that the code was made from.  */
  uint64_t capability;
  uint64_t bytes;
};

/* FNV-1a.  Another library may give a routine other code when the program
   runs, and the text then differs.  */
static inline uint64_t
accplug_text_digest (const char *text)
{
  return accplug_routine_number (text);
}

#endif

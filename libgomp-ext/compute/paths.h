/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The pointees behind a region's pointer arrays of pointers; see abi-paths.h.
 */

#ifndef ACCPLUG_COMPUTE_PATHS_H
#define ACCPLUG_COMPUTE_PATHS_H

#include "common/abi-paths.h"
#include "compute/implicit.h"
#include "data/pointer-arrays.h"

struct pointee
{
  struct accplug_root base;
  const struct accplug_link *path;
  struct range absent; /* Empty if it needs no copy.  */
  struct pointee *next;
};

/* The first place at which PATH has a pointer in PART of the pointer array at
 * BASE.  */
char *path_first_place (const struct accplug_link *path, const char *base,
                        struct range part);

/* The base that the pointer at PLACE leads to.  Its base is null if the pointer
   is, or if it does not lie in POINTER_ARRAY with all that describes it.  */
struct accplug_root path_pointee (const struct accplug_link *path,
                                  const char *place,
                                  struct range pointer_array);

/* Like implicit_allocate, with the absent pointees as well.  */
void paths_allocate (struct frame *frame, const struct absent_base *bases,
                     size_t count);
void paths_free (struct frame *frame);

#endif

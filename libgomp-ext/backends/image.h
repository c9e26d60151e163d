/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Join an object's kernels and the routines that they call into one module.  */

#ifndef ACCPLUG_BACKENDS_IMAGE_H
#define ACCPLUG_BACKENDS_IMAGE_H

#include "common/abi-image.h"

#include <stdbool.h>
#include <stddef.h>

/* Both arrays come from malloc.  */
struct joined_image
{
  char *text;
  const struct accplug_image **parts; /* By their numbers in TEXT.  */
  size_t part_count;
  bool uses_heap, uses_stack, uses_stop, uses_lines;
};

/* A part of a newer format, or with no PTX, is fatal.  */
struct joined_image image_join (const struct accplug_site *site,
                                const struct accplug_image *kernels);

/* Whether image_join would succeed.  */
bool image_can_join (const struct accplug_image *kernels);

/* The number of PART, or the count of parts if it is none of them.  */
size_t image_number (const struct joined_image *joined,
                     const struct accplug_image *part);

#endif

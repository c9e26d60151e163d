/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Find the machine code that was added to a program after its link.  */

#ifndef ACCPLUG_BACKENDS_CUDA_LINKED_CODE_H
#define ACCPLUG_BACKENDS_CUDA_LINKED_CODE_H

#include "backends/image.h"

/* A cubin of all JOINED's kernels for CAPABILITY, from malloc; or null.  */
char *linked_code_find (const struct joined_image *joined, int capability);

#endif

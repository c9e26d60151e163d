/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the plugin, the runtime and the modules of CUDA Fortran agree on.  */

#ifndef ACCPLUG_COMMON_CUDA_FORTRAN_H
#define ACCPLUG_COMMON_CUDA_FORTRAN_H

#include "common/abi-compute.h"

/* The runtime's name for each procedure of those modules starts with this.  */
#define CUDA_FORTRAN_PREFIX "accplug_cuda_"

/* A generic's procedures that have device dummies form generics of their own.
   printf makes their names from an unsigned long, with a bit for each position
   that has such a dummy, and the user's name.  */
#define DEVICE_GENERIC_NAME "accplug_%lx_%.38s"

/* A module's summary is a named constant: this start, with the module's name,
   then "NAME FLAGS DETAIL;" for each symbol, and a quote.  */
#define SUMMARY_START "'accplug 1 %s;"
#define SUMMARY_GENERIC_FLAG 512

enum accplug_placement
{
  ACCPLUG_PLACE_PINNED = 1,  /* If not, on the device.  */
  ACCPLUG_PLACE_CONTENT = 2, /* The memory has values already.  */
  ACCPLUG_PLACE_MAY_FAIL = 4 /* The allocate statement has a "stat=".  */
};

/* The variable NAME has just got BYTES at MEMORY from malloc.  Return what
   takes their place.  */
void *accplug_place_variable (const struct accplug_site *site, const char *name,
                              void *memory, uint64_t bytes, uint64_t placement);

/* As free and realloc, for memory that may have come from that.  */
void accplug_free_variable (void *memory);
void *accplug_resize_variable (void *memory, uint64_t bytes);

/* This thread's next calls of the modules' procedures stand at SITE.  */
void accplug_note_call (const struct accplug_site *site);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The runtime's own memory on the host.  */

#ifndef ACCPLUG_SUPPORT_CHECKED_H
#define ACCPLUG_SUPPORT_CHECKED_H

#include "common/allocation.h"

/* Host memory, or a fatal error.  Only the first is cleared.  */
void *checked_calloc (size_t count, size_t bytes);
void *checked_malloc (size_t bytes);
void *checked_realloc (void *memory, size_t bytes);

/* A lasting copy of TEXT, which survives dlclose.  Equal texts share it.  */
const char *lasting_text (const char *text);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep GCC's allocator quick while many functions are being made.  */

#ifndef ACCPLUG_GCC_LARGE_PAGES_H
#define ACCPLUG_GCC_LARGE_PAGES_H

#include "gcc/compat.h"

/* Do so from now on.  */
void keep_large_pages_ready ();

#endif

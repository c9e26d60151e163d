/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep GCC's allocator quick while many functions are being made.  */

#ifndef ACCPLUG_GCC_LARGE_PAGES_H
#define ACCPLUG_GCC_LARGE_PAGES_H

#include "gcc/compat.h"

/* Run BODY, which makes much garbage and lets GCC collect it.  */
void with_large_pages_ready (const std::function<void ()> &body);

#endif

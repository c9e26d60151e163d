/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Private arrays that are used as scalars.  */

#ifndef ACCPLUG_TARGET_SINGLE_ELEMENTS_H
#define ACCPLUG_TARGET_SINGLE_ELEMENTS_H

#include "gcc/compat.h"

/* A pass, for after GCC has given equal addresses one name.  */
unsigned shrink_allocations (function *fn);

#endif

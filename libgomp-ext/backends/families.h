/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The routines that stand for virtual calls; see abi-overrides.h.  */

#ifndef ACCPLUG_BACKENDS_FAMILIES_H
#define ACCPLUG_BACKENDS_FAMILIES_H

#include "common/abi-image.h"

#include <stdbool.h>

/* If ROUTINE is a family's, fill it in, once.  Return false if that leaves it
   nothing to do on a GPU.  */
bool routine_complete (const struct accplug_routine *routine);

#endif

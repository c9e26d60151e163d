/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fortran's large local variables on the host.  */

#ifndef ACCPLUG_TARGET_LARGE_LOCALS_H
#define ACCPLUG_TARGET_LARGE_LOCALS_H

#include "gcc/compat.h"

/* Once every device has its own copy of what it calls.  */
void move_large_locals ();

#endif

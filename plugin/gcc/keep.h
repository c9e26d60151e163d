/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep trees alive that GCC's garbage collector cannot otherwise reach.  */

#ifndef ACCPLUG_GCC_KEEP_H
#define ACCPLUG_GCC_KEEP_H

#include "gcc/compat.h"

void keep_init ();

/* Keep NODE, which may be null, for the rest of the compilation; return it.  */
tree keep (tree node);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a construct needs the target that a Fortran pointer has on entry.  */

#ifndef ACCPLUG_CONSTRUCT_ASSOCIATION_H
#define ACCPLUG_CONSTRUCT_ASSOCIATION_H

#include "gcc/compat.h"

/* Whether BODY may read the address in HOLDER, a pointer, descriptor or class
   container, before it has set that.  */
bool may_use_first_target (tree body, tree holder);

#endif

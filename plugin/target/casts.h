/* SPDX-License-Identifier: GPL-3.0-or-later */
/* dynamic_cast and the comparison of types in device code.  */

#ifndef ACCPLUG_TARGET_CASTS_H
#define ACCPLUG_TARGET_CASTS_H

#include "gcc/compat.h"

bool is_dynamic_cast (tree callee);
bool is_type_comparison (tree callee);

/* Make each in cfun read only the objects' pointers to their tables.  */
void expand_dynamic_casts (bool is_on_gpu);

#endif

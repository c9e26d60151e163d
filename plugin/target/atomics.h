/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Update memory atomically, on each target.  */

#ifndef ACCPLUG_TARGET_ATOMICS_H
#define ACCPLUG_TARGET_ATOMICS_H

#include "gcc/compat.h"
#include "directives/kinds.h"

/* "OLD = *ADDRESS; *ADDRESS += VALUE", atomically, for a float or a double.  */
gimple *build_atomic_add (unsigned target, tree old, tree address, tree value);

/* TARGET = TARGET op VALUE, atomically.  */
void emit_atomic_update (reduction_op op, tree target, tree value,
                         unsigned device);

#endif

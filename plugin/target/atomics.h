/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Update memory atomically, on each target.  */

#ifndef ACCPLUG_TARGET_ATOMICS_H
#define ACCPLUG_TARGET_ATOMICS_H

#include "directives/kinds.h"
#include "gcc/handles.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* "OLD = *ADDRESS; *ADDRESS += VALUE", atomically, for a float or a double.
   */
  gimple *build_atomic_add (unsigned target, tree old, tree address,
                            tree value);

  /* TARGET = TARGET op VALUE, atomically.  */
  void emit_atomic_update (enum reduction_op op, tree target, tree value,
                           unsigned device);

#ifdef __cplusplus
}
#endif

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Virtual calls and type-bound procedures in a GPU's code.  */

#ifndef ACCPLUG_TARGET_VIRTUAL_H
#define ACCPLUG_TARGET_VIRTUAL_H

#include "gcc/compat.h"

bool is_virtual_call (const gcall *call);

/* Make each virtual call in cfun a choice among direct calls of the overriders
   that this file knows.  GCC folds the choice where it knows the type.  Unless
   IS_ON_GPU, the call itself is the last choice.  On a GPU that may be a
   family's call, unless the version IS_CLOSED.  */
void expand_virtual_calls (bool is_on_gpu, bool is_closed);

/* Whether CALL would have a family's call beside one that can be inlined.  */
bool gains_by_closing (gcall *call);

#endif

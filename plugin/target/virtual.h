/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Virtual calls and type-bound procedures in a GPU's code.  */

#ifndef ACCPLUG_TARGET_VIRTUAL_H
#define ACCPLUG_TARGET_VIRTUAL_H

#include "gcc/compat.h"

bool is_virtual_call (const gcall *call);

/* Make each virtual call in cfun a choice among direct calls of the overriders
   that this file knows.  GCC folds the choice where it knows the type.  Unless
   IS_ON_GPU, the call itself is the last choice.  */
void expand_virtual_calls (bool is_on_gpu);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Virtual calls and type-bound procedures in a GPU's code.  */

#ifndef ACCPLUG_TARGET_VIRTUAL_H
#define ACCPLUG_TARGET_VIRTUAL_H

#include "gcc/compat.h"

/* A call through a pointer to a member counts as virtual, since it may be.  */
bool calls_member_pointer (const gcall *call);
bool is_virtual_call (const gcall *call);

/* Make each virtual call in cfun a choice among direct calls of the overriders
   that this file knows.  GCC folds the choice where it knows the type.  Unless
   IS_ON_GPU, the call itself is the last choice.  On a GPU that may be a
   family's call, unless the version IS_CLOSED.  */
void expand_virtual_calls (bool is_on_gpu, bool is_closed);

/* The functions that this file knows the virtual CALL may lead to.  */
std::vector<tree> overriders (gcall *call);
/* Do for that one CALL what is done for the host's cores.  */
void expand_virtual_call (gcall *call);

/* Whether CALL would have a family's call beside one that can be inlined.  */
bool gains_by_closing (gcall *call);

#endif

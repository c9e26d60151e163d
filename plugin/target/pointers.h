/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pointers to functions in a GPU's code, and in the simulator's.  */

#ifndef ACCPLUG_TARGET_POINTERS_H
#define ACCPLUG_TARGET_POINTERS_H

#include "gcc/compat.h"

/* Fit each address of a function in cfun, and each call through one.  CODE_OF
   gives the device's code for a function.  */
void fit_function_pointers (const std::function<tree (tree)> &code_of);

/* Why device code cannot make CALL, through a pointer, in cfun; or null.  */
const char *pointer_call_obstacle (gcall *call);

/* Whether CALL's arguments and result fit FUNCTION.  */
bool may_reach (gcall *call, tree function);

#endif

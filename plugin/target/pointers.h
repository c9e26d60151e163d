/* Pointers to functions in a GPU's code, and in the simulator's.  */

#ifndef ACCPLUG_TARGET_POINTERS_H
#define ACCPLUG_TARGET_POINTERS_H

#include "gcc/compat.h"

/* Fit each address of a function in cfun, and each call through one.  CODE_OF
   gives the device's code for a function.  */
void fit_function_pointers (const std::function<tree (tree)> &code_of);

/* The function type for a kernel's copy of CALL.  IS_INVARIANT if the launcher
   finds the callee, which only it can do for a virtual one.  */
tree copied_call_type (gcall *call, bool is_invariant);

#endif

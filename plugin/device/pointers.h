/* Pointers to functions in a GPU's code, and in the simulator's.  */

#ifndef ACCPLUG_DEVICE_POINTERS_H
#define ACCPLUG_DEVICE_POINTERS_H

#include "compat.h"

/* Fit each address of a function in cfun, and each call through one.  CODE_OF
   gives the device's code for a function.  */
void fit_function_pointers (const std::function<tree (tree)> &code_of);

#endif

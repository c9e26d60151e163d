/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fortran's IEEE modules in device code.  */

#ifndef ACCPLUG_TARGET_IEEE_H
#define ACCPLUG_TARGET_IEEE_H

#include "gcc/compat.h"

/* Whether CALLEE reads or sets modes or flags, which a GPU does not have.  */
bool uses_ieee_state (tree callee);

/* Put plain code in place of cfun's calls of those modules, as far as a GPU, or
   unless IS_ON_GPU a CPU, allows.  */
void expand_ieee_calls (bool is_on_gpu);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Calls from device code to the C, C++ and Fortran libraries.  */

#ifndef ACCPLUG_TARGET_LIBRARY_H
#define ACCPLUG_TARGET_LIBRARY_H

#include "common/abi-compute.h"
#include "gcc/compat.h"
#include "ptx/ptx.h"

const ptx_libraries *device_libraries ();

/* A const declaration of the maths function DECL.  Only that frees a call from
   errno; no option does.  */
tree const_twin (tree decl);

/* Whether CALLEE, which has no body here, belongs to a library or the runtime,
   and so is no routine of the user's.  */
bool is_library_function (tree callee);

/* Whether CALLEE carries out a data directive.  Device code shares its memory
   with the device, so there it has nothing to do.  */
bool moves_data (tree callee);

/* Why a GPU cannot make CALL, of a library's function; empty if it can.  */
std::string library_call_obstacle (gcall *call);
/* That CALL's callee has no device code, in words.  */
std::string lack_of_code (gcall *call);

/* Fit such a CALL to TARGET.  */
void fit_library_call (gcall *call, accplug_target target);

/* The accplug_kernel_flag bits that CALL, left in a region after inlining,
   gives to its kernel.  */
unsigned device_call_flags (const gcall *call);

#endif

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

/* Fit CALL, of such a function, to TARGET, or say why that cannot be.  */
void fit_library_call (gcall *call, accplug_target target);

/* Remember if CALL starts a Fortran print that a GPU can do.  That no longer
   shows once threads share the statement's block of settings.  */
void note_plain_print (gcall *call);

/* The accplug_kernel_flag bits that CALL, left in a region after inlining,
   gives to its kernel.  */
unsigned device_call_flags (const gcall *call);

#endif

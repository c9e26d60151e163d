/* Fortran's large local variables on the host.  */

#ifndef ACCPLUG_DEVICE_LARGE_LOCALS_H
#define ACCPLUG_DEVICE_LARGE_LOCALS_H

#include "compat.h"

/* Whether VARIABLE is on the stack, has a fixed size, and is too large for
   that.  */
bool is_large_local (tree variable);

/* Once every device has its own copy of what it calls.  */
void move_large_locals ();

#endif

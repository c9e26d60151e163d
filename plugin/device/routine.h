/* What the routine directives say, beyond device.h.  */

#ifndef ACCPLUG_DEVICE_ROUTINE_H
#define ACCPLUG_DEVICE_ROUTINE_H

#include "device/device.h"

/* The function that device code calls in place of DECL: its bind target if it
   has one, else DECL.  */
tree routine_bound_function (tree decl);

/* The routines that this file defines for other files.  */
std::vector<cgraph_node *> routines_to_export ();

#endif

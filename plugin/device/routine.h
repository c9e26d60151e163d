/* What the routine directives say, beyond device.h.  */

#ifndef ACCPLUG_DEVICE_ROUTINE_H
#define ACCPLUG_DEVICE_ROUTINE_H

#include "device/device.h"

/* The function that a GPU, or if ON_CPU the host's cores, call in place of
   DECL: its bind target if it has one, else DECL.  */
tree routine_bound_function (tree decl, bool on_cpu = false);

/* The routines that this file defines for other files.  */
std::vector<cgraph_node *> routines_to_export ();

#endif

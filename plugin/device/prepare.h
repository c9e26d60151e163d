/* Make functions ready for GCC's early passes to flatten; see device.h.  */

#ifndef ACCPLUG_DEVICE_PREPARE_H
#define ACCPLUG_DEVICE_PREPARE_H

#include "device/device.h"

/* The prepared private copy of FUNCTION, or null if it cannot be copied.  */
cgraph_node *prepared_copy (cgraph_node *function);

/* All that it has made.  */
const std::vector<tree> &prepared_functions ();

/* The part of preparation that concerns cfun's own statements: drop exception
   handling and the host's instrumentation, and free maths calls of errno.  */
void strip_host_concerns ();

#endif

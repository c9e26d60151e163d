/* Make functions ready for GCC's early passes to flatten; see device.h.  */

#ifndef ACCPLUG_DEVICE_PREPARE_H
#define ACCPLUG_DEVICE_PREPARE_H

#include "device/device.h"

/* The prepared private copy of FUNCTION for a GPU, or if ON_CPU for the host's
   cores; null if it cannot be copied.  */
cgraph_node *prepared_copy (cgraph_node *function, bool on_cpu = false);

/* Whether those two differ, by a bind or a device_type clause.  */
bool differs_on_cpu (cgraph_node *function);
void prepare_for_cpu (cgraph_node *function);

struct prepared_function
{
  tree decl;
  bool is_for_cpu;
};

/* All the copies that were made.  */
const std::vector<prepared_function> &prepared_functions ();

/* The part of preparation that concerns cfun's own statements: drop exception
   handling and the host's instrumentation, and free maths calls of errno.  */
void strip_host_concerns ();

#endif

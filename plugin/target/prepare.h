/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make functions ready for GCC's early passes to flatten.  */

#ifndef ACCPLUG_TARGET_PREPARE_H
#define ACCPLUG_TARGET_PREPARE_H

#include "gcc/compat.h"

/* Before GCC's early passes: make the outlined function REGION call private
   copies of its visible callees, such that early inlining flattens all but
   recursion into it, at -O0 too.  Calls go to a routine's bind target, and
   maths calls become const: device code sets no errno.  */
void device_prepare_region (cgraph_node *region);

/* The prepared private copy of FUNCTION for a GPU, or if ON_CPU for the host's
   cores; null if it cannot be copied.  */
cgraph_node *prepared_copy (cgraph_node *function, bool on_cpu = false);

/* Whether those two differ: by a bind or a device_type clause, a query of the
   device, output or a virtual call.  */
bool differs_on_cpu (cgraph_node *function);
void prepare_for_cpu (cgraph_node *function);

/* The same for a GPU's version whose virtual calls leave other files out.  */
bool differs_when_closed (cgraph_node *function);
void prepare_closed (cgraph_node *function);

/* Whether FUNCTION is a region or a copy that was prepared.  */
bool is_prepared (tree function);

struct prepared_function
{
  tree decl;
  bool is_for_cpu;
};

/* All the copies that were made.  */
const std::vector<prepared_function> &prepared_functions ();

/* The part of preparation that concerns cfun's own statements: drop exception
   handling and the host's instrumentation, and free maths calls of errno.  If
   IS_ON_GPU, also leave output to the host.  */
void strip_host_concerns (bool is_on_gpu);

/* After GCC's early passes, and before the analysis: finish the preparation of
   every region and copy.  */
void finish_preparing ();

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the nohost clause takes away from the host.  */

#ifndef ACCPLUG_TARGET_NOHOST_H
#define ACCPLUG_TARGET_NOHOST_H

#include "gcc/compat.h"

/* Whether FUNCTION is a nohost routine, or a copy of one, that holds PTX.  */
bool is_for_gpu_alone (cgraph_node *function);

/* Before GCC's early passes: keep each such routine from being inlined, and let
   another file's host version win over any nohost routine.  */
void set_nohost_apart ();

/* Once all device code is fitted: make the PTX in a CPU's code a failure.  */
void remove_ptx_from_cpu ();

#endif

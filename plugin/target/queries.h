/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The routines by which device code asks where it is running.  */

#ifndef ACCPLUG_TARGET_QUERIES_H
#define ACCPLUG_TARGET_QUERIES_H

#include "common/abi-compute.h"
#include "gcc/compat.h"

bool is_query (tree callee);
/* Whether STMT asks for its gang, its worker or its lane.  */
bool asks_for_place (gimple *stmt);
/* Whether CALLEE asks for the type of the device.  */
bool asks_for_device (tree callee);

/* Make the query CALL one that GCC can move.  If IS_ON_GPU, answer as much of
   it as is the same for nvptx and sim.  */
void narrow_query (gcall *call, bool is_on_gpu);

/* If CALL is a query, replace it with TARGET's answer and return true.  With
   TARGET 0, the answer is that of sequential code on the host.  */
bool answer_query (gcall *call, unsigned target);

/* Append the computation of the gang's number, as an int.  */
tree append_gang_number (gimple_seq *sequence, unsigned target);

#endif

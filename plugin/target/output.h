/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Output in a GPU's code, which the host's own libraries format.  */

#ifndef ACCPLUG_TARGET_OUTPUT_H
#define ACCPLUG_TARGET_OUTPUT_H

#include "gcc/compat.h"

/* Whether CALL writes to a stream or a unit, or is given a stream.  */
bool is_output (const gcall *call);

/* Make each statement of output in cfun a message to the host.  */
void send_output ();

/* output-fortran.cc: the same two, for Fortran.  */
bool is_fortran_output (const gcall *call);
void send_fortran_output ();

#endif

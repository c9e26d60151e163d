/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fortran's random_number in device code.  */

#ifndef ACCPLUG_TARGET_RANDOM_H
#define ACCPLUG_TARGET_RANDOM_H

#include "gcc/compat.h"

bool is_random_draw (const gcall *call);

/* Before anything is copied or analysed: make each draw that a region reaches a
   function of its place in the run, and of a key from the host's generator.  */
void key_random_draws ();

/* Whether STMT is a draw of which that has made a copy.  */
bool has_keyed_copy (const gimple *stmt);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The arrays that cache directives name.  They change no result, so all that is
   kept of each is its name and its place.  */

#ifndef ACCPLUG_IR_CACHE_H
#define ACCPLUG_IR_CACHE_H

#include "gcc/compat.h"
#include "directives/directive.h"

void cache_note (const directive *parsed, location_t location);
/* Whether a directive names NAME on a line from FIRST's to LAST's.  */
bool cache_names (const std::string &name, location_t first, location_t last);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Present data inside an implicit copy.

   Where a base's range is only a bound, a mapping that it meets may be a
   section of the same array or just its neighbour.  The copy serves both: it
   gets such bytes from the device, and changes to them go back there.  */

#ifndef ACCPLUG_COMPUTE_GATHER_H
#define ACCPLUG_COMPUTE_GATHER_H

#include "data/present.h"

/* In IMAGE, a copy of HOST, replace what is present by the device's bytes.  */
void gather_present (struct action *action, struct range host, char *image);

/* Store on the device each present byte in which AFTER differs from BEFORE, and
   make the two agree there.  */
void scatter_present (struct action *action, struct range host, char *before,
                      const char *after);

#endif

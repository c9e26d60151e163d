/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a program can tell how its construct is launched.  */

#ifndef ACCPLUG_EXTRACT_GANGS_H
#define ACCPLUG_EXTRACT_GANGS_H

#include "extract/region-model.h"

/* Whether the program can tell that each gang runs the whole region: by its own
   arrays or scalars, by a gang's number, or by counting the gangs that it asked
   for.  */
bool needs_gangs (region_model &model);
/* Whether the sizes that the user gave have to be obeyed.  */
bool sizes_are_binding (region_model &model);
/* Make the current function's region SOURCE forget its sizes, if they are not.
 */
void take_sizes_as_hints (const region &source);

#endif

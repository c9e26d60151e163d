/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How often a loop's test holds, over the whole range of its index's type.  */

#ifndef ACCPLUG_EXTRACT_TRIPS_H
#define ACCPLUG_EXTRACT_TRIPS_H

#include "extract/region-model.h"

/* "FIRST + k * STEP  CODE  BOUND", for k = 0, 1, ...  STEP is a long.  */
struct loop_test
{
  tree_code code;
  tree first, bound, step;
  /* The user has said that it can be counted, so its index does not go round
     its type to pass the bound later.  */
  bool is_asserted;
  bool is_array_syntax; /* Its bounds are those of a Fortran array.  */
};

/* A long that is the first k for which TEST fails, or is negative if that is 0;
   or null.  */
tree times_true (region_model &model, loop_test test);

/* What to call VALUE, which may be a part of such a count, for the user.  */
std::string count_part_name (region_model &model, tree value);

#endif

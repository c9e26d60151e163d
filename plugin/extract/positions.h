/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognise the search for the best of some values and for what goes with it:
   "if (x > m) m = x, at = i", or "if (a[i] > a[at]) at = i".  */

#ifndef ACCPLUG_EXTRACT_POSITIONS_H
#define ACCPLUG_EXTRACT_POSITIONS_H

#include "extract/region-model.h"

/* For each header PHI of a loop, the PHIs that pass its value on.  */
typedef std::map<gphi *, std::set<tree>> web_map;

/* Those of WEBS that LOOP's searches set, with the key and order of each.  */
std::map<gphi *, ranking> find_searches (region_model &model, int loop,
                                         const web_map &webs);

#endif

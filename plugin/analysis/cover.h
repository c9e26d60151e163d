/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which bytes of a base are surely written, and whether before they are read.
   Each function returns a test that is enough for its claim; constant zero if
   it found none.  */

#ifndef ACCPLUG_ANALYSIS_COVER_H
#define ACCPLUG_ANALYSIS_COVER_H

#include "analysis/model.h"

/* One execution of LOOP writes all of [LOW, HIGH) in BASE, and reads nothing
   there that it has not written.  The test does not vary in LOOP.  */
const struct expr *cover_overwritten (struct model *model, int base, int loop,
                                      const struct expr *low,
                                      const struct expr *high);

/* Each iteration of LOOP reads only what it has written of BASE, and the last
   writes all that any does.  The test does not vary in SCOPE.  */
const struct expr *cover_is_scratch (struct model *model, int base, int loop,
                                     int scope);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give report/ the user's names and places.  */

#ifndef ACCPLUG_CODEGEN_HOST_EXPLAIN_H
#define ACCPLUG_CODEGEN_HOST_EXPLAIN_H

#include "codegen/prologue.h"
#include "codegen/source.h"
#include "extract/study.h"
#include "report/report.h"

/* GCC's diagnostics.  */
report_output user_output ();

/* Where LOOP is, or where the macro that holds it is used.  A loop that the
   compiler made of array syntax has its construct's place.  */
location_t place_of_loop (const region_model &model, int loop);

/* Report on SUBJECT, which has CODE, and for which PLANS were used and MAPPED
 * was mapped.  */
void explain (study &subject, const source *code,
              const std::vector<const kernel_plan *> &plans,
              const std::vector<mapped_base> &mapped);

#endif

/* Tell the user what was decided about a region.  */

#ifndef ACCPLUG_LOWER_REPORT_H
#define ACCPLUG_LOWER_REPORT_H

#include "lower/launcher.h"

/* The notes of -fplugin-arg-accplug-info, and the warning for a kernels nest
   with no parallel loop.  */
void report_region (launcher &built, schedule *scheduler);
/* The notes on the loops of a routine's team code.  */
void report_routine (launcher &built, schedule *scheduler);

/* remarks.cc.  Clauses that follow the rest of the note on LOOP.  */
std::string optimisation_remarks (const launcher &built, int loop);

struct reshaping;
void report_reshaping (const region_model &model, const reshaping &plan);

/* report-data.cc  */
void report_data (launcher &built);

#endif

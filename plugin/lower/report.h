/* Tell the user what was decided about a region.  */

#ifndef ACCPLUG_LOWER_REPORT_H
#define ACCPLUG_LOWER_REPORT_H

#include "lower/launcher.h"

/* The notes of -fplugin-arg-accplug-info, and the warning for a kernels nest
   with no parallel loop.  */
void report_region (launcher &built, schedule *scheduler);

#endif

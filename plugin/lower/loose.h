/* The statements that lie outside every nest.  */

#ifndef ACCPLUG_LOWER_LOOSE_H
#define ACCPLUG_LOWER_LOOSE_H

#include "model/region-model.h"

/* Whether STMT is one that never goes into a kernel.  */
bool is_host_only (const region_model &model, gimple *stmt);

#endif

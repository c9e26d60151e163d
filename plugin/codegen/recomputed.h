/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carry out the plans of schedule/recomputation.h.  */

#ifndef ACCPLUG_CODEGEN_RECOMPUTED_H
#define ACCPLUG_CODEGEN_RECOMPUTED_H

#include "extract/region-model.h"
#include "schedule/recomputation.h"

/* MODEL's region, with the nests of each of PLANS as one.  */
region recomputed_region (region_model &model,
                          const std::vector<recomputation> &plans);

#endif

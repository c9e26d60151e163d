/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rewrite a region's nests as wavefronts.  */

#ifndef ACCPLUG_CODEGEN_SKEWED_H
#define ACCPLUG_CODEGEN_SKEWED_H

#include "extract/region-model.h"
#include "schedule/skew.h"

region skewed_region (region_model &model, const std::vector<wavefront> &plans);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The statements that lie outside every nest.  */

#ifndef ACCPLUG_CODEGEN_HOST_LOOSE_H
#define ACCPLUG_CODEGEN_HOST_LOOSE_H

#include "extract/region-model.h"

/* Whether STMT is one that never goes into a kernel.  */
bool is_host_only (const region_model &model, gimple *stmt);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep the flattening of device code within a budget.  */

#ifndef ACCPLUG_TARGET_GROWTH_H
#define ACCPLUG_TARGET_GROWTH_H

#include "gcc/compat.h"

/* A pass, for just before GCC's early inliner.  */
unsigned limit_growth (function *fn);

#endif

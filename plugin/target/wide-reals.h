/* SPDX-License-Identifier: GPL-3.0-or-later */
/* long double and real(16) on a GPU.  */

#ifndef ACCPLUG_TARGET_WIDE_REALS_H
#define ACCPLUG_TARGET_WIDE_REALS_H

#include "gcc/compat.h"

/* Whether MODE is that of a real or complex type that the back end lacks.  */
bool is_wide_real_mode (machine_mode mode);

/* Turn cfun's use of such values into integers and library calls, or say why
   that cannot be.  */
void lower_wide_reals ();

/* Why a GPU cannot make CALL for the sake of such a value; or null.  */
const char *wide_real_obstacle (gcall *call);

/* Whether calls of CALLEE are lowered too.  */
bool is_wide_real_function (tree callee);

#endif

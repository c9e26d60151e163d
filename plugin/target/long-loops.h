/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep ptxas from unrolling the loops that it would miscount.  */

#ifndef ACCPLUG_TARGET_LONG_LOOPS_H
#define ACCPLUG_TARGET_LONG_LOOPS_H

/* For the current function.  */
void keep_long_loops_rolled ();

#endif

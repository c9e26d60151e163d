/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* ACCPLUG_COMPARE: check each region against its sequential form.  */

#ifndef ACCPLUG_COMPUTE_COMPARE_H
#define ACCPLUG_COMPUTE_COMPARE_H

#include "compute/frame.h"

/* After the kernels: stop at the first value that differs.  */
void compare_finish (struct frame *frame);

#endif

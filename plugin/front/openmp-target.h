/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Deal with the target constructs of OpenMP that reach GCC.  */

#ifndef ACCPLUG_FRONT_OPENMP_TARGET_H
#define ACCPLUG_FRONT_OPENMP_TARGET_H

void openmp_target_register ();

#endif

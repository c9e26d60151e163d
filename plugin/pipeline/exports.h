/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The routines that other files may call.  */

#ifndef ACCPLUG_PIPELINE_EXPORTS_H
#define ACCPLUG_PIPELINE_EXPORTS_H

/* Before GCC's early passes: copy each routine that other files may call.  */
void prepare_routines ();

/* After them: make each target's code of those copies.  */
void export_routines ();

#endif

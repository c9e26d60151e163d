/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What only the nvptx back end needs done to a function.  */

#ifndef ACCPLUG_TARGET_NVPTX_H
#define ACCPLUG_TARGET_NVPTX_H

/* Rewrite what the back end lacks in cfun, or say why that cannot be.  */
void fit_to_nvptx ();

#endif

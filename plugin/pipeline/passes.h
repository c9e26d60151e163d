/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The passes that make device code.  */

#ifndef ACCPLUG_PIPELINE_PASSES_H
#define ACCPLUG_PIPELINE_PASSES_H

/* Hook the passes that export routines, write the image and define thunks.  */
void device_register ();

#endif

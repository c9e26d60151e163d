/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The steps that lead to this file's images; see abi-image.h.  */

#ifndef ACCPLUG_TARGET_IMAGE_H
#define ACCPLUG_TARGET_IMAGE_H

#include "target/needs.h"
#include "common/abi-compute.h"

#define KERNEL_ATTRIBUTE "accplug kernel"

/* KERNEL is in SSA form.  Fit the calls left in it to TARGET: clone callees,
   reach other files' routines, the maths library, printf and libgfortran, and
   diagnose at the user's line what TARGET cannot run.  An nvptx kernel becomes
   an entry of the image under its assembler name, and leaves the host's
   code.  */
void device_add_kernel (cgraph_node *kernel, accplug_target target);

/* The address of this file's struct accplug_image.  */
tree device_image_address ();

/* The address of a struct accplug_routine that lists the globals and the other
   files' routines reached by the kernels added since the last call; a null
   pointer if there are none.  */
tree device_take_needs ();

/* Like device_add_kernel, for a ROUTINE that other files may call.  What it
   reaches is added to *WANTED.  */
void device_add_export (cgraph_node *routine, accplug_target target,
                        needs *wanted);
/* The address of the struct accplug_image that holds those.  */
tree exports_image_address ();

/* Once every kernel is added: define the structs of the images.  */
void describe_images ();

/* Once every IPA pass has made its summary: compile and embed their text.  */
void write_images ();

#endif

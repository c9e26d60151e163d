/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Read the images of a linked file without running it.  */

#ifndef ACCPLUG_DRIVER_ASSEMBLER_IMAGES_H
#define ACCPLUG_DRIVER_ASSEMBLER_IMAGES_H

#include "common/abi-image.h"
#include "common/elf-file.h"

/* Call VISIT for each kernels' image of FILE.  It has its imports, and the
   capabilities of its machine code.  An import that is only known when the
   program runs has an image with no text.  */
void visit_images (const struct elf_file *file,
                   void (*visit) (const struct accplug_kernels_image *image,
                                  void *data),
                   void *data);

#endif

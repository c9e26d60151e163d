/* Print the PTX that the runtime would give the driver for the routine
   "outer"; with an argument, pretend that its image is of a newer format.  */

#include "backends/image.h"
#include "support/message.h"
#include "common/ptx-text/inline.h"

#include <stdio.h>

extern struct accplug_routine routine __asm__("outer.acc_routine");

int
main (int count, char **arguments)
{
  routine.image->version += count > 1;
  return fputs (ptx_inline (image_join (NULL, routine.image).text), stdout) < 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

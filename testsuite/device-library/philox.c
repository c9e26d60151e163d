/* The generator gives the known answers of Philox4x32-10.  */

#include "../../common/random.h"

int
main (void)
{
  return accplug_random (0, 0, 0) != 0xe169c58d6627e8d5
         || accplug_random (-1, -1, -1) != 0x41c83b0e408f276d
         || accplug_random (0x299f31d0a4093822, 0x85a308d3243f6a88, 0x0370734413198a2e) != 0x94fdccebd16cfe09;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

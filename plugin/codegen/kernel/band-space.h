/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The index space of a band that is being shared out.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_BAND_SPACE_H
#define ACCPLUG_CODEGEN_KERNEL_BAND_SPACE_H

#include "codegen/kernel/kernel.h"

struct kernel::band_space
{
  int head;
  std::vector<int> loops; /* Fastest first.  */
  std::vector<num> sizes;
  const std::vector<partial> &parts;
  size_t first_tracker;
  std::vector<unsigned> tile; /* The copies that run in step.  */
  std::vector<std::vector<partial>>
      other_parts; /* Of each copy but the first.  */

  tree known_total; /* The launcher's, if that is the same.  */

  num
  total () const
  {
    if (known_total)
      return known_total;
    num product = 1;
    for (size_t place = 0; place < sizes.size (); place++)
      product = product * sizes[place];
    return product;
  }
};

#endif

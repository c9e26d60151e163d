#include "shapes.h"

void
shapes::measure (int shape) const
{
  lengths[shape] = 1000 * static_cast<long> (sides[shape].size ()) + margins[shape];
  for (int side : sides[shape])
    lengths[shape] += side;
}

void
shapes::remember (int shape) const
{
  last = shape;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

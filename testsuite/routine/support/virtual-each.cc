// The other file of virtual-each.cc.

#include "virtual-each.h"

#include <new>

int
line::area (int scale) const
{
  return -scale * side;
}

struct unseen : shape
{
};

shape *
make_at (void *place, bool is_line)
{
  return is_line ? (shape *)new (place) line : new (place) unseen;
}

int
measure (const shape &item)
{
  return item.area (5);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

// The classes that both files of virtual-each.cc know.

struct shape
{
  int side = 0;
#pragma acc routine seq
  virtual int
  area (int scale) const
  {
    return scale * side;
  }
};

struct line : shape
{
#pragma acc routine seq
  int area (int scale) const override;
};

// A line, or a class that only the other file knows.
shape *make_at (void *place, bool is_line);

#pragma acc routine seq
int measure (const shape &item);

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The accessor through which the C++ works see a matrix.  */

#include "forms.h"

template <typename T> struct view
{
  T *RESTRICT cells;
  int width;

  T &
  operator() (int row, int column) const
  {
    return cells[row * width + column];
  }
};

/* SPDX-License-Identifier: GPL-3.0-or-later */

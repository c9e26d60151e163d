// A condition is whatever the language's own "if" takes, and a constant is any
// constant expression.  { dg-all-parallel }

#include <cassert>
#include <openacc.h>

enum
{
  TWO = 2,
  SIDE = 32
};

struct flag
{
  bool value;
  explicit
  operator bool () const
  {
    return value;
  }
};

static constexpr int
depth ()
{
  return TWO;
}

static int cells[SIDE][SIDE];

template <int Width>
static void
fill (const void *pointer, double fraction, flag wanted)
{
#pragma acc data copy(cells) if (pointer)
  {
#pragma acc parallel loop tile(Width, TWO * 2) if (fraction)
    for (int row = 0; row < SIDE; row++)
      for (int column = 0; column < SIDE; column++)
        cells[row][column] = row;
#pragma acc parallel loop collapse(depth()) gang(dim \
                                                 : TWO - 1) if (wanted)
    for (int row = 0; row < SIDE; row++)
      for (int column = 0; column < SIDE; column++)
        cells[row][column] *= column;
  }
}

int
main ()
{
  fill<8> (cells, 0.5, flag{ true });
  assert (cells[31][30] == 31 * 30 && cells[2][3] == 6);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

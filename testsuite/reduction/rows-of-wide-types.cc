// A sum along each row, of types that take more than one register.
// { dg-all-parallel }

#include <cassert>
#include <complex>

const int ROWS = 9;

template <typename number>
static void
check (int length, number unit)
{
  static int counts[ROWS][300];
  number sums[ROWS];
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < length; column++)
      counts[row][column] = row + column;

#pragma acc parallel loop gang copyin(counts) copyout(sums)
  for (int row = 0; row < ROWS; row++)
    {
      number sum = 0;
#pragma acc loop vector reduction(+:sum)
      for (int column = 0; column < length; column++)
        sum += unit * number (counts[row][column]);
      sums[row] = sum;
    }
  for (int row = 0; row < ROWS; row++)
    assert (sums[row] == unit * number (length * (2 * row + length - 1) / 2));
}

int
main ()
{
  const __complex__ double unit = { 1, 2 };
  for (int length : { 5, 299 })
    {
      check (length, unit);
      check<std::complex<float>> (length, { 1, 2 });
      check<long double> (length, 0.5);
      check<__int128> (length, __int128 (1) << 70);
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

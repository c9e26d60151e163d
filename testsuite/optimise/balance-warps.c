/* Among many short rows, in a nest of two loops, a whole warp takes each longer
   one.  { dg-options "-fplugin-arg-accplug-info" } { dg-all-parallel }  */

#include <assert.h>

enum
{
  ROWS = 11003,
  LAYERS = 3,
  ENTRIES = 12 * ROWS
};

static int starts[ROWS + 1];
static double values[ENTRIES], sums[LAYERS][ROWS];

int
main (void)
{
  for (int row = 0; row < ROWS; row++)
    starts[row + 1]
        = starts[row] + (row % 997 < 3 || row == ROWS - 1 ? 250 + row % 50 * 9 : row % 8);
  for (int at = 0; at < ENTRIES; at++)
    values[at] = at % 5;
#pragma acc parallel loop collapse(2)
  for (int layer = 0; layer < LAYERS; layer++) /* { dg-message "whole warp" } */
    for (int row = 0; row < ROWS; row++)
      {
        double sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int at = starts[row]; at < starts[row + 1]; at++)
          sum += values[at] + layer;
        sums[layer][row] += sum;
      }
  for (int layer = 0; layer < LAYERS; layer++)
    for (int row = 0; row < ROWS; row++)
      {
        double sum = 0;
        for (int at = starts[row]; at < starts[row + 1]; at++)
          sum += values[at] + layer;
        assert (sums[layer][row] == sum);
      }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

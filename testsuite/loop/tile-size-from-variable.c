/* Tile sizes taken from a variable rather than a constant, on a nest whose extents
   are not multiples of the tile; each element must be visited exactly once. */
#define ROWS 53
#define COLS 71

int edge = 8;
static int source[ROWS][COLS], flipped[COLS][ROWS];

int
main (void)
{
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLS; c++)
      source[r][c] = 100 * r + c + 1;

#pragma acc parallel loop tile(edge, edge) copyin(source) copy(flipped)
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLS; c++)
      flipped[c][r] += source[r][c];

  for (int c = 0; c < COLS; c++)
    for (int r = 0; r < ROWS; r++)
      if (flipped[c][r] != 100 * r + c + 1)
        return 1;
  return 0;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */

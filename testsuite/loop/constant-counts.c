/* A loop that loads ahead ends right, whatever rest its constant count leaves.  */
#include <assert.h>

enum
{
  ROWS = 70,
  WIDEST = 135
};
static long grid[ROWS][WIDEST], scratch[WIDEST];

#define REVERSE(width)                                         \
  for (int i = 0; i < ROWS; i++)                               \
    for (int j = 0; j < WIDEST; j++)                           \
      grid[i][j] = 1000 * i + j;                               \
  _Pragma ("acc parallel loop") for (int i = 0; i < rows; i++) \
  {                                                            \
    for (int j = 0; j < width; j++)                            \
      scratch[j] = grid[i][j] + i;                             \
    for (int j = 0; j < width; j++)                            \
      grid[i][j] = scratch[width - 1 - j];                     \
  }                                                            \
  for (int i = 0; i < ROWS; i++)                               \
    for (int j = 0; j < WIDEST; j++)                           \
  assert (grid[i][j] == (j < width ? 1001 * i + width - 1 - j : 1000 * i + j))

__attribute__ ((noipa)) static void
check (int rows)
{
  REVERSE (38);  /* { dg-parallel } */
  REVERSE (68);  /* { dg-parallel } */
  REVERSE (69);  /* { dg-parallel } */
  REVERSE (70);  /* { dg-parallel } */
  REVERSE (71);  /* { dg-parallel } */
  REVERSE (134); /* { dg-parallel } */
}

int
main (void)
{
  check (ROWS);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

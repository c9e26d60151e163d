/* A collapsed nest where one or both ranges end well before they start must run
   no iterations, even when the product of the two extents is positive. */
#define SIDE 16
static int hits[SIDE][SIDE];

static void
mark (int top, int bottom, int left, int right)
{
#pragma acc parallel loop collapse(2) copy(hits)
  for (int r = top; r <= bottom; r++)
    for (int c = left; c <= right; c++)
      hits[r][c] += 1;
}

int
main (int argc, char **argv)
{
  int far = 8 + argc;

  mark (2, far, 3, far);
  mark (far, 2, 3, far);
  mark (2, far, far, 3);
  mark (far, 2, far, 3);

  for (int r = 0; r < SIDE; r++)
    for (int c = 0; c < SIDE; c++)
      if (hits[r][c] != (r >= 2 && r <= far && c >= 3 && c <= far))
        return 1;
  return 0;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */

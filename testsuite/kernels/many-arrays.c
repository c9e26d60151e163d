/* Loops past the analyses' budgets.  Many pointers get one sorted overlap test,
   and many conditions a looser footprint.  A call on the way to the program's
   end ties no iterations together.  */

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum
{
  COUNT = 200,
  ARRAYS = 16
};

#define EIGHT(EACH) EACH (0) EACH (1) EACH (2) EACH (3) EACH (4) EACH (5) EACH (6) EACH (7)
#define DECLARE(k) int *to##k = to[k], *from##k = from[k];
#define ADD(k) to##k[i] = from##k[i] + (k);
#define SOMETIMES(k)                      \
  if (i != 3 * (k) && i < used - (k))     \
    sums[i] += terms[i + (k) % 2];        \
  if (i != 5 * (k) + 1 && i < used - (k)) \
    sums[i]++;                            \
  if (i != 7 * (k) + 2 && i < used - (k)) \
    sums[i]++;

/* Each use is a construct of its own line.  */
#define STEP(name)                                                          \
  static void name (int **to, int **from)                                   \
  {                                                                         \
    EIGHT (DECLARE)                                                         \
    _Pragma ("acc kernels") for (int i = 0; i < COUNT; i++) { EIGHT (ADD) } \
  }

STEP (apart)       /* { dg-parallel } */
STEP (in_place)    /* { dg-parallel } */
STEP (overlapping) /* { dg-sequential } */

static void
add_some (int *restrict sums, const int *restrict terms, int count, int used)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < count; i++)
    {
      EIGHT (SOMETIMES)
      if (i < used && sums[i] < 0)
        {
          fprintf (stderr, "%d is negative\n", i);
          exit (1);
        }
    }
}

int
main (void)
{
  int *arrays[ARRAYS];
  for (int index = 0; index < ARRAYS; index++)
    arrays[index] = calloc (COUNT + 1, sizeof **arrays);
  apart (arrays, arrays + 8);
  in_place (arrays, arrays);
  assert (arrays[7][COUNT - 1] == 14 && arrays[1][0] == 2);
  int *shifted[8];
  for (int index = 0; index < 8; index++)
    shifted[index] = index == 5 ? arrays[13] + 1 : arrays[index];
  overlapping (shifted, arrays + 8);
  assert (arrays[13][COUNT] == 5 * COUNT);

  /* The arrays end long before the loop does.  */
  add_some (arrays[8], arrays[1], 100000, COUNT);
  assert (arrays[8][100] == 24 && arrays[8][COUNT - 1] == 3);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Records that a warp stores together: with whole and partial warps, and where
   the arrays turn out to overlap.
   { dg-options "-fplugin-arg-accplug-info -fplugin-arg-accplug-variant=exchange -fplugin-arg-accplug-disable=thresholds,records,rows" }
   { dg-all-parallel } */

#include "support/check.h"

typedef unsigned long word;

struct mixed
{
  int count;
  float weight;
  int marks[5];
  int untouched;
};

/* Two store different lengths, of which one is read too.  */
__attribute__ ((noipa)) static void
corners (int n, const word *in, word *eight, word *three)
{
#pragma acc parallel loop independent if (offload)
  for (int i = 0; i < n; i++) /* { dg-message "store 'eight', 'three'" } */
    {
      word *own = eight + 8 * i;
      if (in[i] & 1)
        own[2] = 11;
      for (int m = 0; m < 8; m++)
        own[m] += in[i] * m + own[7 - m];
      three[3 * i] = own[0], three[3 * i + 1] = own[5], three[3 * i + 2] = i;
      if (in[i] & 2)
        three[3 * i + 1] = in[i];
    }
}

/* Members of two types, in records that a table picks.  */
__attribute__ ((noipa)) static void
picked (int n, const int *table, struct mixed *all)
{
#pragma acc parallel loop independent copyin(table[0 : n]) copy(all[0 : 7 * n]) if (offload)
  for (int i = 0; i < n; i++) /* { dg-message "store 'all'" } */
    {
      struct mixed *own = all + 7 * i + table[i];
      own->count = i;
      own->weight = (float)table[i];
      own->marks[0] = 1, own->marks[1] = i, own->marks[2] = -i;
      own->marks[3] = 4, own->marks[4] = table[i];
    }
}

struct __attribute__ ((packed)) tight
{
  char tag;
  double parts[3];
};

__attribute__ ((noipa)) static void
packed (int n, const char *in, struct tight *all)
{
#pragma acc parallel loop if (offload)
  for (int i = 0; i < n; i++) /* { dg-message "store 'all'" } */
    all[i].parts[0] = in[i], all[i].parts[1] = i, all[i].parts[2] = 0.1 * i;
}

/* The interior of a grid, whose cells are longer than one record may be.  */
__attribute__ ((noipa)) static void
cells (int n, const word in[n][n], word out[n][n][36])
{
#pragma acc parallel loop collapse(2) copyin(in[0 : n]) copy(out[0 : n]) if (offload)
  for (int j = 1; j < n - 1; j++)
    for (int i = 1; i < n - 1; i++) /* { dg-message "store 'out'" } */
      {
        word value = in[j][i];
        for (int r = 0; r < 6; r++)
          for (int c = 0; c < 6; c++)
            out[j][i][6 * r + c] = value = value * 3 + i + j;
      }
}

/* A forward and a backward sweep along each row.  */
__attribute__ ((noipa)) static void
solve (int n, int length, const word *lower, word *upper, word *x)
{
#pragma acc parallel loop if (offload)
  for (int row = 0; row < n; row++)
    {
      long start = (long)row * length;
      for (int i = 1; i < length; i++) /* { dg-message "store 'upper', 'x'" } */
        {
          word pivot = 3 - lower[start + i] * upper[start + i - 1];
          upper[start + i] *= pivot;
          x[start + i] = (x[start + i] - x[start + i - 1]) * pivot;
        }
      for (int i = length - 2; i >= 0; i--) /* { dg-message "store 'x'" } */
        x[start + i] -= upper[start + i] * x[start + i + 1];
    }
}

/* What is read two steps later has to be in memory by then.  */
__attribute__ ((noipa)) static void
second_order (int n, int length, unsigned *x, unsigned *y)
{
#pragma acc parallel loop if (offload)
  for (int row = 0; row < n; row++)
    {
      long start = (long)row * length;
      for (int i = 2; i < length; i++) /* { dg-message "store 'y' " } */
        y[start + i] = x[start + i] += 3 * x[start + i - 2];
    }
}

int
main (void)
{
  for (int length = 1; length < 50; length += 8)
    {
      CHECK (word, 3500, solve (70, length, A, B, C));
      CHECK (unsigned, 3500, second_order (70, length, A, B));
    }
  CHECK (word, 3500, solve (70, 20, A, B, B));
  for (int n = 5; n < 300; n += 27 + n)
    {
      CHECK (word, 2400, corners (n, A, B, C));
      CHECK (int, 8 * 7 * 300, picked (n, A, (struct mixed *)B));
    }
  CHECK (char, 2500, packed (100, A, (struct tight *)B));
  CHECK (word, 2400, corners (64, A, B, B + 512));
  CHECK (word, 36 * 15 * 15, cells (15, (void *)A, (void *)B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

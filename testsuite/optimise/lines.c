/* Line solvers whose iterations pass elements on, also where the arrays or
   their planes turn out to overlap.
   { dg-options "-fplugin-arg-accplug-info -fplugin-arg-accplug-variant=roomy" }
   { dg-all-parallel } */

#include "support/check.h"

typedef unsigned long word;

/* Each step updates the next two rows, in planes that lie PLANE apart.  */
__attribute__ ((noipa)) static void
forwards (int n, int rows, int plane, word *a, const word *b)
{
#pragma acc parallel loop independent if (offload)
  for (int i = 0; i < n; i++)      /* { dg-message "takes more registers" } */
    for (int k = 0; k < rows; k++) /* { dg-message "an iteration early" } */
      for (int m = 0; m < 3; m++)
        {
          word *own = a + m * plane + k * n + i;
          own[0] *= b[k * n + i] + 1;
          own[n] -= 3 * own[0];
          own[2 * n] += own[0] * own[n] + b[k * n + n + i];
        }
}

/* Each step reads the two before, and some store a second time.  */
__attribute__ ((noipa)) static void
backwards (long n, long rows, word *a, const word *b, word *c)
{
#pragma acc parallel loop independent if (offload)
  for (long i = 0; i < n; i++)
    for (long k = rows - 1; k >= 0; k--) /* { dg-message "an iteration early" } */
      {
        long at = k * n + i;
        a[at] -= b[at] * a[at + n] + b[at + n] * a[at + 2 * n];
        if (a[at] & 1)
          a[at] += c[at + n];
        c[at] = c[at + n] * 3 + a[at] + b[2 * at] + b[2 * at + 1];
        if (c[at] & 2)
          c[at + n] = 7;
        c[i + (rows + 1) * n] += a[at + n] + b[3 * at];
      }
}

/* What the next step reads is stored only sometimes, and the test is last.  */
__attribute__ ((noipa)) static void
sometimes (long n, long rows, word *a, const word *b)
{
#pragma acc parallel loop independent if (offload)
  for (long i = 0; i < n; i++)
    {
      long k = 0;
      do
        {
          long at = k * n + i;
          for (int m = 0; m < 6; m++)
            a[at] += b[at + m] * b[at + m + n];
          if (a[at] & 1)
            a[at + n] = a[at] + 5;
        }
      while (++k < rows);
    }
}

int
main (void)
{
  for (int rows = 0; rows < 10; rows += 1 + rows)
    {
      CHECK (word, 2000, forwards (37, rows, 37 * 12, A, B));
      CHECK (word, 2000, forwards (37, rows, 37, A, B));
      CHECK (word, 2000, forwards (37, rows, 0, A, B));
      CHECK (word, 2000, forwards (37, rows, 37 * 12, A, A + 37));
      CHECK (word, 2000, backwards (37, rows, A, B, C));
      CHECK (word, 2000, backwards (37, rows, A, B, A + 37));
      CHECK (word, 2000, sometimes (37, rows, A, B));
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

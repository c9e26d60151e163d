/* Elements that stay in registers for one iteration, also where the arrays or
   their planes turn out to overlap.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include "support/check.h"

typedef unsigned long word;

/* Triangular loops over a block whose planes lie PLANE apart.  */
__attribute__ ((noipa)) static void
eliminate (int n, int plane, word *a, word *b)
{
#pragma acc parallel loop independent if (offload)
  for (int i = 0; i < n; i++)
    for (int k = 1; k < 4; k++) /* { dg-message "stores 'b' only once" } */
      {
        word *block = a + k * n + i, *right = b + k * n + i;
        right[0] += right[-n];
        for (int p = 0; p < 3; p++)
          for (int r = 0; r < 3; r++)
            if (r != p)
              {
                word factor = block[(3 * r + p) * plane] + 1;
                for (int c = p + 1; c < 3; c++)
                  block[(3 * r + c) * plane]
                      -= factor * block[(3 * p + c) * plane];
                right[r * plane] -= factor * right[p * plane];
              }
      }
}

/* Addresses that are loaded, and stores that may not happen.  */
__attribute__ ((noipa)) static void
scattered (int n, word *x, const word *order, word *y)
{
#pragma acc parallel loop independent if (offload)
  for (int i = 0; i < n; i++) /* { dg-message "loads 'x'.* no more than once" } */
    {
      word *own = x + 4 * (7L * i + (int)order[i]);
      y[i] = own[0];
      if (y[i] & 1)
        own[1] = 5, own[3] = 9;
      y[i] += own[1];
      own[1] = own[2] + y[i];
      if (y[i] & 2)
        own[0] = own[3] + own[1];
      own[2] = own[0] * own[1];
    }
}

/* A private array, and a loop whose count is zero in one step.  */
__attribute__ ((noipa)) static void
substitute (int n, const word *matrix, word *out)
{
#pragma acc parallel loop if (offload)
  for (int i = 0; i < n; i++)
    {
      word x[5];
      int c = 0;
      for (int r = 0; r < 5; r++)
        {
          word sum = r;
          for (c = 0; c < r; c++)
            sum += matrix[(5 * r + c) * n + i] * x[c];
          out[r * n + i] = x[r] = sum + c;
        }
    }
}

/* An infinity that the plain formula would turn into a NaN.  */
__attribute__ ((noipa)) static void
powers (int n, int m, double *out)
{
#pragma acc parallel loop if (offload)
  for (int i = 0; i < n; i++)
    {
      double huge = i % 3 ? 1 : __builtin_inf ();
      double _Complex z = __builtin_complex (huge, huge), product = 1;
      for (int k = 0; k < m; k++)
        product = product * z;
      out[i] = i % 3 ? __real__ product + 3 * __imag__ product
                     : __builtin_isinf (__real__ product) * 1.0
                           || __builtin_isinf (__imag__ product);
    }
}

int
main (void)
{
  CHECK (word, 2000, eliminate (45, 200, A, B));
  CHECK (word, 2000, eliminate (45, 45, A, B));
  CHECK (word, 2000, eliminate (45, 0, A, B));
  CHECK (word, 2000, eliminate (45, 180, A, A + 45));
  CHECK (word, 2000, scattered (70, A, B, C));
  CHECK (word, 2000, scattered (70, A, B, B));
  CHECK (word, 2000, substitute (70, A, B));
  CHECK (word, 2000, substitute (70, A, A + 350));
  for (int m = 1; m < 7; m += 2)
    CHECK (double, 70, powers (70, m, A));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Maths, complex numbers, memory and wide reals agree with the host's.
   { dg-options "-lm" }  */

#define _GNU_SOURCE
#include <assert.h>
#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum
{
  N = 96
};

#define REALS(F)                                                           \
  (sin##F (x) * cos##F (x) + tan##F (x / 4) + exp##F (x) + log##F (x)      \
   + pow##F (x, 1.7f) + sqrt##F (x) + cbrt##F (x) + atan2##F (x, 2)        \
   + tanh##F (x) + erf##F (x) + tgamma##F (x) + hypot##F (x, 3)            \
   + fmod##F (x, .75f) + fmin##F (x, 1) + fmax##F (x, 1) + fabs##F (1 - x) \
   + floor##F (x) + ceil##F (x) + round##F (x) + lround##F (x)             \
   + ldexp##F (x, i % 3) + frexp##F (x, &power) + fma##F (x, x, 1)         \
   + cabs##F (cexp##F (I * x) / csqrt##F (x + I) * (x - I)))

static double
doubles (int i)
{
  double x = (i + 1) / 32.;
  int power;
  double sum = REALS ();
  return sum + power + __builtin_powi (x, i % 5);
}

static float
floats (int i)
{
  float x = (i + 1) / 32.f;
  int power;
  return REALS (f);
}

static int
memory (int i)
{
  int count = 3 * i * i + 2, local[i + 1];
  char *text = malloc (count + 1);
  memset (text, 'a', count);
  text[count] = 0;
  memmove (text + 1, text, count - 1);
  for (int k = 0; k <= i; k++)
    local[k] = k;
  int *copy = realloc (calloc (1, sizeof *copy), sizeof local);
  memcpy (copy, local, sizeof local);
  int result = strlen (text) + copy[i / 2];
  free (copy);
  free (text);
  return result;
}

static long double
wide (int i, const long double *third)
{
  long double complex z = *third + i * I;
  long double x = creall (z * conjl (z) + 1) / (i + 1);
  for (int k = 0; k < i % 4; k++)
    x = x > 20 ? sqrtl (x) : fmaxl (-x, .5) - (long)x;
  return x + (float)x + (__float128)x / 7;
}

int
main (void)
{
  double one[N];
  float two[N];
  int three[N];
  long double four[N], third = 1.L / 3, total = 0;
#pragma acc parallel loop reduction(+:total) /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    {
      one[i] = doubles (i);
      two[i] = floats (i);
      three[i] = memory (i);
      four[i] = wide (i, &third);
      total += 1 + 0x1p-56L;
    }
  for (int i = 0; i < N; i++)
    assert (fabs (one[i] / doubles (i) - 1) < 1e-14
            && fabs (two[i] / floats (i) - 1) < 1e-5 && three[i] == memory (i)
            && four[i] == wide (i, &third));
  assert (total == N + N * 0x1p-56L);

  /* The imaginary part of a wide number lies where the host has it.  */
  long double complex points[N], sum = 1 + 2 * I;
  for (int i = 0; i < N; i++)
    points[i] = 1 + i * I;
#pragma acc parallel loop reduction(+:sum) /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    {
      __imag__ points[i] += 1;
      sum += points[i];
    }
  assert (sum == N + 1 + (N * (N + 1) * 0.5 + 2) * I && points[3] == 1 + 4 * I);

  /* Squares of these would overflow.  */
  long double complex divisors[N];
  for (int i = 0; i < N; i++)
    {
      divisors[i] = 0x1p10000L * (i % 2 ? 1 + 4 * I : 4 - I);
      points[i] = divisors[i] * (i + 2 * I);
    }
#pragma acc parallel loop /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    points[i] /= divisors[i];
  for (int i = 0; i < N; i++)
    assert (points[i] == i + 2 * I);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each quotient of special doubles has the host's bits, zeros' signs too.  */
/* { dg-all-parallel } */
#include <math.h>

enum
{
  COUNT = 13
};

double values[COUNT] = { 0, -0.0, 1, -3, 5e-324, -1e-320, 1e-300,
                         1e308, -1e308, 1e-150, INFINITY, -INFINITY, NAN };

/* A kernel gets its scalars as words, and a tile uses each several times.  */
__attribute__ ((noipa)) static void
slopes (int n, double step, double (*restrict to)[512], double (*restrict from)[512])
{
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      to[i][j] = (from[i][j + 1] - from[i][j]) / step;
}

/* 1 / sqrtf, over floats of every exponent and sign.  */
static int
wrong_inverse_roots (void)
{
  enum
  {
    SAMPLES = 1 << 18
  };
  static union
  {
    unsigned bits;
    float real;
  } in[SAMPLES];
  static float out[SAMPLES];
  for (unsigned i = 0; i < SAMPLES; i++)
    in[i].bits = (i & 511) << 23 | (i < 1024 ? (i >> 9) * 0x7fffff : i * 2654435761U >> 9);
#pragma acc parallel loop
  for (int i = 0; i < SAMPLES; i++)
    out[i] = 1 / sqrtf (in[i].real);
  int wrong = 0;
  for (int i = 0; i < SAMPLES; i++)
    {
      float expected = 1 / sqrtf (in[i].real);
      wrong |= isnan (expected) ? !isnan (out[i]) : out[i] != expected;
    }
  return wrong;
}

int
main (void)
{
  double quotients[COUNT][COUNT];
  static double slope[40][512], height[40][512];
  height[3][5] = 1;
  slopes (40, 7, slope, height);
  int wrong = slope[3][4] != 1. / 7 || slope[3][5] != -1. / 7 || slope[0][0] != 0;
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < COUNT; i++)
    for (int j = 0; j < COUNT; j++)
      quotients[i][j] = values[i] / values[j];
  for (int i = 0; i < COUNT; i++)
    for (int j = 0; j < COUNT; j++)
      {
        double expected = values[i] / values[j], found = quotients[i][j];
        wrong += isnan (expected) ? !isnan (found)
                                  : found != expected || !signbit (found) != !signbit (expected);
      }
  return wrong || wrong_inverse_roots ();
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

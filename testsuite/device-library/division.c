/* Each quotient of special doubles has the host's bits, zeros' signs too.  */
/* { dg-all-parallel } */
#include <math.h>

enum
{
  COUNT = 13
};

double values[COUNT] = { 0, -0.0, 1, -3, 5e-324, -1e-320, 1e-300,
                         1e308, -1e308, 1e-150, INFINITY, -INFINITY, NAN };

/* Kernels get their scalars as words.  */
__attribute__ ((noipa)) static int
scale_fails (double top, double bottom)
{
  double over[COUNT], under[COUNT];
#pragma acc parallel loop
  for (int i = 0; i < COUNT; i++)
    {
      over[i] = values[i] / bottom;
      under[i] = top / values[i];
    }
  return over[3] != -3 / bottom || under[3] != top / -3;
}

int
main (void)
{
  double quotients[COUNT][COUNT];
  int wrong = scale_fails (0, 7);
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
  return wrong;
}

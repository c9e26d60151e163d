/* Calls through pointers that the host made, and that device code did.
   { dg-additional-sources support/apply.c } { dg-all-parallel }  */

#include <assert.h>

typedef double function (double);
#pragma acc routine seq
double sum_of (function *, int);
#pragma acc routine seq
double halved (double);

static double offset = 1;

#pragma acc routine seq
static double
squared (double value)
{
  return value * value + offset;
}

static double
cubed (double value)
{
  return value * value * value;
}

struct model
{
  int terms;
  function *law;
};

static void __attribute__ ((noipa))
tabulate (function *given, const struct model *models, double *out)
{
#pragma acc parallel loop copyin(models[0:2]) copyout(out[0:64])
  for (int i = 0; i < 64; i++)
    out[i] = given (i) + models[i % 2].law (models[i % 2].terms);
}

int
main (void)
{
  double out[64];
  struct model models[] = { { 3, squared }, { 5, halved } };
  tabulate (squared, models, out);
  assert (out[4] == 17 + 10 && out[5] == 26 + 2.5);
  offset = 0;
  tabulate (halved, models, out);
  assert (out[4] == 2 + 9 && out[5] == 2.5 + 2.5);

#pragma acc parallel loop copyout(out)
  for (int i = 0; i < 64; i++)
    out[i] = sum_of (i % 2 ? cubed : squared, i) + sum_of (halved, 5);
  assert (out[4] == 14 + 5 && out[5] == 100 + 5);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Routines in another file: recursion both ways, undeclared globals, each
   level of parallelism, and bind.
   { dg-additional-sources support/elsewhere.c } { dg-options "-lm" }  */

#include <assert.h>
#include <math.h>
#include <openacc.h>
#include <stdlib.h>

extern int calls[];
extern double gain, *profile;
void set_bias (int);
#pragma acc routine seq
int is_even (int);
#pragma acc routine seq
double shaped (int);
#pragma acc routine seq
int on_device (acc_device_t);
#pragma acc routine vector
long row_sum (const int *, int);
#pragma acc routine gang
void bump (int *, int);

#pragma acc routine seq
int
is_odd (int number)
{
  return number != 0 && is_even (number - 1);
}

#pragma acc routine seq bind("tuned")
static int
plain (int value)
{
  return value;
}

int
main (void)
{
  enum
  {
    N = 64
  };
  double out[N];
  int data[N], here[N];
  long sums[N];
  acc_device_t type = acc_get_device_type ();
  profile = malloc (N * sizeof *profile);

  for (int round = 1; round <= 3; round++)
    {
      gain = round;
      set_bias (100 * round);
      for (int i = 0; i < N; i++)
        profile[i] = i + round;
#pragma acc parallel loop async(round) copyout(out, here) /* { dg-parallel } */
      for (int i = 0; i < N; i++)
        {
          out[i] = shaped (i) + is_even (i % 12);
          here[i] = on_device (type) + plain (i);
        }
#pragma acc wait
      for (int i = 0; i < N; i++)
        assert (calls[i] == round && here[i] == (type == acc_device_multicore ? 1 : 1001) + i
                && out[i] == round * (i + round) + "31415926"[i % 8] - '0' + 100 * round + floor (exp (i / 64.)) + !(i % 2));
    }
  assert (plain (1) == 1);

  /* A routine sees the device's copy where there is one.  */
  gain = 0;
#pragma acc data copyin(gain)
  {
    gain = 7;
#pragma acc serial copyout(out[0:1])
    out[0] = shaped (0);
    assert (out[0] == 304 + (type == acc_device_multicore ? 21 : 0));
  }

  for (int i = 0; i < N; i++)
    data[i] = i;
#pragma acc parallel num_gangs(5) copy(data)
  bump (data, N);
#pragma acc parallel loop copy(data)
  for (int half = 0; half < 2; half++)
    bump (data + half * N / 2, N / 2);
#pragma acc parallel loop gang copyin(data) /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    sums[i] = row_sum (data, i);
  for (int i = 0; i < N; i++)
    assert (data[i] == i + 22 && sums[i] == i * (i - 1) / 2 + 22 * i);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

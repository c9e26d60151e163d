/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The iterations are independent, but each has two names for one element of its
   record.  The accesses keep their order.  { dg-all-parallel } */

#include <assert.h>

enum
{
  N = 3000
};

static double data[3 * N];
static int places[N];

__attribute__ ((noipa)) static void
load_after_store (double *out, const double *in, int shift)
{
#pragma acc kernels
  for (long i = 0; i < N; i++)
    {
      out[3 * i] = 1;
      out[3 * i + 1] = in[3 * i];
    }
  assert (data[1] == 1 && data[3 * N - 2] == 1);

#pragma acc parallel loop copy(data)
  for (long i = 0; i < N; i++)
    {
      data[2 * i] = 2;
      data[2 * i + 1] = data[2 * i + shift];
    }
  assert (data[1] == 2 && data[2 * N - 1] == 2);

#pragma acc parallel loop copy(data)
  for (long i = 0; i < N; i++)
    {
      data[2 * i] = 3;
      data[2 * i + 1] = data[places[i]];
    }
  assert (data[1] == 3 && data[2 * N - 1] == 3);
}

__attribute__ ((noipa)) static void
store_after_store (double *first, double *second)
{
#pragma acc parallel loop copy(data)
  for (long i = 0; i < N; i++)
    {
      first[2 * i] = 4;
      second[2 * i] = 5;
      first[2 * i + 1] = 6;
    }
  assert (data[0] == 5 && data[2 * N - 2] == 5);
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    places[i] = 2 * i;
  load_after_store (data, data, 0);
  store_after_store (data, data);
  return 0;
}

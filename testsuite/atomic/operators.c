/* Each operator of atomic update and capture, on elements, members and what a
   gang shares.
   { dg-all-parallel } */

#include <assert.h>

#define ATOMIC _Pragma ("acc atomic")
#define CAPTURE _Pragma ("acc atomic capture")

enum
{
  N = 200
};

static struct cell
{
  char small;
  short medium;
  unsigned bits[3];
  long shifted[2];
  float product;
  double quotient, sum;
  double _Complex z;
  long double wide;
} cell = { 0, 0, { ~0u }, { 1, 1L << 40 }, 1, 1024, 0, 0, 0 };

static void
updates (struct cell *c)
{
#pragma acc parallel loop copy(c[:1])
  for (int i = 0; i < N; i++)
    {
      ATOMIC
      c->small += i % 2;
      ATOMIC
      c->medium = c->medium - i;
      ATOMIC
      c->bits[0] &= ~(1u << i % 8);
      ATOMIC
      c->bits[1] |= 1u << i % 8;
      ATOMIC
      c->bits[2] = i ^ c->bits[2];
      ATOMIC
      c->sum -= i * 0.5f;
      ATOMIC
      c->wide += 1;
      if (i % 20)
        continue;
      ATOMIC
      c->shifted[0] <<= 2;
      ATOMIC
      c->shifted[1] >>= 1;
      ATOMIC
      c->product *= 2;
      ATOMIC
      c->quotient /= 2;
    }
  assert (c->small == N / 2 && c->medium == -N * (N - 1) / 2);
  assert (c->bits[0] == ~255u && c->bits[1] == 255 && c->bits[2] == 0);
  assert (c->shifted[0] == 1 << 20 && c->shifted[1] == 1 << 30);
  assert (c->product == 1024 && c->quotient == 1);
  assert (c->sum == -N * (N - 1) / 4 && c->wide == N);
}

static void
in_a_gang (void)
{
  int seen[5][N] = { 0 };
#pragma acc parallel loop gang
  for (int g = 0; g < 5; g++)
    {
      int next = 0;
      float bins[2] = { 0, 0 };
#pragma acc loop vector
      for (int i = 0; i < N; i++)
        {
          int mine;
          CAPTURE
          {
            next += 1;
            mine = next;
          }
          seen[g][mine - 1]++;
          ATOMIC
          bins[i % 2]++;
        }
      seen[g][0] += next + bins[1];
    }
  for (int g = 0; g < 5; g++)
    for (int i = 0; i < N; i++)
      assert (seen[g][i] == (i ? 1 : 1 + N + N / 2));
}

/* The bins at both ends lie outside any copy that a block keeps.  */
static void
histogram (double *bins, int size)
{
#pragma acc kernels
  for (int i = 0; i < 3 * size; i++)
#pragma acc atomic
    bins[i * 7 % size - 100] += 1;
  for (int i = 0; i < size; i++)
    assert (bins[i - 100] == 3);
}

int
main (void)
{
  static double bins[5000];
  updates (&cell);
  in_a_gang ();
  histogram (bins + 100, 5000);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each form of atomic on C's complex numbers.  { dg-all-parallel }  */

#include <assert.h>
#include <complex.h>

struct cell
{
  int hits;
  union
  {
    float complex field[2];
  };
};

int
main (void)
{
  enum
  {
    N = 96
  };
  double complex sum = 0, turns = 1, ticket = 0, seen[N], last = 0;
  struct cell cells[3] = { 0 }, *cell = cells;
#pragma acc parallel loop copy(sum, turns, ticket, last, cell[0:3]) copyout(seen)
  for (int i = 0; i < N; i++)
    {
      double complex before, after, copy;
#pragma acc atomic
      sum += i + 2 * I;
#pragma acc atomic update
      turns = I * turns;
#pragma acc atomic
      (cell + i % 3)->field[i % 2] -= I;
#pragma acc atomic
      cell[i % 3].hits++;
#pragma acc atomic capture
      {
        before = ticket;
        ticket += 1 + I;
      }
#pragma acc atomic capture
      after = *cell->field += 0;
#pragma acc atomic write
      last = i + i * I;
#pragma acc atomic read
      copy = last;
      seen[(int)creal (before)]
          = before + creal (after) + (creal (copy) - cimag (copy));
    }
  assert (sum == N * (N - 1) / 2 + 2 * N * I && turns == 1
          && ticket == N + N * I);
  assert (cells[1].hits == N / 3 && cells[2].field[1] == -16 * I);
  for (int i = 0; i < N; i++)
    assert (seen[i] == i + i * I);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

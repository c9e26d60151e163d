/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Without a clause, huge terms that cancel one after another do not overflow.
   A clause on one variable allows nothing for another.  */

#include <assert.h>
#include <complex.h>
#include <math.h>

enum
{
  N = 40000,
  ROWS = 40
};

static double terms[N], factors[N], peaks[N], sums[ROWS], bins[4];
static float singles[N];
static double complex pairs[N];
static int keys[N];

static void
scalars (void)
{
  double sum = 3, scaled = 0;
  float single = 0;
  double complex pair = 0;
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    {
      sum += terms[i];
      single -= singles[i];
      pair += pairs[i];
    }
  assert (fabs (sum) <= 3 && single == -0x1p126F && pair == 0x1p1022 * I);

#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < N - 1; i++)
    scaled += terms[i] /= 2;
  assert (scaled == 0x1p1021);
  terms[N - 1] /= 2;
}

static void
elements (int length)
{
#pragma acc kernels /* { dg-parallel } */
  for (int row = 0; row < ROWS; row++)
    for (int i = 0; i < length; i++)
      sums[row] += terms[row * length + i];
  for (int row = 0; row < ROWS; row++)
    assert (sums[row] == 0);

#pragma acc kernels /* { dg-parallel } */
  for (int row = 0; row < ROWS; row++)
    {
      double sum = row == 1 ? -INFINITY : 0;
      int count = 0;
      for (int i = 0; i < length - 1; i++)
        {
          sum += row == 2 && i == 5 ? NAN : terms[row * length + i];
          count++;
        }
      sums[row] = row == 2 && isnan (sum) ? count : sum;
    }
  assert (sums[0] == 0x1p1021 && sums[1] == -INFINITY && sums[2] == length - 1);

#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < N - 1; i++)
    bins[keys[i]] += terms[i];
  assert (bins[0] == 0 && bins[1] == 0 && bins[2] == 0 && bins[3] == 0x1p1021);
}

/* The running sums go from near -DBL_MAX to near DBL_MAX, in two terms.  */
static void
swings (int length, double start)
{
  static double rises[N], halves[N][2];
  const double big = 0x1.8p1023;
  rises[100] = rises[101] = halves[9][0] = halves[9][1] = big;
  double plain = -big, lost = start, squares = start, pairs = -big,
         rows = -big, chosen = -big;
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    {
      plain += rises[i];
      lost += rises[i];
      squares += fabs (rises[i]);
      pairs = pairs + halves[i][0] + halves[i][1];
    }
  assert (plain == big && lost == start && squares == start && pairs == big);

#pragma acc kernels /* { dg-parallel } */
  for (int row = 0; row < ROWS; row++)
    for (int i = 0; i < length; i++)
      rows += rises[row * length + i];
  assert (rows == big);

#pragma acc kernels /* { dg-parallel } */
  for (int row = 0; row < ROWS; row++)
    {
      sums[row] = 0;
      for (int i = 0; i < length; i++)
        chosen += rises[row * length + i];
    }
  assert (chosen == big);

  sums[0] = bins[0] = -big;
#pragma acc kernels /* { dg-parallel } */
  for (int row = 0; row < ROWS; row++)
    for (int i = 0; i < length; i++)
      sums[row] += rises[row * length + i];
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    bins[keys[i]] = bins[keys[i]] + halves[i][0] + halves[i][1];
  assert (sums[0] == big && bins[0] == big);

  bins[1] = -big;
#pragma acc kernels /* { dg-parallel } */
  for (int row = 0; row < ROWS; row++)
    for (int i = 0; i < length; i++)
      bins[keys[row + 2]] += rises[row * length + i];
  assert (bins[1] == big);

  static double wide[N];
  wide[3] = 0x1.8p128;
  float narrow = -0x1.8p127F;
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    narrow += wide[i]; /* NOLINT(*-narrowing-conversions)  */
  assert (narrow == 0x1.8p127F);

  double dropped = 0;
#pragma acc kernels
  for (int i = 0; i < N; i++)
    {
      double tried = dropped + halves[i][0] - halves[i][1] + 1;
      dropped = keys[i] ? tried : dropped;
    }
  assert (dropped == 0.75 * N);
}

static void
beside_clauses (void)
{
  double named = 1, product = 1, highest = 0, last = 0;
#pragma acc kernels
  {
#pragma acc loop reduction(* : named) reduction(max : highest)
    for (int i = 0; i < N; i++)
      {
        named *= i == 7 ? 2 : 1;
        highest = highest > i ? highest : i;
      }
    for (int i = 0; i < N; i++)
      product *= factors[i];
    for (int i = 0; i < N; i++)
      last = last > peaks[i] ? last : peaks[i];
  }
  assert (named == 2 && highest == N - 1 && product == 1 && last == 1);
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    {
      int sign = i % 2 ? -1 : 1;
      terms[i] = sign * 0x1p1022;
      singles[i] = i == N - 1 ? 0 : (float)sign * 0x1p126F;
      pairs[i] = i == N - 1 ? terms[i] : terms[i] + terms[i] * I;
      keys[i] = i / 2 % 4;
      factors[i] = ldexp (1, 600 * sign);
      peaks[i] = i < N / 2 ? 9 : i == N / 2 ? NAN
                                            : 1;
    }
  scalars ();
  elements (N / ROWS);
  swings (N / ROWS, -INFINITY);
  beside_clauses ();
  return 0;
}

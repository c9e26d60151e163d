/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running values that live in an element or a member are scans too.
   { dg-options "-fplugin-arg-accplug-info" } */

#include <algorithm>
#include <cassert>
#include <vector>

static const int N = 5000;

struct list
{
  int size;
  double *values;
};

__attribute__ ((noipa)) static void
offsets (int *start, const int *rows, const double *values, int count)
{
#pragma acc kernels // { dg-parallel }
  for (int i = 0; i < count; i++)
    {
      int kept = 0;
      for (int k = rows[i]; k < rows[i + 1]; k++)
        kept += values[k] > 1;
      start[i + 1] = start[i] + kept;
    }
}

__attribute__ ((noipa)) static void
sum_backwards (long *sums, const long *terms, int count)
{
#pragma acc kernels
  for (int i = count - 2; i >= 0; i--)
    sums[i] = sums[i + 1] + terms[i];
}

static void
elements ()
{
  std::vector<int> rows (N + 1), start (N + 1, 7);
  std::vector<double> values (2L * N);
  for (int i = 0; i <= N; i++)
    rows[i] = 2 * i;
  for (int k = 0; k < 2 * N; k++)
    values[k] = k % 4;
  offsets (start.data (), rows.data (), values.data (), N);
  for (int i = 0; i <= N; i++)
    assert (start[i] == 7 + i / 2 * 2);

  std::vector<long> sums (N + 1, 1);
  sum_backwards (nullptr, nullptr, 0);
  sum_backwards (sums.data (), sums.data (), N);
  assert (sums[0] == N && sums[N - 1] == 1);
  /* Each term is the sum before it.  */
  std::fill (sums.begin (), sums.end (), 1);
  sum_backwards (sums.data (), sums.data () + 1, 41);
  assert (sums[0] == 1L << 40);
}

static void
members ()
{
  static double from[N], kept[N], highest[N];
  for (int i = 0; i < N; i++)
    from[i] = highest[i] = i % 10 + (i == N / 2 ? 50 : 0);
  list out = { 2, kept };
#pragma acc kernels copy(out, kept) // { dg-parallel }
  for (int i = 0; i < N; i++)
    if (from[i] == 3)
      kept[out.size++] = i;
  assert (out.size == 2 + N / 10 && kept[2] == 3 && kept[out.size - 1] == N - 7);

#pragma acc kernels // { dg-parallel }
  for (int i = 1; i < N; i++)
    highest[i] = std::max (highest[i - 1], highest[i]);
  assert (highest[5] == 5 && highest[99] == 9 && highest[N - 1] == 50);
}

/* A variable that the loop passes by keeps what its other name gives it.  */
__attribute__ ((noipa)) static void
passed_by (int count, bool is_on)
{
  float value = 7, *same = &value;
#pragma acc kernels copy(same[0:1]) // { dg-warning "no loop" .+1 }
  for (int i = 0; i < count; i++)
    {
      *same += (float)((int)*same % 4);
      if (is_on)
        value += (float)((int)value % 8);
    }
  assert (value == 12);
}

/* The list of three is no loop of its own.  */
static void
edit_distance ()
{
  const int side = 300;
  static int cost[side][side];
  for (int i = 0; i < side; i++)
    cost[i][0] = cost[0][i] = i;
#pragma acc kernels              // { dg-parallel }
  for (int i = 1; i < side; i++) // { dg-message "wavefronts" }
    for (int j = 1; j < side; j++)
      cost[i][j] = std::min ({ cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                               cost[i - 1][j - 1] + (i != j + 1) });
  assert (cost[side - 1][side - 1] == 2 && cost[side - 1][side - 2] == 1);
}

int
main ()
{
  elements ();
  members ();
  passed_by (40, false);
  edit_distance ();
  return 0;
}

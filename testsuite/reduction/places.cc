/* What can be reduced into, and from which loops.
   { dg-all-parallel } */

#include <cassert>
#include <complex>
#include <cstring>
#include <vector>

const int n = 50;
#define EACH(index) for (int index = 0; index < n; index++)
const int triangle = n * (n - 1) / 2;

static void
sections (double *heap, int size)
{
  long square[2][3] = {}, sized[size], single[3] = { 1, 2, 3 };
  std::memset (sized, 0, sizeof sized);
#pragma acc parallel loop reduction(+:heap[2:size], square, sized, single[1])
  EACH (i)
  {
    heap[2 + i % size] += 0.5;
    square[i % 2][2]++, sized[i % size]++;
    single[1] += i;
    if (i == 7)
      single[2] = 9, heap[0] = 9;
  }
  assert (heap[0] == 9 && heap[1] == 0 && heap[2] == 5 && heap[6] == 5);
  assert (square[1][2] == n / 2 && sized[4] == 10);
  assert (single[0] == 1 && single[1] == 2 + triangle && single[2] == 9);
#pragma acc parallel loop reduction(+:heap[0:2]) reduction(max:heap[2:2])
  EACH (i)
  heap[i % 2] += 1,
      heap[3] = heap[3] > i ? heap[3] : i;
  assert (heap[0] == 34 && heap[1] == 25 && heap[3] == n - 1);
}

static void
rows (long *sums, double (*pairs)[2], long *ragged)
{
#pragma acc parallel loop gang copy(sums[:n], pairs[:n])
  EACH (i)
#pragma acc loop vector reduction(+:sums[i], pairs[i][0:2])
  EACH (j)
  sums[i] += i * j,
      pairs[i][j % 2] += i;
  EACH (i)
  assert (sums[i] == i * triangle && pairs[i][1] == i * n / 2);

#pragma acc parallel loop gang copy(ragged[:n * n])
  EACH (i)
#pragma acc loop vector reduction(+:ragged[i * n:i + 1])
  EACH (j)
  ragged[i * n + j % (i + 1)]++;
  EACH (i)
  assert (ragged[i * n] == (n + i) / (i + 1));

#pragma acc parallel loop gang
  EACH (i)
  {
    long moments[2] = { 1, 1 };
#pragma acc loop worker vector reduction(+:moments)
    EACH (j)
    moments[j % 2] += i;
    sums[i] = moments[0] + moments[1];
  }
  EACH (i)
  assert (sums[i] == 2 + i * n);
}

struct totals
{
  int count;
  double weight;
  float moments[2];

  void
  add ()
  {
#pragma acc parallel loop reduction(+:count, this->weight, moments)
    EACH (i)
    count++, weight += i, moments[i % 2]++;
  }
};

static void
records (totals &by_reference, long &scalar, totals *pointed, long *bare)
{
#pragma acc parallel loop reduction(+:by_reference, scalar, pointed->count, bare[:1])
  EACH (i)
  {
    by_reference.count++, by_reference.weight += i, by_reference.moments[1]++;
    scalar += i, pointed->count++, *bare += 2;
  }
  by_reference.add ();
  assert (by_reference.count == 2 * n && by_reference.weight == 2 * triangle);
  assert (by_reference.moments[1] == n + n / 2);
  assert (scalar == triangle && pointed->count == n && *bare == 2 * n);

  struct
  {
    short count;
    double weight;
  } several[2] = {};
  std::vector<double> bins (3);
#pragma acc parallel loop reduction(+:several, bins[0:3])
  EACH (i)
  several[i % 2].count++,
      several[1].weight += 0.5, bins[i % 3]++;
  assert (several[0].count == n / 2 && several[1].weight == n / 2);
  assert (bins[2] == n / 3);
}

static void
levels ()
{
  long all = 1, planes[n];
#pragma acc parallel loop gang reduction(+:all) num_workers(4) vector_length(32)
  EACH (i)
  {
    long plane = i;
    all++;
#pragma acc loop worker reduction(+:plane, all)
    EACH (j)
    {
      int most = -1;
#pragma acc loop vector reduction(max:most) reduction(+:all)
      EACH (k)
      most = most > j + k ? most : j + k,
      all++;
      plane += most;
    }
    planes[i] = plane;
  }
  assert (all == 1 + n + n * n * n);
  EACH (i)
  assert (planes[i] == i + triangle + n * (n - 1));

  long gangs = 1, twice = 1, bins[2] = { 1, 1 };
#pragma acc parallel num_gangs(7) reduction(+:gangs, twice, bins)
  {
    gangs++, bins[0]++;
#pragma acc loop gang reduction(+:twice, bins)
    EACH (i)
    twice += i,
        bins[1]++;
#pragma acc loop gang vector
    EACH (i)
    twice += i;
  }
  assert (gangs == 8 && twice == 1 + 2 * triangle);
  assert (bins[0] == 8 && bins[1] == 1 + n);

#pragma acc parallel copy(all)
#pragma acc loop seq
  for (int step = 0; step < 3; step++)
#pragma acc loop gang vector reduction(+:all)
    EACH (i)
  all -= i;
  assert (all == 1 + n + n * n * n - 3 * triangle);
}

#pragma acc routine vector
static double
row_sum (int i)
{
  double sum = 0;
#pragma acc loop vector reduction(+:sum)
  EACH (j)
  sum += i * j;
  return sum;
}

#pragma acc routine worker
static void
add_plane (double &sum, int *counts)
{
#pragma acc loop worker reduction(+:sum, counts[:2])
  EACH (i)
  sum += row_sum (i),
      counts[i % 2]++;
}

static void
routines ()
{
  double total = 0;
#pragma acc parallel loop gang reduction(+:total)
  EACH (i)
  {
    double part = 0;
    int counts[2] = {};
    add_plane (part, counts);
    total += part + counts[1];
  }
  assert (total == n * (triangle * triangle + n / 2));
}

static void
queued ()
{
  double sum = 1, scaled[n];
#pragma acc data copy(sum) copyout(scaled)
  {
    for (int step = 0; step < 2; step++)
#pragma acc parallel loop reduction(+:sum) async(2)
      EACH (i)
    sum += i;
#pragma acc parallel loop async(2)
    EACH (i)
    scaled[i] = sum * i;
#pragma acc wait(2)
  }
  assert (sum == 1 + 2 * triangle && scaled[2] == 2 * sum);
#pragma acc parallel loop reduction(+:sum) async
  EACH (i)
  sum -= 2 * i;
#pragma acc wait
  assert (sum == 1);
}

static float
rounded_sum ()
{
  float sum = 0, bins[2] = {};
#pragma acc parallel loop reduction(+:sum, bins)
  for (int i = 1; i < 30000; i++)
    sum += 1.0f / i, bins[i % 2] += 1.0f / i;
  return sum + bins[0];
}

struct bin
{
  short count;
  double weight[2];
  int most;
};

static void
mixed_records (int size)
{
  bin fixed[25] = {}, *heap = new bin[size]();
#pragma acc parallel loop reduction(+:fixed, heap[:size])
  EACH (i)
  {
    fixed[i % 25].count++;
    fixed[i % 25].weight[i % 2] += i;
    heap[i % size].most += 2;
  }
#pragma acc parallel loop gang
  for (int row = 0; row < 2; row++)
#pragma acc loop vector reduction(max:heap[row * 5:5])
    EACH (i)
    {
      bin &own = heap[row * 5 + i % 5];
      own.most = own.most > i ? own.most : i;
      own.weight[1] = own.weight[1] > row ? own.weight[1] : row;
    }
  assert (fixed[24].count == 2 && fixed[24].weight[0] == 24 && fixed[24].weight[1] == 49);
  assert (heap[9].most == 49 && heap[9].weight[1] == 1 && heap[9].count == 0);
  assert (heap[10].most == 8 && heap[4].weight[1] == 0);
}

int
main ()
{
  static double heap[9], pairs[n][2];
  static long sums[n], ragged[n * n], scalar, bare;
  static totals first, second;
  sections (heap, 5);
  rows (sums, pairs, ragged);
  records (first, scalar, &second, &bare);
  mixed_records (12);
  levels ();
  routines ();
  queued ();
  float once = rounded_sum ();
  for (int again = 0; again < 4; again++)
    assert (rounded_sum () == once);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

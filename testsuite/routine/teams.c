/* Routines that are not inlined share the caller's gangs, workers and lanes.
   { dg-additional-sources support/teams.c }  */

#include "support/teams.h"

#include <assert.h>
#include <openacc.h>

enum
{
  HEIGHT = 12,
  WIDTH = 100,
  LONG = 20000 /* More than a gang has room for.  */
};

static int rows[HEIGHT][WIDTH], who[HEIGHT][WIDTH], line[LONG];

static void
reset (void)
{
  for (int row = 0; row < HEIGHT; row++)
    for (int column = 0; column < WIDTH; column++)
      rows[row][column] = row + column;
}

/* With SEQUENTIAL, the routines were compiled with no team code.  */
static void
check_threads (const int *threads, int count, int least)
{
  int different = 0;
  for (int index = 0; index < count; index++)
    {
      int first = 0;
      while (threads[first] != threads[index])
        first++;
      different += first == index;
    }
#ifdef SEQUENTIAL
  assert (different == 1);
  least = 1;
#endif
  assert (different >= least || acc_get_device_type () == acc_device_multicore);
}

static void
check_dots (const long *sums, int least)
{
  for (long row = 0; row < HEIGHT; row++)
    {
      assert (sums[row] == 7 + 328350 + 4950 * row);
      check_threads (who[row], WIDTH, least);
    }
}

static void
vector_reductions (void)
{
  long sums[HEIGHT];
  reset ();
#pragma acc parallel loop /* { dg-parallel } */
  for (int row = 0; row < HEIGHT; row++)
    sums[row] = dot (rows[row], rows[0], WIDTH, who[row]);
  check_dots (sums, 32);
#pragma acc parallel loop gang worker num_workers(4) vector_length(8)
  for (int row = 0; row < HEIGHT; row++)
    sums[row] = dot (rows[row], rows[0], WIDTH, who[row]);
  check_dots (sums, 8);
#pragma acc parallel num_gangs(3) vector_length(96)
#pragma acc loop gang
  for (int row = 0; row < HEIGHT; row++)
    sums[row] = dot (rows[row], rows[0], WIDTH, who[row]);
  check_dots (sums, 96);
#pragma acc parallel
#pragma acc loop seq
  for (int row = 0; row < HEIGHT; row++)
    sums[row] = dot (rows[row], rows[0], WIDTH, who[row]);
  check_dots (sums, 32);
#pragma acc serial loop /* { dg-sequential } */
  for (int row = 0; row < HEIGHT; row++)
    sums[row] = dot (rows[row], rows[0], WIDTH, who[row]);
  check_dots (sums, 1);

  int bins[HEIGHT][5] = { 0 };
  double all = 0;
#pragma acc parallel loop gang reduction(+:all) /* { dg-parallel } */
  for (int row = 0; row < HEIGHT; row++)
    {
      histogram (rows[row], WIDTH, bins[row], 5);
      struct pair found = summarise ((struct pair){ .5, row }, rows[row], WIDTH);
      all += found.sum + twice (found.last) + triangle (40) - 780;
    }
  assert (all == 6 + 12 * 4950 + 6600 + 2 * (132 + 12 * 99));
  for (int bin = 0; bin < HEIGHT * 5; bin++)
    assert (bins[bin / 5][bin % 5] == WIDTH / 5);
}

static void
shared_arrays (void)
{
  int own[WIDTH];
#pragma acc parallel loop gang private(own) /* { dg-parallel } */
  for (int row = 0; row < HEIGHT; row++)
    {
      for (int column = 0; column < WIDTH; column++)
        own[column] = row + column;
      reverse (own, WIDTH);
      rotate (own, WIDTH);
      for (int column = 0; column < WIDTH; column++)
        rows[row][column] = own[column];
    }
  for (int row = 0; row < HEIGHT; row++)
    for (int column = 0; column < WIDTH; column++)
      assert (rows[row][column] == row + WIDTH - 1 - (column + 1) % WIDTH);

  for (int index = 0; index < LONG; index++)
    line[index] = index;
#pragma acc parallel
  reverse (line, LONG);
  for (int index = 0; index < LONG; index++)
    assert (line[index] == LONG - 1 - index);
}

static void
workers (void)
{
  long sums[2];
  reset ();
#pragma acc parallel loop /* { dg-parallel } */
  for (int half = 0; half < 2; half++)
    sums[half] = reverse_rows (rows[6 * half], 6, WIDTH, who[half]);
  for (int half = 0; half < 2; half++)
    {
      assert (sums[half] == 15 * (104 + 6 * half) - 55);
      check_threads (who[half], 6, 4);
    }
  for (int row = 0; row < HEIGHT; row++)
    for (int column = 0; column < WIDTH; column++)
      assert (rows[row][column] == row + WIDTH - 1 - column);
}

static void
gangs (void)
{
  reset ();
#pragma acc parallel /* { dg-parallel } */
  fill (rows[0], HEIGHT, WIDTH, who[0]);
  check_threads (who[0], HEIGHT * WIDTH, 2 * WIDTH);
#pragma acc parallel num_gangs(5) /* { dg-parallel } */
#pragma acc loop
  for (int round = 0; round < 2; round++)
    fill (rows[0], HEIGHT, WIDTH, who[0]);
  check_threads (who[0], HEIGHT * WIDTH, 4 * WIDTH);
  for (int row = 0; row < HEIGHT; row++)
    for (int column = 0; column < WIDTH; column++)
      assert (rows[row][column] == row * 3001 + column * 4);

#pragma acc parallel num_gangs(4) /* { dg-parallel } */
  set_then_spread (rows[0], HEIGHT, WIDTH);
  for (int row = 0; row < HEIGHT; row++)
    assert (rows[row][WIDTH - 1] == row);

  int calls = 0, scratch[8];
  long sum;
#pragma acc parallel copy(calls) copyout(sum)
  {
    for (int round = 0; round < 3; round++)
      fill_and_mirror (rows[0], rows[1], WIDTH, &calls);
    sum = total (rows[0], WIDTH);
  }
  assert (calls == 3 && rows[0][0] == WIDTH + 2 && sum == 4950 + 3 * WIDTH);

#pragma acc parallel private(scratch)
  sum_through (rows[0], WIDTH, scratch);
#pragma acc parallel num_gangs(7) private(scratch) /* { dg-parallel } */
  sum_through (rows[1], WIDTH, scratch);
  for (int index = 0; index < WIDTH; index++)
    assert (rows[0][index] == 8 * index + 28 && rows[1][index] == rows[0][index]);
}

/* Each level keeps an array while the deeper ones run.  */
#pragma acc routine vector
static long
nested_sum (const int *row, int count, int *lanes)
{
  if (count == 0)
    return 0;
  int doubled[count];
#pragma acc loop vector
  for (int index = 0; index < count; index++)
    {
      doubled[index] = 2 * row[index];
      lanes[index] = __pgi_vectoridx ();
    }
  long sum = nested_sum (doubled, count / 4, lanes);
#pragma acc loop vector reduction(+:sum)
  for (int index = 0; index < count; index++)
    sum += doubled[count - 1 - index];
  return sum;
}

static void
recursion (void)
{
  long sums[HEIGHT];
  reset ();
#pragma acc parallel loop gang /* { dg-parallel } */
  for (int row = 0; row < HEIGHT; row++)
    sums[row] = nested_sum (rows[row], WIDTH, who[row]);
  for (int row = 0; row < HEIGHT; row++)
    assert (sums[row] == nested_sum (rows[row], WIDTH, line)
            && (who[row][5] == 5
                || acc_get_device_type () == acc_device_multicore));
}

int
main (void)
{
  vector_reductions ();
  shared_arrays ();
  workers ();
  gangs ();
  recursion ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What one region found attached says nothing about the pointers that another
   follows.  */
/* { dg-all-parallel } */

#include <assert.h>
#include <stdlib.h>

enum
{
  ROWS = 30
};

struct pair
{
  int *first;
  char padding[480];
  int *second;
};

static int *
new_number (int value)
{
  int *number = malloc (sizeof *number);
  *number = value;
  return number;
}

static int
sum_rows (int **rows, int start, int end)
{
  int sum = 0;
#pragma acc parallel loop reduction(+:sum)
  for (int row = start; row < end; row++)
    sum += rows[row][0];
  return sum;
}

static void
check_gap (void)
{
  int **rows = malloc (ROWS * sizeof *rows);
  for (int row = 0; row < ROWS; row++)
    rows[row] = new_number (row);
#pragma acc enter data copyin(rows[0:ROWS])
  for (int row = 0; row < ROWS; row++)
    if (row / 10 != 1)
      {
#pragma acc enter data copyin(rows[row][0:1])
      }
  assert (sum_rows (rows, 0, 10) == 45 && sum_rows (rows, 20, 30) == 245);
  assert (sum_rows (rows, 10, 20) == 145);
}

static void
check_members (void)
{
  struct pair *pairs = malloc (ROWS * sizeof *pairs);
  struct pair **handles = malloc (ROWS * sizeof (void *));
  for (int row = 0; row < ROWS; row++)
    {
      pairs[row].first = new_number (1);
      pairs[row].second = new_number (2);
      handles[row] = &pairs[row];
    }
#pragma acc enter data copyin(pairs[0:ROWS], handles[0:ROWS])
  for (int row = 0; row < ROWS; row++)
    {
#pragma acc enter data copyin(pairs[row].first[0:1]) attach(handles[row])
    }
  int sum = 0;
#pragma acc parallel loop reduction(+:sum)
  for (int row = 0; row < ROWS; row++)
    sum += *pairs[row].first + *handles[row]->first;
#pragma acc parallel loop reduction(+:sum)
  for (int row = 0; row < ROWS; row++)
    sum += *pairs[row].second;
#pragma acc parallel loop reduction(+:sum)
  for (int row = 0; row < ROWS; row++)
    sum += *handles[row]->second;
  assert (sum == 6 * ROWS);
}

int
main (void)
{
  check_gap ();
  check_members ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

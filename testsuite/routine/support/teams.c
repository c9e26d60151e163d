/* Gang, worker and vector routines, for ../teams.c.  */

#include "teams.h"

#pragma acc routine seq
static int
thread (void)
{
  return (__pgi_gangidx () * 32 + __pgi_workeridx ()) * 1024
         + __pgi_vectoridx ();
}

long
dot (const int *left, const int *right, int count, int *who)
{
  long sum = 7;
#pragma acc loop vector reduction(+:sum)
  for (int index = 0; index < count; index++)
    {
      sum += (long)left[index] * right[index];
      who[index] = thread ();
    }
  return sum;
}

/* The lanes share an array whose size is not known.  */
void
reverse (int *row, int count)
{
  int old[count];
#pragma acc loop vector
  for (int index = 0; index < count; index++)
    old[index] = row[index];
#pragma acc loop vector
  for (int index = 0; index < count; index++)
    row[index] = old[count - 1 - index];
}

/* And one of a fixed size, with work for one lane in between.  */
void
rotate (int *row, int count)
{
  int old[128];
#pragma acc loop vector
  for (int index = 0; index < count; index++)
    old[index] = row[index];
  old[count] = old[0];
#pragma acc loop
  for (int index = 0; index < count; index++)
    row[index] = old[index + 1];
}

void
histogram (const int *row, int count, int *bins, int bin_count)
{
#pragma acc loop vector reduction(+:bins[0:bin_count])
  for (int index = 0; index < count; index++)
    bins[row[index] % bin_count]++;
}

struct pair
summarise (struct pair start, const int *row, short count)
{
  double sum = start.sum;
#pragma acc loop vector reduction(+:sum)
  for (int index = 0; index < count; index++)
    sum += row[index];
  return (struct pair){ sum, start.last + row[count - 1] };
}

/* GCC never inlines this.  */
int
triangle (int count)
{
  int *terms = __builtin_alloca (count * sizeof *terms), sum = 0;
#pragma acc loop vector
  for (int index = 0; index < count; index++)
    terms[index] = index;
  for (int index = 0; index < count; index++)
    sum += terms[index];
  return sum;
}

/* It has nothing to share.  */
int
twice (int value)
{
  return 2 * value;
}

long
reverse_rows (int *rows, int height, int width, int *who)
{
  long firsts[height], sum = 0;
#pragma acc loop worker
  for (int row = 0; row < height; row++)
    {
      reverse (rows + (long)row * width, width);
      firsts[row] = rows[(long)row * width];
      who[row] = thread ();
    }
#pragma acc loop worker vector reduction(+:sum)
  for (int row = 0; row < height; row++)
    sum += firsts[height - 1 - row] * row;
  return sum;
}

void
fill (int *rows, int height, int width, int *who)
{
#pragma acc loop gang
  for (int row = 0; row < height; row++)
#pragma acc loop vector
    for (int column = 0; column < width; column++)
      {
        rows[row * width + column] += row * 1000 + column;
        who[row * width + column] = thread ();
      }
}

/* Each gang has the same rows in both loops.  */
void
set_then_spread (int *rows, int height, int width)
{
#pragma acc loop gang
  for (int row = 0; row < height; row++)
    rows[(long)row * width] = row;
#pragma acc loop gang
  for (int row = 0; row < height; row++)
#pragma acc loop vector
    for (int column = 1; column < width; column++)
      rows[row * width + column] = rows[(long)row * width];
}

/* These two are right only with one gang.  */
void
fill_and_mirror (int *out, int *scratch, int count, int *calls)
{
  ++*calls;
#pragma acc loop gang
  for (int index = 0; index < count; index++)
    scratch[index] = index + *calls;
#pragma acc loop gang
  for (int index = 0; index < count; index++)
    out[index] = scratch[count - 1 - index];
}

long
total (const int *values, int count)
{
  long sum = 0;
#pragma acc loop reduction(+:sum)
  for (int index = 0; index < count; index++)
    sum += values[index];
  return sum;
}

void
sum_through (int *out, int count, int *scratch)
{
#pragma acc loop gang
  for (int index = 0; index < count; index++)
    {
      int sum = 0;
#pragma acc loop vector
      for (int term = 0; term < 8; term++)
        scratch[term] = index + term;
#pragma acc loop vector reduction(+:sum)
      for (int term = 0; term < 8; term++)
        sum += scratch[7 - term];
      out[index] = sum;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Loops whose values pass through their iterations in order.  Each runs on the
   host device and on the device under test, which must agree.
   { dg-all-parallel } { dg-devices sim multicore nvidia }  */

#include <assert.h>
#include <math.h>
#include <openacc.h>
#include <string.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum
{
  SIDE = 401,
  MOST = SIDE * SIDE
};

static int keys[MOST];
static double reals[MOST];
static struct
{
  int integers[2 * MOST];
  double reals[MOST], totals[4];
} out, expected;

static void
running_sums (int n)
{
  int sum = 7;
  double half = 0;
#pragma acc kernels
  for (int index = 0; index < n; index++)
    {
      out.integers[index] = sum;
      sum += keys[index];
      out.reals[index] = half -= keys[index] / 2.0;
    }
  out.totals[0] = sum, out.totals[1] = half;
}

static void
segments (int n)
{
  int sum = 3, latest = -1, previous = 0;
#pragma acc kernels
  for (int index = 0; index < n; index++)
    {
      if (keys[index] == 5)
        sum = 0, latest = index;
      sum += keys[index];
      out.integers[index] = sum + latest + previous;
      previous = keys[index];
    }
  out.totals[0] = sum, out.totals[1] = latest;
}

static void
compaction (int n)
{
  long kept = 1;
#pragma acc kernels
  for (int index = 0; index < n; index++)
    if (keys[index] % 3 == 0)
      {
        out.integers[kept++] = index;
        out.integers[kept++] = keys[index];
      }
  out.totals[0] = kept;
}

static void
nested_compaction (int n)
{
  int kept = 0;
#pragma acc kernels
  for (int row = 0; row < n / SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      if (keys[row * SIDE + column] > 700)
        out.reals[++kept] = row - column;
  out.totals[0] = kept;
}

static void
search (int n)
{
  int index, before = 0;
#pragma acc kernels
  for (index = 0; index < n; index++)
    {
      if (keys[index] == 3 && index > 70000)
        break;
      out.integers[index] = 1;
      before += keys[index];
    }
  out.totals[0] = index, out.totals[1] = before;
}

/* The macro takes a NaN, and then the value after it.  */
static void
maxima (int n)
{
  double taking = 0, keeping = NAN, dropping = NAN;
#pragma acc kernels
  for (int index = 0; index < n; index++)
    taking = MAX (taking, index % 50000 == 999 ? NAN : reals[index] - index);
#pragma acc kernels
  for (int index = 0; index < n; index++)
    {
      keeping = MAX (reals[index], keeping);
      dropping = fmax (dropping, reals[index]);
    }
  out.totals[0] = isnan (taking) ? -1 : taking;
  out.totals[1] = isnan (keeping) != 0;
  out.totals[2] = n ? dropping : isnan (dropping) != 0;
}

/* In any other order, partial products overflow.  */
static void
products (int n)
{
  double steady = 1, lost = 1;
#pragma acc kernels
  for (int index = 0; index < n; index++)
    {
      steady *= index % 2 ? 4 : 0.25;
      lost *= index < 2000 ? 2 : 0.5;
    }
  out.totals[0] = steady, out.totals[1] = lost;
}

int
main (void)
{
  void (*const works[]) (int) = { running_sums, segments, compaction, nested_compaction, search, maxima, products };
  /* A GPU's tile has 3,840 iterations.  */
  const int sizes[] = { 1000, 3840, 3841, 3842, MOST };
  acc_device_t device = acc_get_device_type ();
  for (int index = 0; index < MOST; index++)
    reals[index] = keys[index] = (int)(index * 2654435761U >> 22);
  for (size_t work = 0; work < sizeof works / sizeof *works; work++)
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++)
      for (int is_tested = 0; is_tested < 2; is_tested++)
        {
          expected = out;
          memset (&out, 0, sizeof out);
          acc_set_device_type (is_tested ? device : acc_device_host);
          works[work](sizes[size]);
          const void *got = &out, *wanted = &expected;
          assert (!is_tested || memcmp (got, wanted, sizeof out) == 0);
        }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

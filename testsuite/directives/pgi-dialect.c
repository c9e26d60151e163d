/* In nvc's dialect, the last subscripts of a data clause's item are sizes.
   { dg-options "-fplugin-arg-accplug-dialect=pgi" }  */

#include <assert.h>
#include <openacc.h>

struct field
{
  double *values;
  int count;
};

static void
add_index (double *values, int n)
{
#pragma acc parallel loop present(values[n]) /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    values[i] += i;
}

int
main (void)
{
  static double store[200], grid[8][4];
  int n = 99;
  struct field fields[2] = { { store, 100 }, { store + 100, 100 } };
  struct field *first = fields;
  int is_shared = acc_is_present (store, sizeof store);

#pragma acc data copyin(first[0]) copy(fields[1].values[n + 1], grid[3][4])
  {
    assert (acc_is_present (first, sizeof *first));
    assert (acc_is_present (grid, 3 * sizeof *grid));
    assert (acc_is_present (grid[3], sizeof *grid) == is_shared);
    add_index (store + 100, 100);
#pragma acc update self(fields[1].values[50])
    assert (store[149] == 49 && store[150] == (is_shared ? 50 : 0));
  }
  assert (store[199] == 99);

  double *rows[2] = { store, store + 100 };
#pragma acc data copyin(rows[0 : 2][n])
  assert (acc_is_present (rows[1], n * sizeof (double)));

  /* Before a range, an index stays one.  */
#pragma acc data copy(grid[5][0 : 4])
  assert (acc_is_present (grid[5], sizeof *grid)
          && acc_is_present (grid, sizeof *grid) == is_shared);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An array parameter named bare means its declared extent.  */

#include <assert.h>
#include <openacc.h>

typedef int row[8];

static void
fill (int n, int m, double fixed[6][8], double sized[n][m], row whole,
      int tail[10])
{
  int rows = n--;
#pragma acc data copyout(fixed, sized, whole) copy(tail[4:])
  {
    assert (acc_is_present (fixed, 6 * sizeof *fixed));
    assert (acc_is_present (sized, rows * sizeof *sized));
    assert (acc_is_present (whole, sizeof (row)));
    assert (acc_is_present (tail + 4, 6 * sizeof *tail));
#pragma acc parallel loop collapse(2) /* { dg-parallel } */
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < m; j++)
        {
          fixed[i][j] = i + j;
          sized[i][j] = i - j;
          if (i == 0)
            whole[j] = j;
          if (j == 0)
            tail[4 + i] += i;
        }
  }
}

int
main (void)
{
  double fixed[6][8], sized[6][8];
  int whole[8], tail[10] = { 0 };
  fill (6, 8, fixed, sized, whole, tail);
  for (int i = 0; i < 6; i++)
    for (int j = 0; j < 8; j++)
      assert (fixed[i][j] == i + j && sized[i][j] == i - j && whole[j] == j
              && tail[4 + i] == i);

  /* A section's base may be a cast or a sum.  */
  void *bytes = whole;
#pragma acc parallel loop copy(((int *)bytes)[0 : 8], (tail + 4)[0 : 6])
  for (int i = 0; i < 6; i++)
    ((int *)bytes)[i] += tail[4 + i]++;
  assert (whole[5] == 10 && tail[9] == 6);

  /* A subscript past the end is a size.  */
  int is_shared = acc_is_present (tail, 4);
#pragma acc data copy(fixed[6][8]) copyout(tail[2])
  assert (acc_is_present (fixed, sizeof fixed) && acc_is_present (tail, 4) == is_shared);
  int *pointer = tail;
#pragma acc data copyout(pointer[9]) /* { dg-warning "is one element.*dialect=pgi" } */
  assert (acc_is_present (tail + 9, 4) && acc_is_present (tail, 4) == is_shared);
  assert (tail[9] == 6);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

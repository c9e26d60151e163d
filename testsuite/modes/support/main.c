enum
{
  COUNT = 100000
};
static double values[COUNT];

void scale (double *values, int count);

int
main (void)
{
  double sum = 0;
#pragma acc data copy(values)
  {
#pragma acc parallel loop
    for (int index = 0; index < COUNT; index++)
      values[index] = index;
    /* Right only if both files share one present table.  */
    scale (values, COUNT);
#pragma acc parallel loop reduction(+:sum)
    for (int index = 0; index < COUNT; index++)
      sum += values[index];
  }
  return sum != (double)COUNT * COUNT || values[7] != 15;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

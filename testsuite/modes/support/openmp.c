/* OpenACC regions inside OpenMP threads.  */
enum
{
  PARTS = 2,
  COUNT = 100000
};
static double values[PARTS][COUNT];

void scale (double *values, int count);

int
main (void)
{
  int right = 0;
#pragma omp parallel for num_threads(PARTS) reduction(+:right)
  for (int part = 0; part < PARTS; part++)
    {
      double *mine = values[part];
#pragma acc parallel loop copyout(mine[0:COUNT])
      for (int index = 0; index < COUNT; index++)
        mine[index] = index + part;
      right += mine[7] == 7 + part;
    }
  scale (values[1], COUNT);
  return right != PARTS || values[1][7] != 17;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a rank that uses the GPU costs the ranks that share its cores.

   Even ranks compute on the host.  Odd ranks sleep, then wait for kernels, then
   move data.  docs/benchmarks.md has the command and the results.  */

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum
{
  COUNT = 1 << 24,
  WIDTH = 1 << 16,
  MILLISECONDS = 500
};

static double *data;

static void
compute (void)
{
  for (volatile int step = 0; step < 10000; step++)
    continue;
}

static void
rest (void)
{
  usleep (10000);
}

static void
kernel (void)
{
#pragma acc parallel loop present(data[0:WIDTH])
  for (int i = 0; i < WIDTH; i++)
    for (int step = 0; step < 100000; step++)
      data[i] = data[i] * 0.999 + 0.001;
}

static void
transfer (void)
{
#pragma acc update device(data[0:COUNT])
#pragma acc update self(data[0:COUNT])
}

/* Print how often all ranks of each kind get through their work in a second. */
static void
measure (int rank, const char *name, void (*work) (void))
{
  if (rank % 2 == 0)
    work = compute;
  work ();
  MPI_Barrier (MPI_COMM_WORLD);
  double rates[2] = { 0 }, totals[2], start = MPI_Wtime (), spent;
  do
    {
      work ();
      rates[rank % 2]++;
    }
  while ((spent = MPI_Wtime () - start) < MILLISECONDS / 1000.);
  rates[rank % 2] /= spent;
  MPI_Reduce (rates, totals, 2, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf ("%-9s %8.1f a second, beside %8.0f on the host\n", name, totals[1],
            totals[0]);
}

int
main (void)
{
  int rank;
  MPI_Init (NULL, NULL);
  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  data = calloc (COUNT, sizeof *data);
#pragma acc data copyin(data[0:COUNT]) if (rank % 2)
  {
    measure (rank, "sleep", rest);
    measure (rank, "kernel", kernel);
    measure (rank, "transfer", transfer);
  }
  free (data);
  return MPI_Finalize ();
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

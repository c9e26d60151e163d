/* The runtime's own costs.  Where M is above 1, a call repeats its step M
   times. These need accplug's runtime, so the other peers leave them out.  */

#if !defined STOCK && !defined FORM_OPENMP

#include <openacc.h>
#include <stdlib.h>

#include "start-up.h"

void
start_up (int n, int m)
{
  START_PROCESS ("accplug", "parallel/basic.c.so");
}

/* clang-format off */
void
upload (int n, int m, double *data)
{
#pragma acc update device(data[0:n])
}

void
download (int n, int m, double *data)
{
#pragma acc update self(data[0:n])
}

/* Blocks go up, through a kernel and down again, on three queues.  */
void
pipeline (int n, int m, double *data)
{
  for (int block = 0; block < m; block++)
    {
      double *part = data + (long)block * n;
#pragma acc parallel loop copy(part[0:n]) async(block % 3)
      for (int i = 0; i < n; i++)
        for (int step = 0; step < 100; step++)
          part[i] = part[i] * 0.999 + 0.001;
    }
#pragma acc wait
}

/* A kernel and an upload that have no data in common, on M queues.  */
void
overlap (int n, int m, double *data, double *host, double *other)
{
#pragma acc parallel loop present(other[0:n / 16]) async(1)
  for (int i = 0; i < n / 16; i++)
    for (int step = 0; step < 40000; step++)
      other[i] = other[i] * 0.999 + 0.001;
#pragma acc update device(data[0:n]) async(m)
}

/* Synchronous regions whose arguments change with each turn.  */
void
time_loop (int n, int m, double *now, double *next)
{
  for (int turn = 0; turn < m; turn++)
    {
#pragma acc parallel loop present(now[0:n], next[0:n])
      for (int i = 0; i < n; i++)
        next[i] = now[i] * 0.999 + turn;
      double *old = now;
      now = next;
      next = old;
    }
}

void
small_sum (int n, int m, double *result, const double *data)
{
  for (int turn = 0; turn < m; turn++)
    {
      double sum = 0;
#pragma acc parallel loop reduction(+ : sum) present(data[0:n])
      for (int i = 0; i < n; i++)
        sum += data[i];
      *result = sum;
    }
}

#define FIVE(F, letter) F (letter##0) F (letter##1) F (letter##2) F (letter##3) F (letter##4)
#define TEN(F) FIVE (F, a) FIVE (F, b)
#define TWENTY(F) TEN (F) FIVE (F, c) FIVE (F, d)
#define SLICE(name) double *name = (data += n) - n;
#define PLUS(name) + name[i]

/* COUNT new mappings of N elements, in place of the last call's.  */
static double *
map_slices (int n, int count)
{
  static double *slices;
  static int old_n, old_count;
  while (old_count)
    acc_delete (slices + --old_count * old_n, sizeof *slices);
  free (slices);
  slices = calloc ((size_t)n * count, sizeof *slices);
  for (old_n = n; old_count < count; old_count++)
    {
#pragma acc enter data copyin(slices[old_count * n:n])
    }
  return slices;
}

static double *mapped;

void
lookups_setup (int n, int m)
{
  mapped = map_slices (1, n);
}

/* M searches at random, in a table of N entries.  */
void
lookups (int n, int m)
{
  for (unsigned long turn = 0; turn < m; turn++)
    if (!acc_is_present (mapped + turn * 2654435761 % n, sizeof *mapped))
      abort ();
}

void
twenty_arrays_setup (int n, int m)
{
  mapped = map_slices (n, 20);
}

void
twenty_arrays (int n, int m, double *sum)
{
  double *data = mapped;
  TWENTY (SLICE)
  for (int turn = 0; turn < m; turn++)
#pragma acc parallel loop default(present) async
    for (int i = 0; i < n; i++)
      sum[i] = i TWENTY (PLUS);
}

void
ten_creates (int n, int m, double *data)
{
  TEN (SLICE)
  for (int turn = 0; turn < m; turn++)
#pragma acc data create(a0[0:n], a1[0:n], a2[0:n], a3[0:n], a4[0:n], \
                        b0[0:n], b1[0:n], b2[0:n], b3[0:n], b4[0:n])
    {
    }
}
/* clang-format on */

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */

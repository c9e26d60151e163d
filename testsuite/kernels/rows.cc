/* Loops over tables of pointers: the rows are tested for overlap, and copied if
   they are absent.
   { dg-options "-fplugin-arg-accplug-info" } */

#include "support/twice.h"

#include <vector>

static void
stencil (int n, long **a, long **b)
{
#pragma acc kernels // { dg-parallel }
  {
    for (int j = 0; j < n; j++)
      a[0][j] = b[n - 1][j];
    for (int i = 1; i < n; i++) // { dg-message "parallel.*do not overlap" }
      for (int j = 1; j < n; j++)
        a[i][j] += b[i - 1][j] + b[i][j - 1];
  }
}

static void
sweep (int n, long **a, const long *b)
{
#pragma acc kernels           // { dg-parallel }
  for (int i = 1; i < n; i++) // { dg-message "sequentially" }
    for (int j = 0; j < n; j++)
      a[i][j] += a[i - 1][j] + b[j];
}

static void
product (int n, long *__restrict *__restrict c, long *__restrict *__restrict a)
{
#pragma acc kernels           // { dg-parallel }
  for (int i = 0; i < n; i++) // { dg-bogus "overlap|sequentially" }
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * a[k][j];
}

static void
cube (int n, long ***a)
{
#pragma acc kernels // { dg-parallel }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        a[i][j][k] += i * j + k;
}

static void
rotated (int n, long **a)
{
#pragma acc kernels
  for (int i = 1; i < n; i++) // { dg-warning "no loop of this" }
    {
      a[i][0] += i;
      a[i] = a[i - 1];
    }
}

struct block
{
  int length;
  long *values, *unused;
};

static void
ragged (int n, block *blocks)
{
#pragma acc parallel loop // { dg-parallel }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < blocks[i].length; j++)
      blocks[i].values[j] += j;
}

static void
blocks (bool is_table_present)
{
  block all[N];
  for (int i = 0; i < N; i++)
    all[i] = { i, i ? new long[i]() : nullptr, A };
#pragma acc data copyin(all) if (is_table_present)
  {
    ragged (N, all);
    ragged (N, all);
  }
  for (int i = 0; i < N; i++)
    {
      A[i] = i ? all[i].values[i - 1] : 0;
      delete[] all[i].values;
    }
}

static void
vectors (std::size_t n)
{
  std::vector<std::vector<long>> rows (n);
  for (std::size_t i = 0; i < n; i++)
    rows[i].assign (i, 2);
#pragma acc kernels // { dg-parallel }
  for (std::size_t i = 0; i < rows.size (); i++)
    for (std::size_t j = 0; j < rows[i].size (); j++)
      rows[i][j] += i * j;
  for (std::size_t i = 0; i < n; i++)
    std::copy (rows[i].begin (), rows[i].end (), A + i * n);
}

static long *rows[2 * N], **planes[6];

static void
point (int stride)
{
  for (int i = 0; i < 2 * N; i++)
    rows[i] = A + i * stride;
  for (int i = 0; i < 6; i++)
    planes[i] = rows + i * (stride == 3 ? 1 : 6);
}

/* The device's table differs from the host's, and is the one that counts.  */
static void
set_on_device ()
{
  point (N);
  long *data = A;
#pragma acc data copy(data[:PART - N]) create(rows)
  {
#pragma acc parallel loop
    for (int i = 0; i < 2 * N; i++)
      rows[i] = data + i / 2 * N;
    stencil (N, rows, rows + N);
  }
}

static void
attached ()
{
  point (N);
  long **a = rows;
#pragma acc data copy(a[:2 * N][:N])
  stencil (N, a, a + N);
}

int
main ()
{
  for (int stride : { int (N), int (N - 1), 3, 0 })
    {
      point (stride);
      TWICE (stencil (N, rows, rows + N));
      TWICE (stencil (N, rows + 1, rows));
      TWICE (sweep (N, rows, D));
      TWICE (sweep (N, rows, rows[7] + 1));
      TWICE (cube (6, planes));
    }
  point (N);
  TWICE (product (N, rows, rows + N));
  TWICE (blocks (false));
  TWICE (blocks (true));
  TWICE (vectors (N));
  TWICE (set_on_device ());
  TWICE (attached ());
  long *data = A;
  point (N);
  TWICE (point (N), acc_copyin (data, 3000 * sizeof *A), rotated (N, rows),
         acc_copyout (data, 3000 * sizeof *A));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

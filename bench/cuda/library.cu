/* The ceilings: the works that cuBLAS or CUB can do.  */

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cublas_v2.h>

#include "common.h"

static const double one = 1, zero = 0;
static const float one_f = 1, half_f = 0.5f, zero_f = 0;

static cublasHandle_t
blas ()
{
  static cublasHandle_t handle;
  if (!handle)
    cublasCreate (&handle);
  return handle;
}

WORK
dot (int n, int, double *result, double *a, double *b)
{
  cublasDdot (blas (), n, a, 1, b, 1, result);
}

WORK
saxpy (int n, int, float *y, float *x)
{
  const float scale = 0.4f;
  cublasSaxpy (blas (), n, &scale, x, 1, y, 1);
}

WORK
dgemm (int n, int, double *c, double *a, double *b)
{
  cublasDgemm (blas (), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n,
               &zero, c, n);
}

WORK
sgemm (int n, int m, float *c, float *a, float *b)
{
  cublasSgemm (blas (), CUBLAS_OP_N, CUBLAS_OP_N, n, n, m, &one_f, a, n, b, m,
               &half_f, c, n);
}

WORK
gemv (int n, int m, double *y, double *a, double *x)
{
  cublasDgemv (blas (), CUBLAS_OP_T, n, m, &one, a, n, x, 1, &zero, y, 1);
}

WORK
gemv_transposed (int n, int m, double *y, double *a, double *x)
{
  cublasDgemv (blas (), CUBLAS_OP_N, n, m, &one, a, n, x, 1, &zero, y, 1);
}

WORK
transpose (int n, int m, float *out, float *in)
{
  cublasSgeam (blas (), CUBLAS_OP_T, CUBLAS_OP_N, m, n, &one_f, in, n, &zero_f,
               out, m, out, m);
}

/* CUB's working memory.  */
static auto &space = *new buffer<char> (64 << 20);

WORK
running_sum (int n, int, double *sums, double *a)
{
  size_t bytes = space.bytes;
  cub::DeviceScan::InclusiveSum (space.device, bytes, a, sums, n);
}

WORK
compaction (int n, int, int *count, float *out, float *in)
{
  static auto &kept = *new buffer<int> (1);
  size_t bytes = space.bytes;
  cub::DeviceSelect::If (space.device, bytes, in, out, kept.device, n,
                         above_one ());
  kept.copy_to (count);
}

WORK
histogram (int n, int m, int *counts, float *samples)
{
  size_t bytes = space.bytes;
  cub::DeviceHistogram::HistogramEven (space.device, bytes, samples, counts,
                                       m + 1, 0.5f, 1.5f, n);
}

WORK
bins (int n, int, int *result, int *keys)
{
  static auto &counts = *new buffer<int> (256);
  size_t bytes = space.bytes;
  cub::DeviceHistogram::HistogramEven (space.device, bytes, keys, counts.device,
                                       257, 0, 256, n);
  counts.copy_to (result);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

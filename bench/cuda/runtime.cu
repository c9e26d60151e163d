/* What the runtime's works cost through CUDA's own calls.  */

#include "../works/start-up.h"
#include "common.h"

WORK
start_up (int, int)
{
  START_PROCESS ("cuda", "plain/streaming.cu.so");
}

WORK
upload (int n, int, double *device, double *host)
{
  cudaMemcpy (device, host, n * sizeof *host, cudaMemcpyHostToDevice);
}

WORK
download (int n, int, double *device, double *host)
{
  cudaMemcpy (host, device, n * sizeof *host, cudaMemcpyDeviceToHost);
}

__global__ void
relax_kernel (int n, int steps, double *__restrict__ part)
{
  if (X < n)
    for (int step = 0; step < steps; step++)
      part[X] = part[X] * 0.999 + 0.001;
}

static cudaStream_t
queue (int number)
{
  static cudaStream_t streams[3];
  if (!streams[number])
    cudaStreamCreate (&streams[number]);
  return streams[number];
}

WORK
pipeline (int n, int m, double *data)
{
  buffer<double> parts (3 * n);
  for (int block = 0; block < m; block++)
    {
      cudaStream_t stream = queue (block % 3);
      double *part = parts + block % 3 * n;
      double *host = data + (long)block * n;
      cudaMemcpyAsync (part, host, n * sizeof *host, cudaMemcpyDefault, stream);
      relax_kernel<<<OVER (n), 0, stream>>> (n, 100, part);
      cudaMemcpyAsync (host, part, n * sizeof *host, cudaMemcpyDefault, stream);
    }
  cudaDeviceSynchronize ();
}

WORK
overlap (int n, int m, double *device, double *host, double *other)
{
  relax_kernel<<<OVER (n / 16), 0, queue (1)>>> (n / 16, 40000, other);
  cudaMemcpyAsync (device, host, n * sizeof *host, cudaMemcpyDefault,
                   queue (m));
}

__global__ void
step_kernel (int n, int turn, double *__restrict__ next,
             const double *__restrict__ now)
{
  if (X < n)
    next[X] = now[X] * 0.999 + turn;
}

WORK
time_loop (int n, int m, double *now, double *next)
{
  for (int turn = 0; turn < m; turn++)
    {
      step_kernel<<<OVER (n)>>> (n, turn, next, now);
      std::swap (now, next);
    }
}

/* One block, so that no memset is needed.  */
__global__ void
small_sum_kernel (int n, double *total, const double *__restrict__ data)
{
  double sum = 0;
  STRIDE (i, n)
    {
      sum += data[i];
    }
  sum = block_reduce<add> (sum);
  if (threadIdx.x == 0)
    *total = sum;
}

WORK
small_sum (int n, int m, double *result, double *data)
{
  static double *total = new_total ();
  for (int turn = 0; turn < m; turn++)
    {
      small_sum_kernel<<<1, 256>>> (n, total, data);
      *result = fetch (total);
    }
}

struct twenty
{
  const double *arrays[20];
};

static twenty terms;

__global__ void
twenty_kernel (int n, double *__restrict__ sum, twenty terms)
{
  if (X >= n)
    return;
  double total = X;
  for (const double *array : terms.arrays)
    total += array[X];
  sum[X] = total;
}

WORK
twenty_arrays_setup (int n, int)
{
  for (const double *&array : terms.arrays)
    {
      cudaMalloc ((void **)&array, n * sizeof *array);
      cudaMemset ((void *)array, 0, n * sizeof *array);
    }
}

WORK
twenty_arrays (int n, int m, double *sum)
{
  for (int turn = 0; turn < m; turn++)
    twenty_kernel<<<OVER (n)>>> (n, sum, terms);
}

WORK
ten_creates (int n, int m, double *)
{
  for (int turn = 0; turn < m; turn++)
    {
      void *arrays[10];
      for (void *&array : arrays)
        cudaMalloc (&array, n * sizeof (double));
      for (void *array : arrays)
        cudaFree (array);
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the CUDA versions share: launch shapes, and reductions by shuffle.  */

#include <algorithm>

#define WORK extern "C" void

/* One thread to an element.  */
#define OVER(n) ((n) + 255) / 256, 256
#define OVER2(n, m) dim3 (((n) + 31) / 32, ((m) + 7) / 8), dim3 (32, 8)
#define OVER3(n)                                                               \
  dim3 (((n) + 31) / 32, ((n) + 3) / 4, ((n) + 1) / 2), dim3 (32, 4, 2)
#define X int (blockIdx.x * blockDim.x + threadIdx.x)
#define Y int (blockIdx.y * blockDim.y + threadIdx.y)
#define Z int (blockIdx.z * blockDim.z + threadIdx.z)

/* Reductions stride over the data with a grid that fills the card.  */
#define STRIDING(n) std::min (((n) + 255) / 256, 2048), 256
#define STRIDING2(n, m) dim3 (((n) + 255) / 256, std::min (m, 128)), 256
#define STRIDE(i, n) for (int i = X; i < (n); i += gridDim.x * blockDim.x)
#define STRIDE_ROWS(j, first, end)                                             \
  for (int j = (first) + blockIdx.y; j < (end); j += gridDim.y)

__device__ inline bool
interior (int index, int n)
{
  return index > 0 && index < n - 1;
}

struct above_one
{
  __device__ bool
  operator() (float value) const
  {
    return value > 1;
  }
};

struct add
{
  __device__ static double
  combine (double a, double b)
  {
    return a + b;
  }
  __device__ static void
  publish (double *total, double value)
  {
    atomicAdd (total, value);
  }
};

/* For values that are not negative, whose bits order as they do.  */
struct maximum
{
  __device__ static double
  combine (double a, double b)
  {
    return fmax (a, b);
  }
  __device__ static void
  publish (double *total, double value)
  {
    atomicMax ((long long *)total, __double_as_longlong (value));
  }
};

template <typename Op>
__device__ double
warp_reduce (double value)
{
  for (int distance = 16; distance > 0; distance /= 2)
    value = Op::combine (value, __shfl_down_sync (~0u, value, distance));
  return value;
}

/* Thread 0 of a block of 256 gets the result.  */
template <typename Op>
__device__ double
block_reduce (double value)
{
  __shared__ double partial[8];
  value = warp_reduce<Op> (value);
  if (threadIdx.x % 32 == 0)
    partial[threadIdx.x / 32] = value;
  __syncthreads ();
  if (threadIdx.x < 32)
    value = warp_reduce<Op> (threadIdx.x < 8 ? partial[threadIdx.x] : 0);
  return value;
}

template <typename Op>
__device__ void
grid_reduce (double *total, double value)
{
  value = block_reduce<Op> (value);
  if (threadIdx.x == 0)
    Op::publish (total, value);
}

/* A zeroed place on the device for a reduction's result.  */
inline double *
new_total ()
{
  static double *total;
  if (!total)
    cudaMalloc (&total, sizeof *total);
  cudaMemsetAsync (total, 0, sizeof *total);
  return total;
}

inline double
fetch (const double *total)
{
  double value;
  cudaMemcpy (&value, total, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

/* A device array for the length of a whole program.  */
template <typename T> struct buffer
{
  T *device;
  size_t bytes;

  explicit buffer (size_t count, const T *initial = nullptr)
      : bytes (count * sizeof (T))
  {
    cudaMalloc (&device, bytes);
    if (initial)
      cudaMemcpy (device, initial, bytes, cudaMemcpyHostToDevice);
  }
  ~buffer () { cudaFree (device); }
  void
  copy_to (T *host)
  {
    cudaMemcpy (host, device, bytes, cudaMemcpyDeviceToHost);
  }
  operator T * () { return device; }
};

/* SPDX-License-Identifier: GPL-3.0-or-later */

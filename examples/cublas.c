/* Share data and a queue with cuBLAS.

   gcc -fplugin=accplug.so -fopenacc -O2 cublas.c -I/usr/local/cuda/include \
     -L/usr/local/cuda/lib64 -lcublas -lcudart  */

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int
main (void)
{
  enum
  {
    SIZE = 512,
    QUEUE = 1
  };
  const int count = SIZE * SIZE;
  const double one = 1;
  const double zero = 0;
  double *matrix = malloc (count * sizeof *matrix);
  double *square;
  double trace = 0;

  /* OpenACC and CUDA use the same context, so their memory mixes freely.  */
  acc_init (acc_device_nvidia);
  cublasHandle_t cublas;
  if (cudaMalloc ((void **)&square, count * sizeof *square) != cudaSuccess
      || cublasCreate (&cublas) != CUBLAS_STATUS_SUCCESS)
    return EXIT_FAILURE;
  cublasSetStream (cublas, acc_get_cuda_stream (QUEUE));

#pragma acc data create(matrix [0:count])
  {
#pragma acc parallel loop async(QUEUE)
    for (int index = 0; index < count; index++)
      matrix[index] = 2;

#pragma acc host_data use_device(matrix)
    cublasDgemm (cublas, CUBLAS_OP_N, CUBLAS_OP_N, SIZE, SIZE, SIZE, &one,
                 matrix, SIZE, matrix, SIZE, &zero, square, SIZE);

#pragma acc parallel loop deviceptr(square) reduction(+ : trace) async(QUEUE)
    for (int row = 0; row < SIZE; row++)
      trace += square[row * SIZE + row];
#pragma acc wait(QUEUE)
  }

  printf ("trace: %.0f\n", trace);
  cublasDestroy (cublas);
  cudaFree (square);
  free (matrix);
  return trace == 4.0 * count ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

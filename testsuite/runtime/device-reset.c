/* The program may reset the GPU, as cudaDeviceReset does, between directives and
   before it ends.  */
/* { dg-devices nvidia } */
/* { dg-require nvptx } */
/* { dg-all-parallel } */

#include <assert.h>
#include <dlfcn.h>
#include <openacc.h>

enum
{
  N = 1000
};

int
main (void)
{
  static int values[N];
  void *driver = dlopen ("libcuda.so.1", RTLD_NOW), *context;
  int (*reset) (int) = dlsym (driver, "cuDevicePrimaryCtxReset_v2");
  int (*retain) (void **, int) = dlsym (driver, "cuDevicePrimaryCtxRetain");
  int number = acc_get_device_num (acc_device_nvidia);
  for (int round = 1; round <= 3; round++)
    {
      assert (!acc_is_present (values, sizeof values));
#pragma acc enter data copyin(values)
      for (int step = 0; step < 100; step++)
#pragma acc parallel loop async(1)
        for (int index = 0; index < N; index++)
          values[index]++;
#pragma acc update self(values) async(1)
#pragma acc wait
      assert (values[N - 1] == 100 * round && !reset (number));
      /* CUDA's own runtime makes the context anew at its next call.  */
      if (round == 2 && dlsym (driver, "cuCtxGetId"))
        assert (!retain (&context, number));
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

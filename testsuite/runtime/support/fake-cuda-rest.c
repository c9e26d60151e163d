/* The driver's calls that fake-cuda.c does not play: each just fails.  */

#include "devices/cuda-driver.h"

#define CUDA_CALL(name, suffix, parameters)                                    \
  __attribute__ ((weak)) CUresult name (void) __asm__(#name suffix);           \
  CUresult name (void) { return CUDA_ERROR_NOT_FOUND; }
#include "devices/cuda-calls.def"

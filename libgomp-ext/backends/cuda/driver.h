/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The CUDA driver, loaded on first need.  Building needs no CUDA toolkit.

   Device addresses are plain pointers here: on the 64-bit hosts that CUDA
   supports, they are passed exactly as a CUdeviceptr is.  */

#ifndef ACCPLUG_BACKENDS_CUDA_DRIVER_H
#define ACCPLUG_BACKENDS_CUDA_DRIVER_H

#include "device/action.h"

typedef int CUresult;
typedef int CUdevice;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUlib_st *CUlibrary;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphExec_st *CUgraphExec;

enum
{
  CUDA_SUCCESS = 0,
  CUDA_ERROR_OUT_OF_MEMORY = 2,
  CUDA_ERROR_STUB_LIBRARY = 34,
  CUDA_ERROR_NO_DEVICE = 100,
  CUDA_ERROR_INVALID_CONTEXT = 201,
  CUDA_ERROR_NOT_FOUND = 500,
  CUDA_ERROR_NOT_READY = 600,
  CUDA_ERROR_ILLEGAL_ADDRESS = 700,
  CUDA_ERROR_LAUNCH_TIMEOUT = 702,
  CUDA_ERROR_CONTEXT_IS_DESTROYED = 709,
  CUDA_ERROR_ASSERT = 710,
  CUDA_ERROR_HARDWARE_STACK_ERROR = 714,
  CUDA_ERROR_LAUNCH_FAILED = 719,

  CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
  CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
  CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
  CU_FUNC_ATTRIBUTE_NUM_REGS = 4,
  CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
  CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
  CU_MEMORYTYPE_HOST = 1,
  CU_MEMORYTYPE_DEVICE = 2,
  CU_MEMHOSTALLOC_PORTABLE = 1,
  CU_MEMHOSTALLOC_DEVICEMAP = 2,
  CU_LIMIT_STACK_SIZE = 0,
  CU_LIMIT_MALLOC_HEAP_SIZE = 2,
  CU_STREAM_NON_BLOCKING = 1,
  CU_EVENT_DISABLE_TIMING = 2
};

/* The driver's CUDA_MEMCPY2D.  */
struct cuda_copy_2d
{
  struct
  {
    size_t column, row;
    int memory_type;
    const void *host, *device, *array;
    size_t pitch;
  } from, to;
  size_t row_bytes, rows;
};

/* A graph's edge along which the second kernel may start as the first one's
   blocks end has FROM_PORT and TYPE of 1.  */
struct cuda_edge
{
  unsigned char from_port, to_port, type, reserved[5];
};

/* The first version of the driver's CUDA_KERNEL_NODE_PARAMS.  */
struct cuda_kernel_node
{
  CUfunction function;
  unsigned grid[3], block[3];
  unsigned shared_bytes;
  void **parameters, **extra;
};

struct cuda_driver
{
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.  */
#define CUDA_CALL(name, suffix, parameters) CUresult (*name) parameters;
#include "backends/cuda/calls.def"
#undef CUDA_CALL
  /* Null before CUDA 11.7.  */
  CUresult (*cuStreamWriteValue32) (CUstream stream, void *address,
                                    uint32_t value, unsigned flags);
  /* Stands in for the next.  */
  CUresult (*cuDevicePrimaryCtxGetState) (CUdevice device, unsigned *flags,
                                          int *is_active);
  /* Null before CUDA 12.  */
  CUresult (*cuCtxGetId) (CUcontext context, unsigned long long *id);
  CUresult (*cuLibraryLoadData) (CUlibrary *library, const void *code,
                                 int *options, void **values, unsigned count,
                                 int *library_options, void **library_values,
                                 unsigned library_count);
  CUresult (*cuLibraryGetModule) (CUmodule *module, CUlibrary library);
  CUresult (*cuLibraryUnload) (CUlibrary library);
  /* Null before CUDA 12.3.  */
  CUresult (*cuGraphAddDependencies) (CUgraph graph, const CUgraphNode *from,
                                      const CUgraphNode *to,
                                      const struct cuda_edge *edges,
                                      size_t count);
};

extern struct cuda_driver cuda;

/* Load and start the driver, once.  Return the number of GPUs; if none can run
   our code, return 0 and say why in *WHY.  A driver that is there but fails is
   fatal.  */
int cuda_driver_start (const char **why);

/* The first GPU from NUMBER on, wrapping around, that is not too old.  */
int cuda_next_usable (int number);
#define OLDEST_ARCHITECTURE 7

/* Whether this is the child of a process that had started the driver.  */
bool cuda_driver_is_inherited (void);

/* Stop, since CALL gave RESULT.  A kernel's fault, which any later call may
   report, is blamed on its region.  DEVICE may be null.  */
_Noreturn void cuda_fail (struct device *device, const char *call,
                          CUresult result);

/* Make a call that must succeed, unless a reset has undone its object.  */
#define CUDA_CHECK(device, name, ...)                                          \
  do                                                                           \
    {                                                                          \
      CUresult checked_result = device_phase == PHASE_DISCARD                  \
                                    ? CUDA_SUCCESS                             \
                                    : cuda.name (__VA_ARGS__);                 \
      if (checked_result != CUDA_SUCCESS)                                      \
        cuda_fail (device, #name, checked_result);                             \
    }                                                                          \
  while (0)

#endif

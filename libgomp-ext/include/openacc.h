/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The OpenACC 3.4 runtime routines, for C and C++.

   Constants that GCC's own header also has keep its values, so that objects
   compiled against either agree.  */

#ifndef _OPENACC_H
#define _OPENACC_H 1

#include <stddef.h>

#if defined __cplusplus && __cplusplus >= 201103L
#define __ACC_NOTHROW noexcept
#elif defined __cplusplus
#define __ACC_NOTHROW throw ()
#else
#define __ACC_NOTHROW __attribute__ ((__nothrow__))
#endif

#ifdef __cplusplus
extern "C"
{
#endif

  typedef enum acc_device_t
  {
    acc_device_current = -1,
    acc_device_none = 0,
    acc_device_default = 1,
    acc_device_host = 2,
    acc_device_not_host = 4,
    acc_device_nvidia = 5,
    acc_device_radeon = 8,
    acc_device_multicore = 16,
    acc_device_sim = 17,
    __acc_device_widest = __INT_MAX__
  } acc_device_t;

  typedef enum acc_device_property_t
  {
    acc_property_memory = 1,
    acc_property_free_memory = 2,
    acc_property_shared_memory_support = 3,
    acc_property_name = 0x10001,
    acc_property_vendor = 0x10002,
    acc_property_driver = 0x10003
  } acc_device_property_t;

  typedef enum acc_async_t
  {
    acc_async_noval = -1,
    acc_async_sync = -2,
    acc_async_default = -3
  } acc_async_t;

  /* Devices.  */
  int acc_get_num_devices (acc_device_t) __ACC_NOTHROW;
  void acc_set_device_type (acc_device_t) __ACC_NOTHROW;
  acc_device_t acc_get_device_type (void) __ACC_NOTHROW;
  void acc_set_device_num (int, acc_device_t) __ACC_NOTHROW;
  int acc_get_device_num (acc_device_t) __ACC_NOTHROW;
  size_t acc_get_property (int, acc_device_t,
                           acc_device_property_t) __ACC_NOTHROW;
  const char *acc_get_property_string (int, acc_device_t,
                                       acc_device_property_t) __ACC_NOTHROW;
  void acc_init (acc_device_t) __ACC_NOTHROW;
  void acc_init_device (int, acc_device_t) __ACC_NOTHROW;
  void acc_shutdown (acc_device_t) __ACC_NOTHROW;
  void acc_shutdown_device (int, acc_device_t) __ACC_NOTHROW;
#ifdef __cplusplus
  /* G++ knows its built-in function by this signature alone.  */
  int acc_on_device (int) __ACC_NOTHROW;
#else
int acc_on_device (acc_device_t) __ACC_NOTHROW;
#endif

  /* Queues.  The last argument of a _device form is a device number.  */
  int acc_async_test (int) __ACC_NOTHROW;
  int acc_async_test_device (int, int) __ACC_NOTHROW;
  int acc_async_test_all (void) __ACC_NOTHROW;
  int acc_async_test_all_device (int) __ACC_NOTHROW;
  void acc_wait (int) __ACC_NOTHROW;
  void acc_wait_device (int, int) __ACC_NOTHROW;
  void acc_wait_async (int, int) __ACC_NOTHROW;
  void acc_wait_device_async (int, int, int) __ACC_NOTHROW;
  void acc_wait_all (void) __ACC_NOTHROW;
  void acc_wait_all_device (int) __ACC_NOTHROW;
  void acc_wait_all_async (int) __ACC_NOTHROW;
  void acc_wait_all_device_async (int, int) __ACC_NOTHROW;
  int acc_wait_any (int, int *) __ACC_NOTHROW;
  int acc_wait_any_device (int, int *, int) __ACC_NOTHROW;
  int acc_get_default_async (void) __ACC_NOTHROW;
  void acc_set_default_async (int) __ACC_NOTHROW;

  /* Data.  The last argument of an _async form is a queue.  */
  void *acc_malloc (size_t) __ACC_NOTHROW;
  void acc_free (void *) __ACC_NOTHROW;
  void *acc_copyin (void *, size_t) __ACC_NOTHROW;
  void acc_copyin_async (void *, size_t, int) __ACC_NOTHROW;
  void *acc_create (void *, size_t) __ACC_NOTHROW;
  void acc_create_async (void *, size_t, int) __ACC_NOTHROW;
  void acc_copyout (void *, size_t) __ACC_NOTHROW;
  void acc_copyout_async (void *, size_t, int) __ACC_NOTHROW;
  void acc_copyout_finalize (void *, size_t) __ACC_NOTHROW;
  void acc_copyout_finalize_async (void *, size_t, int) __ACC_NOTHROW;
  void acc_delete (void *, size_t) __ACC_NOTHROW;
  void acc_delete_async (void *, size_t, int) __ACC_NOTHROW;
  void acc_delete_finalize (void *, size_t) __ACC_NOTHROW;
  void acc_delete_finalize_async (void *, size_t, int) __ACC_NOTHROW;
  void acc_update_device (void *, size_t) __ACC_NOTHROW;
  void acc_update_device_async (void *, size_t, int) __ACC_NOTHROW;
  void acc_update_self (void *, size_t) __ACC_NOTHROW;
  void acc_update_self_async (void *, size_t, int) __ACC_NOTHROW;
  void acc_map_data (void *, void *, size_t) __ACC_NOTHROW;
  void acc_unmap_data (void *) __ACC_NOTHROW;
  void *acc_deviceptr (void *) __ACC_NOTHROW;
  void *acc_hostptr (void *) __ACC_NOTHROW;
  int acc_is_present (void *, size_t) __ACC_NOTHROW;
  void acc_memcpy_to_device (void *, void *, size_t) __ACC_NOTHROW;
  void acc_memcpy_to_device_async (void *, void *, size_t, int) __ACC_NOTHROW;
  void acc_memcpy_from_device (void *, void *, size_t) __ACC_NOTHROW;
  void acc_memcpy_from_device_async (void *, void *, size_t, int) __ACC_NOTHROW;
  void acc_memcpy_device (void *, void *, size_t) __ACC_NOTHROW;
  void acc_memcpy_device_async (void *, void *, size_t, int) __ACC_NOTHROW;
  void acc_memcpy_d2d (void *, void *, size_t, int, int) __ACC_NOTHROW;
  void acc_memcpy_d2d_async (void *, void *, size_t, int, int,
                             int) __ACC_NOTHROW;
  void acc_attach (void **) __ACC_NOTHROW;
  void acc_attach_async (void **, int) __ACC_NOTHROW;
  void acc_detach (void **) __ACC_NOTHROW;
  void acc_detach_async (void **, int) __ACC_NOTHROW;
  void acc_detach_finalize (void **) __ACC_NOTHROW;
  void acc_detach_finalize_async (void **, int) __ACC_NOTHROW;

  /* Names from earlier versions of OpenACC.  */
  void acc_async_wait (int) __ACC_NOTHROW;
  void acc_async_wait_all (void) __ACC_NOTHROW;
  void *acc_present_or_copyin (void *, size_t) __ACC_NOTHROW;
  void *acc_pcopyin (void *, size_t) __ACC_NOTHROW;
  void *acc_present_or_create (void *, size_t) __ACC_NOTHROW;
  void *acc_pcreate (void *, size_t) __ACC_NOTHROW;

  /* nvc's additions.  */
  size_t acc_get_memory (void) __ACC_NOTHROW;
  size_t acc_get_free_memory (void) __ACC_NOTHROW;
  void acc_clear_freelists (void) __ACC_NOTHROW;
  void acc_present_dump (void) __ACC_NOTHROW;

  /* Where device code is running.  The last two take a dimension, from 1.  */
  int (__pgi_gangidx) (void);
  int (__pgi_workeridx) (void);
  int (__pgi_vectoridx) (void);
  int (__pgi_blockidx) (int);
  int (__pgi_threadidx) (int);

  /* CUDA.  Each gives null or zero when the current device is no GPU; but on
     sim a queue has a handle that stands for its stream.  */
  void *acc_get_current_cuda_device (void) __ACC_NOTHROW;
  void *acc_get_current_cuda_context (void) __ACC_NOTHROW;
  void *acc_get_cuda_stream (int) __ACC_NOTHROW;
  int acc_set_cuda_stream (int, void *) __ACC_NOTHROW;

#ifdef __cplusplus
}
#endif

#if defined __cplusplus && defined _OPENACC && !defined __CUDACC__
#include "accplug-cuda.h"
#endif

#endif

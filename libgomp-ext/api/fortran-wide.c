/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The Fortran bindings that take an array of integer(acc_handle_kind).  */

#include "common/allocation.h"

#include <stdint.h>
#include <stdlib.h>

int32_t acc_wait_any_device_h_ (const int32_t *count, int32_t *queues,
                                const int32_t *device);

int32_t
acc_wait_any_device_wide_h_ (const int32_t *count, const int64_t *queues,
                             const int32_t *device)
{
  int32_t *narrow = NULL;
  for (size_t done = 0; (int32_t)done < *count;)
    {
      int32_t queue = (int32_t)queues[done];
      ARRAY_PUSH (narrow, done, queue);
    }
  int32_t index = acc_wait_any_device_h_ (count, narrow, device);
  free (narrow);
  return index;
}

int32_t
acc_wait_any_wide_h_ (const int32_t *count, const int64_t *queues)
{
  const int32_t current_device = -1;
  return acc_wait_any_device_wide_h_ (count, queues, &current_device);
}

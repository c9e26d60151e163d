/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The runtime routines about queues.  */

#include "support/polling.h"
#include "device/wait.h"

enum
{
  CURRENT_DEVICE = -1
};

int
acc_async_test_device (int queue, int number)
{
  return test_queue (number, queue);
}

int
acc_async_test (int queue)
{
  return test_queue (CURRENT_DEVICE, queue);
}

int
acc_async_test_all_device (int number)
{
  return test_all (number);
}

int
acc_async_test_all (void)
{
  return test_all (CURRENT_DEVICE);
}

void
acc_wait_device_async (int queue, int async, int number)
{
  wait_for_queue (NULL, number, queue, async);
}

void
acc_wait_async (int queue, int async)
{
  wait_for_queue (NULL, CURRENT_DEVICE, queue, async);
}

void
acc_wait_device (int queue, int number)
{
  wait_for_queue (NULL, number, queue, acc_async_sync);
}

void
acc_wait (int queue)
{
  wait_for_queue (NULL, CURRENT_DEVICE, queue, acc_async_sync);
}

void
acc_wait_all_device_async (int async, int number)
{
  wait_for_all (NULL, number, async);
}

void
acc_wait_all_async (int async)
{
  wait_for_all (NULL, CURRENT_DEVICE, async);
}

void
acc_wait_all_device (int number)
{
  wait_for_all (NULL, number, acc_async_sync);
}

void
acc_wait_all (void)
{
  wait_for_all (NULL, CURRENT_DEVICE, acc_async_sync);
}

int
acc_wait_any_device (int count, int *queues, int number)
{
  for (struct polling polling = polling_begin ();; polling_pause (&polling))
    {
      bool any = false;
      for (int index = 0; index < count; index++)
        if (queues[index] != acc_async_sync)
          {
            if (test_queue (number, queues[index]))
              return index;
            any = true;
          }
      if (!any)
        return -1;
    }
}

int
acc_wait_any (int count, int *queues)
{
  return acc_wait_any_device (count, queues, CURRENT_DEVICE);
}

int
acc_get_default_async (void)
{
  return queue_default ();
}

void
acc_set_default_async (int async)
{
  queue_set_default (NULL, async);
}

void acc_async_wait (int) __attribute__ ((alias ("acc_wait")));
void acc_async_wait_all (void) __attribute__ ((alias ("acc_wait_all")));

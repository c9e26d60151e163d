/* Make a call on the host device, which runs each region in order, and again
   on the device under test; then compare all of the pool.  */

#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  N = 40,
  PART = 4096
};

static long pool[4 * PART], expected[4 * PART];
static long *const A = pool + N, *const B = pool + PART + N;
static long *const C = pool + 2 * PART + N, *const D = pool + 3 * PART + N;

/* Each element is a valid subscript, from 0 to N - 1.  */
static void
start_on (acc_device_t device)
{
  acc_set_device_type (device);
  for (int index = 0; index < 4 * PART; index++)
    pool[index] = (index * 7919L + index / 13) % N;
}

#define TWICE(...)                                                       \
  do                                                                     \
    {                                                                    \
      acc_device_t tested = acc_get_device_type ();                      \
      start_on (acc_device_host), __VA_ARGS__;                           \
      memcpy (expected, pool, sizeof pool);                              \
      start_on (tested), __VA_ARGS__;                                    \
      if (memcmp (expected, pool, sizeof pool) != 0)                     \
        exit (printf ("line %d: %s differs\n", __LINE__, #__VA_ARGS__)); \
    }                                                                    \
  while (0)

/* SPDX-License-Identifier: GPL-3.0-or-later */

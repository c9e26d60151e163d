/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Atomic additions of floating-point numbers, for kernels on the CPU.  */

#include "common/abi-compute.h"

#include <stdbool.h>

#define ATOMIC_ADD(type)                                                       \
  type accplug_atomic_add_##type (__typeof__ (type) *address, type value)      \
  {                                                                            \
    type before;                                                               \
    type after;                                                                \
    __atomic_load (address, &before, __ATOMIC_RELAXED);                        \
    do                                                                         \
      after = before + value;                                                  \
    while (!__atomic_compare_exchange (address, &before, &after, true,         \
                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED));   \
    return before;                                                             \
  }

ATOMIC_ADD (float)
ATOMIC_ADD (double)

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The lock that GCC takes around an atomic access of more than eight bytes.
   Since sm_70 a thread that waits for it cannot hold up the rest of its
   warp.  */

#include "library.h"

#pragma omp declare target

void GOMP_atomic_start (void);
void GOMP_atomic_end (void);

static int is_locked;

void
GOMP_atomic_start (void)
{
  while (__atomic_exchange_n (&is_locked, 1, __ATOMIC_RELAXED))
    continue;
  __sync_synchronize ();
}

void
GOMP_atomic_end (void)
{
  __sync_synchronize ();
  __atomic_exchange_n (&is_locked, 0, __ATOMIC_RELAXED);
}

#pragma omp end declare target

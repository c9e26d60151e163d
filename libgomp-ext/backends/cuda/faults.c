/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Catch the host's accesses to a GPU's memory, which always fault.  */

#include "backends/cuda/cuda.h"
#include "data/host-access.h"
#include "support/signals.h"

static struct fault_handler handler;

static void
handle_fault (int number, siginfo_t *info, void *context)
{
  host_access_explain (info->si_addr);
  fault_handler_pass_on (&handler, number, info, context);
}

static void
install_handler (void)
{
  handler.handle = handle_fault;
  fault_handler_install (&handler);
}

/* This is late enough to come before the handlers of MPI and libgfortran.  */
void
cuda_fence (struct range memory)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  (void)memory;
  pthread_once (&once, install_handler);
}

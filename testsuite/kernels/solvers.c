/* Textbook nests in which only some loops are parallel, on rows of a constant
   length, of a variable one, and flattened.  A guard that held only for small
   sizes would leave them on one thread.  */

#include "support/twice.h"

#include <acc_prof.h>

#define FOR(index, from, to) for (int index = from; index < to; index++)
#define NEST(...)                                    \
  threads = 0;                                       \
  TWICE (({ _Pragma ("acc kernels") __VA_ARGS__ })); \
  if (threads < 2)                                   \
    exit (printf ("%s: nest at line %d ran on one thread\n", __func__, __LINE__));

static size_t threads;

static void
note_launch (acc_prof_info *about, acc_event_info *event, acc_api_info *api)
{
  acc_launch_event_info *launch = &event->launch_event;
  size_t now = launch->num_gangs * launch->num_workers * launch->vector_length;
  threads = now > threads ? now : threads;
}

#define X(i, j) x[i][j]
#define Y(i, j) y[i][j]

static void __attribute__ ((noipa))
constant_rows (int n, long x[][N], long y[][N], long *v)
{
#include "support/solvers.def"
}

static void __attribute__ ((noipa))
variable_rows (int n, long x[][n], long y[][n], long *v)
{
#include "support/solvers.def" // NOLINT(readability-duplicate-include)
}

#undef X
#undef Y
#define X(i, j) x[(i)*n + (j)]
#define Y(i, j) y[(i)*n + (j)]

static void __attribute__ ((noipa))
flattened (int n, long *x, long *y, long *v)
{
#include "support/solvers.def" // NOLINT(readability-duplicate-include)
}

int
main (void)
{
  acc_prof_register (acc_ev_enqueue_launch_start, note_launch, acc_reg);
  constant_rows (N, (void *)A, (void *)B, C);
  variable_rows (N, (void *)A, (void *)B, C);
  flattened (N, A, B, C);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

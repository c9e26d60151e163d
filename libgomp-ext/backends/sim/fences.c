/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Keep the host out of the simulated memory whose address it has, as a GPU
   does.

   Each fence costs two system calls for every task, so only the latest few
   stand.  All this needs the simulator's lock.  */

#include "backends/sim/sim.h"
#include "support/settings.h"

#include <sys/mman.h>
#include <unistd.h>

enum
{
  MOST_FENCES = 8,
  LONGEST_FENCE = 32 << 20
};

static struct range fences[MOST_FENCES];
static unsigned next_fence;
static unsigned open_count; /* A task may run others.  */

static void
protect_all (int protection)
{
  for (unsigned index = 0; index < MOST_FENCES; index++)
    if (fences[index].bytes)
      mprotect (fences[index].start, fences[index].bytes, protection);
}

void
sim_open_fences (void)
{
  if (!open_count++)
    protect_all (PROT_READ | PROT_WRITE);
}

void
sim_close_fences (void)
{
  if (!--open_count)
    protect_all (PROT_NONE);
}

void
sim_add_fence (struct range memory)
{
  size_t skew = (uintptr_t)memory.start % getpagesize ();
  size_t bytes = memory.bytes < LONGEST_FENCE ? memory.bytes : LONGEST_FENCE;
  struct range pages = range_of (memory.start - skew, bytes + skew);
  bool is_wanted = settings.sim_guard;
  for (unsigned index = 0; index < MOST_FENCES; index++)
    is_wanted &= !range_holds (fences[index], pages);
  if (!is_wanted)
    return;
  sim_open_fences ();
  fences[next_fence++ % MOST_FENCES] = pages;
  sim_close_fences ();
}

void
sim_drop_fences (struct range memory)
{
  for (unsigned index = 0; index < MOST_FENCES; index++)
    if (range_meets (fences[index], memory))
      fences[index].bytes = 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* A wait spins at first, since that sees its end soonest.  Then it yields, and
   if other threads keep taking the offer it naps: one that only yields waits
   for the end of each of their turns.  Times are in nanoseconds.  */

#include "support/polling.h"
#include "support/clock.h"

#include <sched.h>
#include <stdbool.h>
#include <time.h>

enum
{
  SPIN_TIME = 50000,
  NAP_TIME = 50000,
  /* A yield this long means that another thread had the core...  */
  SHORTEST_TURN = 500000,
  /* ...and so many among the last 8 are no chance.  */
  SURE_TURNS = 3,
  /* A spell of naps doubles for as long as that holds.  */
  SHORTEST_SPELL = 2000000,
  LONGEST_SPELL = 128000000
};

static _Thread_local uint8_t turns;
static _Thread_local int64_t spell, spell_end;

static void
yield_core (void)
{
  int64_t start = clock_now ();
  sched_yield ();
  int64_t now = clock_now ();
  bool was_taken = now - start > SHORTEST_TURN;
  turns = turns << 1 | was_taken;
  if (!turns)
    spell = 0;
  if (!was_taken || __builtin_popcount (turns) < SURE_TURNS)
    return;
  spell = !spell ? SHORTEST_SPELL : spell < LONGEST_SPELL ? 2 * spell : spell;
  spell_end = now + spell;
}

static void
spin (void)
{
#if defined __x86_64__
  __builtin_ia32_pause ();
#elif defined __aarch64__
  /* "yield" takes no time on most cores.  */
  __asm__ volatile("isb");
#endif
}

struct polling
polling_begin (void)
{
  int64_t now = clock_now ();
  return (struct polling){ now, now };
}

void
polling_pause (struct polling *polling)
{
  if (polling->now - polling->start <= SPIN_TIME)
    spin ();
  else if (polling->now < spell_end)
    nanosleep (&(struct timespec){ .tv_nsec = NAP_TIME }, NULL);
  else
    yield_core ();
  polling->now = clock_now ();
}

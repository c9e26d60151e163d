/* A wait spins at first, since that sees its end soonest.  Then it yields, and
   if another thread takes the offer it sleeps: one that only yields keeps a
   share of the core.  Times are in nanoseconds.  */

#include "polling.h"
#include "settings.h"

#include <sched.h>
#include <time.h>

enum
{
  SPIN_TIME = 50000,
  NAP_TIME = 50000,
  /* So long between two looks means that another thread had the core...  */
  SHORTEST_TURN = 500000,
  /* ...and it is taken to want it for this long.  */
  SHARING_TIME = 100000000
};

static _Thread_local int64_t shared_until;

struct polling
polling_begin (void)
{
  int64_t now = clock_now ();
  return (struct polling){ now, now };
}

void
polling_pause (struct polling *polling)
{
  int64_t before = polling->now;
  bool is_long = before - polling->start > SPIN_TIME;
  if (is_long && before < shared_until)
    nanosleep (&(struct timespec){ .tv_nsec = NAP_TIME }, NULL);
  else if (is_long)
    sched_yield ();
  else
    __builtin_ia32_pause ();
  polling->now = clock_now ();
  if (polling->now - before > SHORTEST_TURN && before >= shared_until)
    shared_until = polling->now + SHARING_TIME;
}

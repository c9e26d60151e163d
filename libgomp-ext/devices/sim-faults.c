/* Report a simulated kernel's bad access as a GPU's would be reported.  Any
   other signal goes to the handler that the program had.  */

#include "devices/sim.h"
#include "message.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const int signals[] = { SIGSEGV, SIGBUS };
static struct sigaction earlier[2];

static void
handle_fault (int number, siginfo_t *info, void *context)
{
  const struct launch *launch = sim_running_launch ();
  if (launch)
    {
      /* The fault is the kernel's own, so the C library is not in mid-call.  */
      fflush (stdout);
      inform (&launch->kernel->site,
              "this region faulted on %s: illegal address %p\n"
              "  check its subscripts, and that each pointer it follows is "
              "attached",
              sim_running_device ()->label, info->si_addr);
      _exit (EXIT_FAILURE);
    }
  const struct sigaction *action = &earlier[number == SIGBUS];
  if (action->sa_flags & SA_SIGINFO)
    action->sa_sigaction (number, info, context);
  else if (action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN)
    action->sa_handler (number);
  else
    {
      sigaction (number, action, NULL);
      raise (number);
    }
}

static void
install_handlers (void)
{
  struct sigaction action
      = { .sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK };
  for (int index = 0; index < 2; index++)
    sigaction (signals[index], &action, &earlier[index]);
}

void
sim_watch_faults (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, install_handlers);
}

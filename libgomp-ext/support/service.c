/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Start threads that stay out of the program's way.  */

#include "support/service.h"
#include "support/settings.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/param.h>
#include <unistd.h>

bool
start_service_thread (const char *name, void *(*run) (void *), void *argument)
{
  /* The program's signals are not for it, but a fault in its memory is.  */
  sigset_t blocked;
  sigset_t before;
  sigfillset (&blocked);
  sigdelset (&blocked, SIGSEGV);
  sigdelset (&blocked, SIGBUS);
  pthread_sigmask (SIG_SETMASK, &blocked, &before);
  pthread_t thread;
  bool started = pthread_create (&thread, NULL, run, argument) == 0;
  pthread_sigmask (SIG_SETMASK, &before, NULL);
  if (started)
    {
      pthread_setname_np (thread, name);
      pthread_detach (thread);
    }
  return started;
}

static long
cores_of (pid_t process)
{
  cpu_set_t allowed;
  return sched_getaffinity (process, sizeof allowed, &allowed) == 0
             ? CPU_COUNT (&allowed)
             : sysconf (_SC_NPROCESSORS_ONLN);
}

/* The ranks of a node share the cores of the program that started them.  */
long
own_core_count (void)
{
  long count = cores_of (0);
  if (settings.node_ranks > 1)
    count = MIN (count, cores_of (getppid ()) / settings.node_ranks);
  return count;
}

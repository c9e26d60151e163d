/* Start a thread that stays out of the program's way.  */

#include "support/service.h"

#include <pthread.h>
#include <signal.h>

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

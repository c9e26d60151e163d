/* Catch bad accesses to memory, and leave those that are not ours to the
   handler that the program had.  */

#ifndef ACCPLUG_SUPPORT_SIGNALS_H
#define ACCPLUG_SUPPORT_SIGNALS_H

#include <signal.h>

struct fault_handler
{
  void (*handle) (int number, siginfo_t *info, void *context);
  struct sigaction earlier[2]; /* For SIGSEGV and SIGBUS.  */
};

void fault_handler_install (struct fault_handler *handler);
void fault_handler_pass_on (const struct fault_handler *handler, int number,
                            siginfo_t *info, void *context);

#endif

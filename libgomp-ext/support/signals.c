/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Catch bad accesses to memory.  */

#include "support/signals.h"

void
fault_handler_install_for (struct fault_handler *handler, int number)
{
  struct sigaction action = { .sa_sigaction = handler->handle,
                              .sa_flags = SA_SIGINFO | SA_ONSTACK };
  sigaction (number, &action, &handler->earlier[number]);
}

void
fault_handler_install (struct fault_handler *handler)
{
  fault_handler_install_for (handler, SIGSEGV);
  fault_handler_install_for (handler, SIGBUS);
}

void
fault_handler_pass_on (const struct fault_handler *handler, int number,
                       siginfo_t *info, void *context)
{
  const struct sigaction *action = &handler->earlier[number];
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

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Catch bad accesses to memory, and leave those that are not ours to the
   handler that the program had.  */

#ifndef ACCPLUG_SUPPORT_SIGNALS_H
#define ACCPLUG_SUPPORT_SIGNALS_H

#include <signal.h>

struct fault_handler
{
  void (*handle) (int number, siginfo_t *info, void *context);
  struct sigaction earlier[SIGSEGV + 1]; /* By signal.  */
};

/* For SIGSEGV and SIGBUS; or for the one signal NUMBER, which is no higher.  */
void fault_handler_install (struct fault_handler *handler);
void fault_handler_install_for (struct fault_handler *handler, int number);
void fault_handler_pass_on (const struct fault_handler *handler, int number,
                            siginfo_t *info, void *context);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Run-time errors and notes, on standard error.

   A message says where, what and what to do.  Its later lines start with two
   spaces.  SITE is null in a runtime routine, which has no source line.  */

#ifndef ACCPLUG_SUPPORT_MESSAGE_H
#define ACCPLUG_SUPPORT_MESSAGE_H

#include "common/abi-compute.h"
#include "include/acc_prof.h"

#include <stdbool.h>
#include <stddef.h>

/* Print "FILE:LINE: accplug: ...", give CODE to the error callbacks, and end
   the program with status 1.  */
_Noreturn void fatal_error (acc_error_t code, const struct accplug_site *site,
                            const char *format, ...)
    __attribute__ ((format (printf, 3, 4)));
#define fatal(...) fatal_error (acc_error_other, __VA_ARGS__)

/* Gets each error, after its message.  api/start.c sets it.  */
typedef void error_handler (const struct accplug_site *site, acc_error_t code,
                            const char *message);
extern error_handler *error_hook;

/* The same message, for a program that goes on.  */
void inform (const struct accplug_site *site, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

/* End the program as device code asked, with MESSAGE as it is.  */
_Noreturn void end_program (int status, const char *message);

/* Whether fatal has been called.  */
bool program_is_failing (void);

/* Stop unless an object of format VERSION can run on this runtime.  */
void check_format_version (const struct accplug_site *site, uint64_t version);

/* Short texts for a message, returned by value: "heat.c:17", "1.5 GB".  */
struct phrase
{
  char text[256];
};

/* TEXT and SITE may lie in a library that has been unloaded.  */
struct phrase text_phrase (const char *text);
struct phrase site_phrase (const struct accplug_site *site);
struct phrase bytes_phrase (size_t bytes);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Run-time errors and notes, and the small texts that go into them.  */

#include "support/message.h"
#include "support/host-memory.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

error_handler *error_hook;

static atomic_bool failing;
static _Thread_local bool failing_here;

enum
{
  MESSAGE_BYTES = 2048
};

static void
print_message (const struct accplug_site *site, char text[MESSAGE_BYTES],
               const char *format, va_list arguments)
{
  vsnprintf (text, MESSAGE_BYTES, format, arguments);
  if (site)
    fprintf (stderr, "%s: accplug: %s\n", site_phrase (site).text, text);
  else
    fprintf (stderr, "accplug: %s\n", text);
}

void
inform (const struct accplug_site *site, const char *format, ...)
{
  char text[MESSAGE_BYTES];
  va_list arguments;
  va_start (arguments, format);
  print_message (site, text, format, arguments);
  va_end (arguments);
}

/* Return only to the first thread that ends the program.  */
static void
start_failing (void)
{
  /* A destructor that the first error's exit runs may fail in its turn.  */
  if (failing_here)
    {
      fflush (NULL);
      _exit (EXIT_FAILURE);
    }
  failing_here = true;
  if (atomic_exchange (&failing, true))
    {
      /* Let the first thread report.  It may need a lock that this one has.  */
      sleep (2);
      _exit (EXIT_FAILURE);
    }
  fflush (stdout);
}

void
end_program (int status, const char *message)
{
  start_failing ();
  fputs (message, stderr);
  exit (status);
}

void
fatal_error (acc_error_t code, const struct accplug_site *site,
             const char *format, ...)
{
  start_failing ();
  char text[MESSAGE_BYTES];
  va_list arguments;
  va_start (arguments, format);
  print_message (site, text, format, arguments);
  va_end (arguments);
  error_hook (site, code, text);
  exit (EXIT_FAILURE);
}

bool
program_is_failing (void)
{
  return failing;
}

void
check_format_version (const struct accplug_site *site, uint64_t version)
{
  if (version > ACCPLUG_FORMAT_VERSION)
    fatal (site,
           "this code has format %lu, but the runtime knows formats up to %d\n"
           "  install the runtime of the accplug that compiled it",
           version, ACCPLUG_FORMAT_VERSION);
  if (version < ACCPLUG_OLDEST_FORMAT)
    fatal (site,
           "this code has format %lu, which the runtime no longer runs\n"
           "  recompile it, and the routines that it calls",
           version);
}

struct phrase
text_phrase (const char *text)
{
  struct phrase phrase = { "?" };
  size_t length = 0;
  while (length + 1 < sizeof phrase.text
         && host_read (&phrase.text[length], range_of (text + length, 1))
         && phrase.text[length])
    length++;
  return phrase;
}

struct phrase
site_phrase (const struct accplug_site *site)
{
  struct phrase phrase = { "a runtime routine" };
  struct accplug_site copy;
  if (site && host_read (&copy, range_of (site, sizeof copy)))
    snprintf (phrase.text, sizeof phrase.text, "%.230s:%lu",
              text_phrase (copy.file).text, copy.line);
  return phrase;
}

struct phrase
bytes_phrase (size_t bytes)
{
  static const char units[] = "kMGTPE";
  struct phrase phrase;
  if (bytes < 100000)
    {
      snprintf (phrase.text, sizeof phrase.text, "%zu bytes", bytes);
      return phrase;
    }
  double amount = (double)bytes / 1000;
  const char *unit = units;
  for (; amount >= 1000; unit++)
    amount /= 1000;
  snprintf (phrase.text, sizeof phrase.text, "%.1f %cB", amount, *unit);
  return phrase;
}

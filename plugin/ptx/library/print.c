/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Output for the libraries themselves, and for a call through a pointer.  The
   driver formats it.  The program's own calls go through channel.c.  */

#include "library.h"

#pragma omp declare target

int
printf (const char *format, const void *arguments)
{
  return vprintf (format, arguments);
}

int
__printf_chk (int level __attribute__ ((unused)), const char *format,
              const void *arguments)
{
  return vprintf (format, arguments);
}

int
puts (const char *text)
{
  return vprintf ("%s\n", &text);
}

int
putchar (int letter)
{
  vprintf ("%c", &letter);
  return (unsigned char)letter;
}

void
_gfortran_runtime_warning_at (const char *where, const char *format,
                              const void *arguments)
{
  vprintf ("%s\nFortran runtime warning: ", &where);
  vprintf (format, arguments);
  putchar ('\n');
}

#pragma omp end declare target

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Every way in which device code ends the program.  The status and the message
   are those of the host's C and Fortran libraries.  */

#include "library.h"
#include "common/abi-image.h"

#pragma omp declare target

#define ABORT_STATUS 134

static int stop_is_claimed;

struct writer
{
  char *next, *end;
};

/* The driver compiles this file anew for each kernel that may stop, so its
   loops are few and stay rolled.  */
#define STAY_ROLLED() __asm__ volatile(".pragma \"nounroll\";")

static __attribute__ ((noinline)) void
put_text (struct writer *writer, const char *text, size_t limit)
{
  for (; limit > 0 && *text && writer->next < writer->end; limit--)
    {
      STAY_ROLLED ();
      *writer->next++ = *text++;
    }
}

static void
put_number (struct writer *writer, int64_t number)
{
  char digits[24], *first = digits + sizeof digits;
  uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do
    {
      STAY_ROLLED ();
      *--first = (char)('0' + rest % 10);
    }
  while (rest /= 10);
  if (number < 0)
    *--first = '-';
  put_text (writer, first, digits + sizeof digits - first);
}

static int64_t
take_argument (const char **arguments, size_t bytes)
{
  const char *place = *arguments + -(uintptr_t)*arguments % bytes;
  *arguments = place + bytes;
  typedef int32_t __attribute__ ((may_alias)) narrow;
  typedef int64_t __attribute__ ((may_alias)) wide;
  return bytes == sizeof (wide) ? *(const wide *)place : *(const narrow *)place;
}

static void
put_formatted (struct writer *writer, const char *format, const char *arguments)
{
  for (; *format; format++)
    {
      STAY_ROLLED ();
      if (*format != '%' || *++format == '%')
        {
          put_text (writer, format, 1);
          continue;
        }
      size_t limit = SIZE_MAX, bytes = sizeof (int);
      if (*format == '.')
        {
          limit = take_argument (&arguments, sizeof (int));
          format += 2;
        }
      for (; *format == 'l'; format++)
        bytes = sizeof (long);
      if (*format == 's')
        put_text (writer,
                  (const char *)take_argument (&arguments, sizeof (char *)),
                  limit);
      else
        put_number (writer, take_argument (&arguments, bytes));
    }
}

/* The message is HEADING, which takes DETAIL, then FORMAT, then ENDING.  */
static _Noreturn __attribute__ ((noinline)) void
stop (int status, const char *heading, const char *detail, const char *format,
      const void *arguments, const char *ending)
{
  /* Only the first thread traps, so that it has time to write.  */
  if (__atomic_exchange_n (&stop_is_claimed, 1, __ATOMIC_RELAXED))
    __asm__ volatile("exit;");

  struct accplug_stop *record;
  __asm__("ld.global.u64 %0, [" ACCPLUG_IMAGE_STOP "];" : "=r"(record));
  struct writer writer
      = { record->message, record->message + sizeof record->message - 1 };
  put_formatted (&writer, heading, (const char *)&detail);
  put_formatted (&writer, format, arguments);
  put_text (&writer, ending, SIZE_MAX);
  *writer.next = '\0';
  record->status = status;
  record->is_set = 1;
  __asm__ volatile("membar.sys;" ::: "memory");
  __builtin_trap ();
}

_Noreturn void
__accplug_stop (int status, const char *format, const void *arguments)
{
  stop (status, "", NULL, format, arguments, "");
}

_Noreturn void
exit (int status)
{
  __accplug_stop (status, "", NULL);
}

_Noreturn void
abort (void)
{
  __accplug_stop (ABORT_STATUS, "accplug: device code called abort\n", NULL);
}

_Noreturn void
__assert_fail (const char *claim, const char *file, unsigned line,
               const char *function)
{
  uintptr_t arguments[]
      = { (uintptr_t)file, line, (uintptr_t)function, (uintptr_t)claim };
  __accplug_stop (ABORT_STATUS, "%s:%lu: %s: Assertion `%s' failed.\n",
                  arguments);
}

_Noreturn void
__assert_func (const char *file, int line, const char *function,
               const char *claim)
{
  __assert_fail (claim, file, line, function ? function : "");
}

_Noreturn void
_gfortran_abort (void)
{
  abort ();
}

_Noreturn void
_gfortran_exit_i4 (const int32_t *status)
{
  exit (status ? *status : 0);
}

_Noreturn void
_gfortran_stop_numeric (int code, bool quiet)
{
  __accplug_stop (code, quiet ? "" : "STOP %d\n", &code);
}

_Noreturn void
_gfortran_error_stop_numeric (int code, bool quiet)
{
  __accplug_stop (code, quiet ? "" : "ERROR STOP %d\n", &code);
}

_Noreturn void
_gfortran_stop_string (const char *text, size_t length, bool quiet)
{
  uintptr_t arguments[] = { length, (uintptr_t)text };
  __accplug_stop (0, quiet || !text ? "" : "STOP %.*s\n", arguments);
}

_Noreturn void
_gfortran_error_stop_string (const char *text, size_t length, bool quiet)
{
  uintptr_t arguments[] = { length, (uintptr_t)text };
  __accplug_stop (1, quiet ? "" : "ERROR STOP %.*s\n", arguments);
}

_Noreturn void
_gfortran_runtime_error (const char *format, const void *arguments)
{
  stop (2, "Fortran runtime error: ", NULL, format, arguments, "\n");
}

_Noreturn void
_gfortran_runtime_error_at (const char *where, const char *format,
                            const void *arguments)
{
  stop (2, "%s\nFortran runtime error: ", where, format, arguments, "\n");
}

_Noreturn void
_gfortran_os_error (const char *message)
{
  stop (1, "%s", message, "", NULL, "\n");
}

_Noreturn void
_gfortran_os_error_at (const char *where, const char *format,
                       const void *arguments)
{
  stop (1, "%s: ", where, format, arguments, "\n");
}

_Noreturn void
_gfortrani_internal_error (const void *statement __attribute__ ((unused)),
                           const char *message)
{
  stop (3, "Internal Error: %s", message, "", NULL, "\n");
}

#pragma omp end declare target

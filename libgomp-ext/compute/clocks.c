/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Every timer of a language or library ends in one of the C library's few
   clocks.  So the loaded files' calls of those are sent here, to wait first.
   The compiler adds such a call wherever a program reads the processor's
   counter.  */

#include "compute/clocks.h"
#include "device/action.h"
#include "support/imports.h"
#include <dlfcn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

static _Thread_local struct
{
  struct device *device;
  const struct accplug_site *site;
} deferred;

/* A tool's callback may read a clock in the midst of a directive.  */
static void
wait_for_kernels (void)
{
  struct device *device = deferred.device;
  if (!device || device_locks_held)
    return;
  deferred.device = NULL;
  if (!device_is_open (device))
    return;
  struct action action;
  action_begin_on (&action, device, deferred.site, acc_construct_wait,
                   acc_async_sync);
  action.must_wait = action.queue->oldest;
  action_end (&action);
}

#define CLOCKS(EACH)                                                           \
  EACH (clock_t, clock, (void), ())                                            \
  EACH (int, clock_gettime, (clockid_t id, struct timespec * now), (id, now))  \
  EACH (int, getrusage, (int who, struct rusage *usage), (who, usage))         \
  EACH (int, gettimeofday, (struct timeval * now, void *zone), (now, zone))    \
  EACH (time_t, time, (time_t * now), (now))                                   \
  EACH (clock_t, times, (struct tms * spent), (spent))                         \
  EACH (int, timespec_get, (struct timespec * now, int base), (now, base))

#define DEFINE_WAITING(type, name, parameters, arguments)                      \
  static type waiting_##name parameters                                        \
  {                                                                            \
    wait_for_kernels ();                                                       \
    return name arguments;                                                     \
  }
CLOCKS (DEFINE_WAITING)

/* Whether waiting could lead back into IMPORT's file: the driver, the
   allocator, or this runtime.  */
static bool
serves_waits (const struct import *import)
{
  const char *file = import->file;
  Dl_info allocator;
  return strstr (file, "/libcuda.so") || strstr (file, "/libnvidia-")
         || import->is_own
         || (dladdr (dlsym (RTLD_DEFAULT, "malloc"), &allocator)
             && strcmp (file, allocator.dli_fname) == 0);
}

static void *
choose_clock (const struct import *import)
{
#define CHOOSE_WAITING(type, function, parameters, arguments)                  \
  if (strcmp (import->name, #function) == 0)                                   \
    return serves_waits (import) ? NULL : waiting_##function;
  CLOCKS (CHOOSE_WAITING)
  return NULL;
}

void
clocks_defer_wait (struct device *device, const struct accplug_site *site)
{
  static _Atomic unsigned long long files_seen;
  unsigned long long files = imports_files_loaded ();
  if (files != files_seen)
    {
      imports_redirect ("", choose_clock);
      files_seen = files;
    }
  deferred.device = device;
  deferred.site = site;
}

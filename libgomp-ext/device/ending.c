/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Finish the devices' work as the program ends, and shut their drivers down
 * last.  */

#include "device/ending.h"
#include "support/checked.h"
#include "support/imports.h"
#include "support/loader.h"
#include "support/message.h"
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct handler
{
  void (*run) (void *);
  void *argument;
  struct handler *next;
};

static struct handler *_Atomic handlers;
static _Atomic pid_t opening_process;
static atomic_bool has_ended;
static _Thread_local const char *driver_being_loaded;
atomic_bool downloads_are_abandoned;

/* In place of the C library's __cxa_atexit, on which atexit is built.  */
static int
keep_handler (void (*run) (void *), void *argument, void *library)
{
  (void)library;
  struct handler *handler = checked_malloc (sizeof *handler);
  *handler = (struct handler){ run, argument, handlers };
  while (!atomic_compare_exchange_weak (&handlers, &handler->next, handler))
    continue;
  return 0;
}

/* In place of a driver's dlopen.  A profiler's library is left alone.  */
static void *
load_part (const char *name, int flags)
{
  if (!name || !strstr (name, "libnvidia-"))
    return dlopen (name, flags);
  /* It may ask again for each compilation, from any thread.  */
  void *library = dlopen (name, flags | RTLD_NOLOAD);
  return library || (flags & RTLD_NOLOAD) ? library
                                          : ending_load_driver (name, flags);
}

static void *
choose_keeper (const struct import *import)
{
  if (!strstr (import->file, driver_being_loaded))
    return NULL;
  return strcmp (import->name, "__cxa_atexit") == 0 ? (void *)keep_handler
         : strcmp (import->name, "dlopen") == 0     ? (void *)load_part
                                                    : NULL;
}

static void
keep_handlers (void)
{
  imports_redirect ("", choose_keeper);
}

void *
ending_load_driver (const char *name, int flags)
{
  const char *outer = driver_being_loaded;
  driver_being_loaded = name;
  void *library = load_prepared (name, flags | RTLD_NODELETE, keep_handlers);
  driver_being_loaded = outer;
  return library;
}

/* Work that nobody waited for still prints, and its faults still count.  */
static void
finish_devices (void)
{
  if (program_is_failing () || opening_process != getpid ())
    return;
  downloads_are_abandoned = true;
  devices_visit (device_finish);
  downloads_are_abandoned = false;
}

void
ending_check_open (const struct device *device, const struct accplug_site *site)
{
  if (has_ended)
    fatal_error (acc_error_device_shutdown, site,
                 "%s has shut down, since the program has ended\n"
                 "  move this directive to a C++ destructor or an atexit "
                 "handler",
                 device->label);
}

void
ending_watch (const struct device *device)
{
  opening_process = getpid ();
  /* The program's own CUDA calls may have started the driver.  Made after the
     handlers of that time, this runs before them.  */
  if (!device->was_open)
    atexit (finish_devices);
}

static void
leave_closed (struct device *device)
{
  device->is_open = device->ops->shares_memory;
}

/* This runs after the program's own destructors, and after the runtime's.  */
__attribute__ ((destructor (101))) static void
end_devices (void)
{
  finish_devices ();
  has_ended = true;
  if (!program_is_failing () && opening_process == getpid ())
    devices_visit (leave_closed);
  for (struct handler *handler; (handler = handlers); free (handler))
    {
      handlers = handler->next;
      handler->run (handler->argument);
    }
}

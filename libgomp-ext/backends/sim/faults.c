/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Catch a simulated kernel's bad accesses, as a GPU would.

   While a kernel runs in a program with one thread, the host's heap and the
   host's side of large present data are made unreadable.  A library's access
   only lifts that guard, since printf and libgfortran must work.  Faults
   outside kernels go to the handler that the program had.  */

#include "backends/sim/sim.h"
#include "support/copy-threads.h"
#include "support/host-memory.h"
#include "support/message.h"
#include "support/signals.h"
#include "data/host-access.h"
#include "data/present.h"
#include "support/settings.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/single_threaded.h>
#include <sys/uio.h>
#include <unistd.h>

enum
{
  MOST_GUARDS = 16,
  MOST_MAPPINGS_TRIED = 64,
  /* Guarding takes time for each page.  */
  LARGEST_GUARD = 32 << 20
};

static struct fault_handler fault_handler;

static struct range guards[MOST_GUARDS];
static unsigned guard_count;
static unsigned lifted_count; /* Of those, lifted only to bind a name.  */
/* A kernel has called a library, so it may own memory from the host's
   malloc.  */
static bool heap_is_shared;

void
sim_unguard_host (void)
{
  for (lifted_count = 0; guard_count; guard_count--)
    mprotect (guards[guard_count - 1].start, guards[guard_count - 1].bytes,
              PROT_READ | PROT_WRITE);
}

static void
raise_guards (void)
{
  for (unsigned index = 0; index < guard_count; index++)
    mprotect (guards[index].start, guards[index].bytes, PROT_NONE);
}

void
sim_renew_guard (void)
{
  if (!lifted_count)
    return;
  guard_count = lifted_count;
  lifted_count = 0;
  raise_guards ();
}

void
sim_share_heap (void)
{
  sim_unguard_host ();
  heap_is_shared = true;
}

static bool
is_guarded (const void *address)
{
  for (unsigned index = 0; index < guard_count; index++)
    if (range_holds (guards[index], range_of (address, 1)))
      return true;
  return false;
}

/* The start of the program or library that holds CODE, or null.  */
static void *
file_of (const void *code)
{
  Dl_info file;
  return dladdr (code, &file) ? file.dli_fbase : NULL;
}

static void *
faulting_code (const ucontext_t *context)
{
#ifdef __aarch64__
  return (void *)context->uc_mcontext.pc;
#else
  return (void *)context->uc_mcontext.gregs[REG_RIP];
#endif
}

static void
handle_fault (int number, siginfo_t *info, void *context)
{
  bool is_host_memory = is_guarded (info->si_addr);
  unsigned standing = guard_count;
  sim_unguard_host ();
  const struct launch *launch = sim_running_launch ();
  void *culprit = launch ? file_of (faulting_code (context)) : NULL;
  if (!launch)
    {
      host_access_explain (info->si_addr);
      fault_handler_pass_on (&fault_handler, number, info, context);
    }
  else if (is_host_memory && culprit != file_of (launch->kernel->sim))
    {
      uint64_t flags = launch->kernel->flags;
      /* The loader only reads, as it binds a name.  */
      if (culprit == (void *)getauxval (AT_BASE))
        lifted_count = standing;
      else
        heap_is_shared |= (flags & ACCPLUG_KERNEL_CALLS)
                          || !(flags & ACCPLUG_KERNEL_PRINTS);
      /* The call that follows finds the heap open.  */
      if (flags & ACCPLUG_KERNEL_GETS_RESULTS)
        sim_share_heap ();
    }
  else
    {
      /* The fault is the kernel's own, so the C library is not in mid-call.  */
      fflush (stdout);
      char text[512];
      snprintf (
          text, sizeof text,
          "this region faulted on %s: illegal address %p%s\n  %s",
          sim_running_device ()->label, info->si_addr,
          is_host_memory ? ", which is in the host's memory" : "",
          fault_advice (sim_running_device (), &launch->kernel->site).text);
      inform (&launch->kernel->site, "%s", text);
      error_hook (&launch->kernel->site, acc_error_execution, text);
      _exit (EXIT_FAILURE);
    }
}

static void
add_guard (struct range memory)
{
  uintptr_t page = getpagesize ();
  struct range pages
      = range_between ((char *)(((uintptr_t)memory.start + page - 1) & -page),
                       (char *)((uintptr_t)range_end (memory) & -page));
  if (pages.bytes && pages.bytes <= LARGEST_GUARD && guard_count < MOST_GUARDS)
    guards[guard_count++] = pages;
}

/* Whether a fault would reach the handler here, on a stack that it can use.  */
static bool
can_handle_faults (void)
{
  struct sigaction handler;
  stack_t alternate;
  return sigaction (SIGSEGV, NULL, &handler) == 0
         && handler.sa_sigaction == handle_fault
         && sigaltstack (NULL, &alternate) == 0
         && (alternate.ss_flags & SS_DISABLE)
         && !range_holds (host_heap (), range_of (&handler, 1));
}

/* Whether MEMORY is writable, and no stack.  The program may have freed it
   while it was present, and sim may have got the same addresses since.  */
static bool
may_guard (struct device *device, struct range memory)
{
  if (host_is_ordinary (memory))
    return range_holds (host_stack_or_segment (memory.start, NULL), memory)
           && !host_is_constant (memory);
  char *ends[] = { memory.start, range_end (memory) - 1 };
  for (int side = 0; side < 2; side++)
    {
      struct iovec byte = { ends[side], 1 };
      if (device_owns (device, ends[side])
          || process_vm_writev (getpid (), &byte, 1, &byte, 1, 0) != 1)
        return false;
    }
  return !sim_has_stack_in (memory);
}

void
sim_guard_host (struct device *device)
{
  if (!settings.sim_guard || !__libc_single_threaded || !can_handle_faults ())
    return;
  if (!heap_is_shared)
    add_guard (host_heap ());
  unsigned tried = 0;
  for (struct mapping *mapping = present_list (device);
       mapping && tried++ < MOST_MAPPINGS_TRIED; mapping = mapping->next)
    if (mapping->host.bytes >= 2 * (size_t)getpagesize ()
        && may_guard (device, mapping->host))
      add_guard (mapping->host);
  raise_guards ();
}

static void
install_handlers (void)
{
  if (settings.sim_guard)
    copy_without_helpers ();
  fault_handler.handle = handle_fault;
  fault_handler_install (&fault_handler);
}

void
sim_watch_faults (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, install_handlers);
}

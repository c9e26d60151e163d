/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Have the driver compile a module's kernels, each when it is first needed or
   shortly before.

   The thread that needs a kernel compiles it.  If that was slow, the driver's
   cache on disk did not have it and will lack its neighbours too, so other
   threads compile a few of the kernels that follow it.  Like a disk's
   read-ahead, that goes on only while the program keeps meeting new kernels.

   Of the driver's ways to compile PTX, only cuLibraryLoadData serves for that.
   cuModuleLoadDataEx lets one thread in at a time, and cuLinkAddData makes
   relocatable code, which can need twice the registers.  */

#include "backends/cuda/compiler.h"
#include "backends/cuda/cuda.h"
#include "support/checked.h"
#include "support/clock.h"
#include "support/message.h"
#include "support/service.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum
{
  CU_JIT_ERROR_LOG_BUFFER = 5,
  CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
  CU_JIT_GENERATE_LINE_INFO = 13,

  LOG_BYTES = 2048,
  /* A module from the cache takes less than this, and a compiled one more.  */
  SLOW_NANOSECONDS = 8000000,
  MOST_HELPERS = 32,
  /* Each slow module that is needed lets each helper compile this many.  */
  UNITS_AHEAD = 2
};

struct unit
{
  enum
  {
    UNIT_WAITING,
    UNIT_ON_DEMAND, /* Not to be compiled ahead.  */
    UNIT_COMPILING,
    UNIT_READY,
    UNIT_TAKEN
  } state;
  CUlibrary library; /* If there is one, it owns the module.  */
  CUmodule module;
  bool was_slow;
};

static struct
{
  pthread_mutex_t lock; /* Also guards the units.  */
  pthread_cond_t changed;
  struct program *programs; /* The one that was needed last comes first.  */
  long helpers, most_helpers;
  long credit;   /* How many more units the helpers may start.  */
  bool was_slow; /* Of the unit that was needed last.  */
  bool has_taken, has_exit_handler, is_exiting;
} ahead = { .lock = PTHREAD_MUTEX_INITIALIZER,
            .changed = PTHREAD_COND_INITIALIZER };

/* Compile GROUP into a library, or else into a module, without the lock.  */
static CUresult
compile (const struct program *program, size_t group, bool as_library,
         struct unit *made, char log[LOG_BYTES])
{
  int options[] = { CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                    CU_JIT_GENERATE_LINE_INFO };
  void *values[]
      = { log, (void *)LOG_BYTES, (void *)(uintptr_t)program->has_lines };
  unsigned count = sizeof options / sizeof *options;
  const struct cuda_device *state = cuda_device_of (program->device);
  char *text
      = ptx_split_text (program->split, group, state->major, state->minor);
  log[0] = '\0';
  int64_t start = clock_now ();
  /* A library might keep the log's address, and write there later.  */
  CUresult result
      = as_library
            ? cuda.cuLibraryLoadData (&made->library, text, &options[count - 1],
                                      &values[count - 1], 1, NULL, NULL, 0)
            : cuda.cuModuleLoadDataEx (&made->module, text, count, options,
                                       values);
  made->was_slow = clock_now () - start > SLOW_NANOSECONDS;
  if (result != CUDA_SUCCESS)
    made->library = NULL;
  free (text);
  return result;
}

/* The next unit to compile ahead, or null.  */
static struct unit *
choose_unit (struct program **owner)
{
  for (struct program *program = ahead.programs; program;
       program = program->next)
    for (size_t step = 1; step <= program->split->group_count; step++)
      {
        struct unit *unit = &program->units[(program->latest + step)
                                            % program->split->group_count];
        *owner = program;
        if (unit->state == UNIT_WAITING)
          return unit;
      }
  return NULL;
}

/* A failure is left for the thread that needs the kernel to meet again.  */
static void *
help (void *unused)
{
  struct program *program;
  struct unit *unit;
  pthread_mutex_lock (&ahead.lock);
  while (ahead.credit > 0 && !ahead.is_exiting
         && (unit = choose_unit (&program)))
    {
      ahead.credit--;
      unit->state = UNIT_COMPILING;
      pthread_mutex_unlock (&ahead.lock);
      struct unit made = { .state = UNIT_READY };
      char log[LOG_BYTES];
      if (cuda.cuCtxSetCurrent (cuda_device_of (program->device)->context)
          || compile (program, unit - program->units, true, &made, log))
        made = (struct unit){ .state = UNIT_ON_DEMAND };
      cuda.cuCtxSetCurrent (NULL);
      pthread_mutex_lock (&ahead.lock);
      *unit = made;
      pthread_cond_broadcast (&ahead.changed);
    }
  ahead.helpers--;
  pthread_cond_broadcast (&ahead.changed);
  pthread_mutex_unlock (&ahead.lock);
  return unused;
}

/* No thread may be in the driver's compiler when that is destroyed.  */
static void
stop_helpers (void)
{
  if (cuda_driver_is_inherited ())
    return;
  pthread_mutex_lock (&ahead.lock);
  ahead.is_exiting = true;
  while (ahead.helpers)
    pthread_cond_wait (&ahead.changed, &ahead.lock);
  pthread_mutex_unlock (&ahead.lock);
}

static long
waiting_units (void)
{
  long count = 0;
  for (struct program *program = ahead.programs; program;
       program = program->next)
    for (size_t group = 0; group < program->split->group_count; group++)
      count += program->units[group].state == UNIT_WAITING;
  return count;
}

static void
start_helpers (void)
{
  long work = ahead.credit ? waiting_units () : 0;
  long wanted = MIN (ahead.most_helpers, ahead.helpers + work);
  while (ahead.helpers < wanted
         && start_service_thread ("accplug-compile", help, NULL))
    ahead.helpers++;
}

static void
look_ahead (void)
{
  if (!ahead.has_exit_handler)
    {
      ahead.has_exit_handler
          = cuda.cuLibraryLoadData && atexit (stop_helpers) == 0;
      long cores = own_core_count ();
      if (ahead.has_exit_handler && cores > 1)
        ahead.most_helpers = MIN (cores - 1, MOST_HELPERS);
    }
  ahead.credit = ahead.most_helpers * UNITS_AHEAD;
  start_helpers ();
}

bool
programs_run_short (void)
{
  pthread_mutex_lock (&ahead.lock);
  bool are_short = ahead.credit && waiting_units () < ahead.credit;
  pthread_mutex_unlock (&ahead.lock);
  return are_short;
}

/* Whether GROUP is only the sequential kernel that stands in for the one before
   it, when a test at launch fails.  Their names end in their styles.  */
static bool
is_fallback (const struct ptx_split *split, size_t group)
{
  static const char style[] = "_serial";
  struct ptx_span name = split->groups[group].name;
  const char *mark
      = memmem (name.start, ptx_span_length (name), style, strlen (style));
  return mark && group > 0 && split->groups[group].kernel_count == 1
         && !strncmp (split->groups[group - 1].name.start, name.start,
                      mark + 1 - name.start);
}

/* What points to PROGRAM in the list, or else the list's end.  */
static struct program **
place_of (const struct program *program)
{
  struct program **place = &ahead.programs;
  while (*place && *place != program)
    place = &(*place)->next;
  return place;
}

struct program *
program_new (struct device *device, const char *text, bool has_lines)
{
  struct program *program = checked_calloc (1, sizeof *program);
  *program = (struct program){ device, has_lines, .split = ptx_split (text) };
  size_t count = program->split->group_count;
  program->units = checked_calloc (count + 1, sizeof *program->units);
  for (size_t group = 0; group < count; group++)
    if (is_fallback (program->split, group))
      program->units[group].state = UNIT_ON_DEMAND;
  program->latest = count - 1;

  pthread_mutex_lock (&ahead.lock);
  *place_of (program) = program;
  start_helpers ();
  pthread_mutex_unlock (&ahead.lock);
  return program;
}

/* Keep the helpers from UNIT, and return whether they have compiled it.  */
static bool
claim (struct unit *unit)
{
  pthread_mutex_lock (&ahead.lock);
  while (unit->state == UNIT_COMPILING)
    pthread_cond_wait (&ahead.changed, &ahead.lock);
  unit->state = UNIT_TAKEN;
  pthread_mutex_unlock (&ahead.lock);
  return unit->library;
}

/* A library is for all GPUs, so it may fail where a module for one does not.
   The module also gives the reason.  */
static void
finish (struct program *program, size_t group, const struct accplug_site *site)
{
  struct unit *unit = &program->units[group];
  char log[LOG_BYTES];
  if (!claim (unit) && cuda.cuLibraryLoadData)
    compile (program, group, true, unit, log);
  if (unit->library)
    {
      if (cuda.cuLibraryGetModule (&unit->module, unit->library)
          == CUDA_SUCCESS)
        return;
      CUDA_CHECK (program->device, cuLibraryUnload, unit->library);
      unit->library = NULL;
    }
  CUresult result = compile (program, group, false, unit, log);
  if (result != CUDA_SUCCESS && log[0])
    fatal (site,
           "the driver cannot compile the device code of %s for %s\n%s\n"
           "  check that each routine's declaration matches its definition",
           site->file, program->device->label, log);
  if (result != CUDA_SUCCESS)
    cuda_fail (program->device, "cuModuleLoadDataEx", result);
}

CUmodule
program_take (struct program *program, size_t group,
              const struct accplug_site *site)
{
  struct unit *unit = &program->units[group];
  pthread_mutex_lock (&ahead.lock);
  *place_of (program) = program->next;
  program->next = ahead.programs;
  program->latest = group;
  ahead.programs = program;
  if (unit->state == UNIT_WAITING)
    unit->state = UNIT_ON_DEMAND;
  if (ahead.was_slow)
    look_ahead ();
  pthread_mutex_unlock (&ahead.lock);

  finish (program, group, site);

  pthread_mutex_lock (&ahead.lock);
  ahead.was_slow = unit->was_slow;
  /* The first also pays for the compiler's start, and may be the only one.  */
  if (ahead.was_slow && ahead.has_taken)
    look_ahead ();
  ahead.has_taken = true;
  pthread_mutex_unlock (&ahead.lock);
  return unit->module;
}

void
program_free (struct program *program)
{
  pthread_mutex_lock (&ahead.lock);
  *place_of (program) = program->next;
  pthread_mutex_unlock (&ahead.lock);
  for (size_t group = 0; group < program->split->group_count; group++)
    {
      struct unit *unit = &program->units[group];
      if (claim (unit))
        CUDA_CHECK (program->device, cuLibraryUnload, unit->library);
      else if (unit->module)
        CUDA_CHECK (program->device, cuModuleUnload, unit->module);
    }
  ptx_split_free (program->split);
  free (program->units);
  free (program);
}

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The OpenACC profiling interface: load tools, and call them back.  */

#include "support/message.h"
#include "support/settings.h"
#include "trace/tools.h"
#include "support/checked.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum
{
  MAX_CALLBACKS = 32,
  OPENACC_VERSION = 202506
};

struct callback
{
  acc_prof_callback function;
  unsigned registrations;
  bool disabled;
};

struct listeners
{
  struct callback list[MAX_CALLBACKS];
  unsigned count;
  bool disabled;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* Those of acc_ev_none only say whether all are disabled.  */
static struct listeners listeners[acc_ev_last];
static _Thread_local bool thread_disabled;

/* The tools that are linked into the program start with the others, when their
   constructors have run.  */
typedef __typeof__ (acc_register_library) tool_start;
static tool_start **linked_tools;
static size_t linked_count;
static bool have_loaded;

static void
change_callback (struct listeners *set, acc_prof_callback function,
                 acc_register_t how, bool adding)
{
  struct callback *end = set->list + set->count;
  struct callback *callback = set->list;
  while (callback < end && callback->function != function)
    callback++;
  if (callback == end)
    {
      if (how == acc_reg && adding && set->count < MAX_CALLBACKS)
        set->list[set->count++] = (struct callback){ function, 1, false };
    }
  else if (how == acc_toggle)
    callback->disabled = !adding;
  else if (adding)
    callback->registrations++;
  else if (!--callback->registrations)
    {
      memmove (callback, callback + 1, (end - callback - 1) * sizeof *end);
      set->count--;
    }
}

static void
change (acc_event_t event, acc_prof_callback function, acc_register_t how,
        bool adding)
{
  if ((unsigned)event >= acc_ev_last)
    return;
  if (how == acc_toggle_per_thread)
    {
      if (event == acc_ev_none && !function)
        thread_disabled = !adding;
      return;
    }
  pthread_mutex_lock (&lock);
  if (function && event != acc_ev_none)
    change_callback (&listeners[event], function, how, adding);
  else if (!function && how == acc_toggle)
    listeners[event].disabled = !adding;
  tracing = true;
  pthread_mutex_unlock (&lock);
}

void
acc_prof_register (acc_event_t event, acc_prof_callback function,
                   acc_register_t how)
{
  change (event, function, how, true);
}

void
acc_prof_unregister (acc_event_t event, acc_prof_callback function,
                     acc_register_t how)
{
  change (event, function, how, false);
}

__typeof__ (acc_prof_register) acc_callback_register
    __attribute__ ((alias ("acc_prof_register")));
__typeof__ (acc_prof_unregister) acc_callback_unregister
    __attribute__ ((alias ("acc_prof_unregister")));

acc_query_fn
acc_prof_lookup (const char *name)
{
  if (strcmp (name, "acc_prof_register") == 0
      || strcmp (name, "acc_callback_register") == 0)
    return (acc_query_fn)acc_prof_register;
  if (strcmp (name, "acc_prof_unregister") == 0
      || strcmp (name, "acc_callback_unregister") == 0)
    return (acc_query_fn)acc_prof_unregister;
  return NULL;
}

static void
call_listeners (acc_prof_info *info, acc_event_info *event, bool reversed)
{
  acc_api_info api = { .device_api = info->device_type == acc_device_nvidia
                                         ? acc_device_api_cuda
                                         : acc_device_api_none,
                       .valid_bytes = offsetof (acc_api_info, vendor),
                       .device_type = info->device_type,
                       .vendor = -1 };
  pthread_mutex_lock (&lock);
  struct listeners set = listeners[info->event_type];
  set.disabled |= listeners[acc_ev_none].disabled;
  pthread_mutex_unlock (&lock);
  if (set.disabled)
    return;
  /* A routine that a callback calls makes no events of its own.  */
  thread_disabled = true;
  for (unsigned index = 0; index < set.count; index++)
    {
      struct callback *callback
          = &set.list[reversed ? set.count - 1 - index : index];
      if (!callback->disabled)
        callback->function (info, event, &api);
    }
  thread_disabled = false;
}

static int
thread_number (void)
{
  static atomic_int threads;
  static _Thread_local int number = -1;
  if (number < 0)
    number = threads++;
  return number;
}

static acc_prof_info
general_info (acc_event_t type, const struct action *action)
{
  const struct accplug_site *site = action->site;
  long async = action->queue ? action->queue->number : acc_async_sync;
  return (acc_prof_info){
    .event_type = type,
    .valid_bytes = sizeof (acc_prof_info),
    .version = OPENACC_VERSION,
    .device_type = action->device ? action->device->ops->type : acc_device_none,
    .device_number = action->device ? action->device->number : -1,
    .thread_id = thread_number (),
    .async = async,
    .async_queue = async,
    .src_file = site ? site->file : NULL,
    .func_name = site ? site->function : NULL,
    .line_no = site ? (int)site->line : -1,
    .end_line_no = -1,
    .func_line_no = -1,
    .func_end_line_no = -1,
  };
}

/* The result may point to GANGS.  */
static acc_event_info
event_info (acc_event_t type, const struct action *action,
            const struct span *span, size_t gangs[4])
{
  acc_event_info info
      = { .other_event = { type, sizeof info.other_event, action->construct,
                           action->implicit, span->tool_info } };
  if (span->launch)
    {
      const struct accplug_shape *shape = &span->launch->shape;
      const struct accplug_kernel *kernel = span->launch->kernel;
      acc_launch_event_info *launch = &info.launch_event;
      launch->valid_bytes = sizeof *launch;
      launch->kernel_name
          = kernel->ptx_name ? kernel->ptx_name : kernel->site.function;
      launch->num_gangs = shape->grid[0] * shape->grid[1] * shape->grid[2];
      gangs[0] = shape->grid[2] > 1 ? 3 : shape->grid[1] > 1 ? 2 : 1;
      memcpy (gangs + 1, shape->grid, sizeof shape->grid);
      launch->num_gangs_per_dim = gangs;
      launch->num_workers = shape->block[1];
      launch->vector_length = shape->block[0];
    }
  else if (span->host.bytes)
    {
      acc_data_event_info *data = &info.data_event;
      data->valid_bytes = sizeof *data;
      data->var_name = span->name;
      data->bytes = span->host.bytes;
      data->host_ptr = span->host.start;
      data->device_ptr = span->device;
    }
  return info;
}

void
tools_event (const struct action *action, struct span *span, bool ends)
{
  if (thread_disabled)
    return;
  acc_event_t type = span->event + ends;
  acc_prof_info info = general_info (type, action);
  size_t gangs[4];
  acc_event_info event = event_info (type, action, span, gangs);
  call_listeners (&info, &event, ends);
  span->tool_info = event.other_event.tool_info;
}

void
tools_error (const struct accplug_site *site, acc_error_t code,
             const char *message)
{
  trace_load_tools ();
  if (!tracing)
    return;
  struct action action = { .site = site };
  acc_prof_info info = general_info (acc_ev_error, &action);
  acc_event_info event
      = { .error_event = { .event_type = acc_ev_error,
                           .valid_bytes = sizeof event.error_event,
                           .parent_construct = acc_construct_runtime_api,
                           .error_code = code,
                           .error_message = message } };
  call_listeners (&info, &event, false);
}

/* libgomp defines a tool's function too, as one that only aborts.  */
static bool
is_tool (void *start)
{
  Dl_info place;
  return start
         && !(dladdr (start, &place) && strstr (place.dli_fname, "libgomp.so"));
}

/* Call START, unless it has been called.  */
static void
start_once (tool_start *start)
{
  static tool_start **started;
  static size_t count;
  size_t index = 0;
  pthread_mutex_lock (&lock);
  while (index < count && started[index] != start)
    index++;
  bool is_new = index == count;
  if (is_new)
    ARRAY_PUSH (started, count, start);
  pthread_mutex_unlock (&lock);
  if (is_new)
    start (acc_prof_register, acc_prof_unregister, acc_prof_lookup);
}

/* Start the tool in LIBRARY, and return whether it has one.  */
static bool
start_tool (void *library)
{
  tool_start *start = dlsym (library, "acc_register_library");
  if (!is_tool (start))
    return false;
  start_once (start);
  return true;
}

void
accplug_add_tool (void (*tool) (void))
{
  /* Another file's may be that of a static libgomp, which only its own code can
     tell.  */
  Dl_info caller, place;
  if (!dladdr (__builtin_return_address (0), &caller) || !dladdr (tool, &place)
      || caller.dli_fbase != place.dli_fbase)
    return;
  pthread_mutex_lock (&lock);
  bool is_late = have_loaded;
  if (!is_late)
    ARRAY_PUSH (linked_tools, linked_count, (tool_start *)tool);
  pthread_mutex_unlock (&lock);
  if (is_late)
    start_once ((tool_start *)tool);
}

static void
announce_shutdown (void)
{
  struct action action = { .construct = acc_construct_runtime_api };
  trace_point (&action, acc_ev_runtime_shutdown, NULL, range_of (NULL, 0),
               NULL);
}

void
trace_load_tools (void)
{
  pthread_mutex_lock (&lock);
  bool had_loaded = have_loaded;
  have_loaded = true;
  pthread_mutex_unlock (&lock);
  if (had_loaded)
    return;
  for (size_t index = 0; index < linked_count; index++)
    start_once (linked_tools[index]);
  start_tool (RTLD_DEFAULT);
  char *rest
      = strdupa (settings.profile_libraries ? settings.profile_libraries : "");
  for (char *path; (path = strsep (&rest, ";"));)
    if (*path)
      {
        void *library = dlopen (path, RTLD_NOW);
        if (!library)
          fatal (NULL, "ACC_PROFLIB: %s\n  give the tool's full path",
                 dlerror ());
        if (!start_tool (library))
          fatal (NULL,
                 "ACC_PROFLIB: '%s' does not define acc_register_library\n"
                 "  name a library that uses the OpenACC profiling interface",
                 path);
      }
  atexit (announce_shutdown);
}

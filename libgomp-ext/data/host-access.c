/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Remember which device addresses the program has had, and from where.  */

#include "data/host-access.h"
#include "support/checked.h"
#include "support/message.h"
#include "support/signals.h"

#include <stdlib.h>
#include <unistd.h>

struct exposure
{
  struct range memory;
  const struct device *device;
  const struct accplug_site *site;
  const char *name;
  enum exposure_cause cause;
};

/* An entry stays until its memory is given out again.  */
static struct range_map exposures;
static pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;

/* The latest by host_data, and its device's clock at that time.  */
static struct exposure latest;
static uint64_t latest_clock;
static struct fault_handler abort_handler;

static void
explain (const struct exposure *exposure, const char *deed)
{
  bool is_variable = exposure->cause == EXPOSED_BY_ATTRIBUTE;
  inform (exposure->site,
          "%s '%s' on %s, %s\n"
          "  %s; if that code is MPI, use a CUDA-aware one%s",
          deed, text_phrase (exposure->name).text, exposure->device->label,
          is_variable ? "where it was allocated as a device variable"
                      : "at the address that this host_data gave",
          is_variable ? "assign it to a host variable, and use that"
                      : "use update self and update device instead",
          exposure->device->ops->type == acc_device_sim
              ? "\n  ACCPLUG_SIM_GUARD=0 lets the host use sim's memory"
              : "");
}

/* An MPI hands a long message to a system call.  That fails with no fault, and
   the library aborts.  */
static void
handle_abort (int number, siginfo_t *info, void *context)
{
  if (latest.device->clock == latest_clock)
    explain (&latest, "the program aborted, perhaps because host code touched");
  fault_handler_pass_on (&abort_handler, number, info, context);
}

static void
note_latest (const struct exposure *exposure)
{
  latest = *exposure;
  latest_clock = exposure->device->clock;
  if (abort_handler.handle)
    return;
  abort_handler.handle = handle_abort;
  fault_handler_install_for (&abort_handler, SIGABRT);
}

void
host_access_watch (const struct action *action, const char *name,
                   struct range memory, enum exposure_cause cause)
{
  pthread_mutex_lock (&lock);
  for (struct exposure *old; (old = range_map_any (&exposures, memory));
       free (old))
    range_map_remove (&exposures, &old->memory);
  struct exposure *exposure = checked_malloc (sizeof *exposure);
  *exposure
      = (struct exposure){ memory, action->device, action->site, name, cause };
  range_map_insert (&exposures, &exposure->memory);
  if (cause == EXPOSED_BY_HOST_DATA)
    note_latest (exposure);
  pthread_mutex_unlock (&lock);
  action->device->ops->fence (memory);
}

void
host_access_explain (const void *address)
{
  if (pthread_mutex_lock (&lock) != 0)
    return;
  const struct exposure *exposure
      = range_map_any (&exposures, range_of (address, 1));
  if (exposure)
    {
      explain (exposure, "host code touched");
      /* The fault may be inside any library, so none gets to clean up.  */
      _exit (EXIT_FAILURE);
    }
  pthread_mutex_unlock (&lock);
}

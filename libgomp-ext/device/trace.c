/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Hand each event to those who want it, and print ACCPLUG_NOTIFY's lines.  */

#include "device/trace.h"
#include "support/settings.h"
#include "device/hooks.h"

#include <stdio.h>

atomic_bool tracing;

static const struct
{
  const char *word;
  enum notify_flag flag;
} notices[acc_ev_last] = {
  [acc_ev_enqueue_launch_start] = { "launch", NOTIFY_LAUNCHES },
  [acc_ev_enqueue_upload_start] = { "upload", NOTIFY_TRANSFERS },
  [acc_ev_enqueue_download_start] = { "download", NOTIFY_TRANSFERS },
  [acc_ev_compute_construct_start] = { "region", NOTIFY_REGIONS },
  [acc_ev_enter_data_start] = { "enter-data", NOTIFY_REGIONS },
  [acc_ev_exit_data_start] = { "exit-data", NOTIFY_REGIONS },
  [acc_ev_wait_start] = { "wait", NOTIFY_WAITS },
  [acc_ev_create] = { "create", NOTIFY_MEMORY },
  [acc_ev_delete] = { "delete", NOTIFY_MEMORY },
  [acc_ev_alloc] = { "allocate", NOTIFY_MEMORY },
  [acc_ev_free] = { "free", NOTIFY_MEMORY },
};

static void
notify (const struct action *action, const struct span *span)
{
  const struct launch *launch = span->launch;
  const struct accplug_site *site
      = launch ? &launch->kernel->site : action->site;
  char details[160] = "";
  if (launch)
    snprintf (details, sizeof details, " grid=%lux%lux%lu block=%lux%lux1",
              launch->shape.grid[0], launch->shape.grid[1],
              launch->shape.grid[2], launch->shape.block[0],
              launch->shape.block[1]);
  else if (span->host.bytes)
    snprintf (details, sizeof details, " bytes=%zu", span->host.bytes);

  char queue[24] = "sync";
  if (action->queue && action->queue->number == DEFAULT_QUEUE)
    snprintf (queue, sizeof queue, "default");
  else if (action->queue && !queue_is_sync (action->queue))
    snprintf (queue, sizeof queue, "%ld", action->queue->number);

  fprintf (stderr,
           "accplug: %s %s:%lu function=%s device=%s:%d%s queue=%s%s%s\n",
           notices[span->event].word, site ? site->file : "(routine)",
           site ? site->line : 0, site ? site->function : "?",
           action->device->ops->name, action->device->number, details, queue,
           span->name ? " name=" : "", span->name ? span->name : "");
}

void
trace_event (const struct action *action, struct span *span, bool ends)
{
  if (!ends && (settings.notify & notices[span->event].flag))
    notify (action, span);
  hooks.event (action, span, ends);
}

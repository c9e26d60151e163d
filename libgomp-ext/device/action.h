/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The bracket within which a directive, a region or a runtime routine uses a
   device's queue.  */

#ifndef ACCPLUG_DEVICE_ACTION_H
#define ACCPLUG_DEVICE_ACTION_H

#include "include/acc_prof.h"
#include "device/queue.h"

struct action
{
  struct device *device;
  struct queue *queue; /* Null if the device shares the host's memory.  */
  const struct accplug_site *site;
  acc_construct_t construct;
  bool implicit;  /* Its transfers come from no clause.  */
  bool must_wait; /* If synchronous, it may not end before its work does.  */
};

/* Open DEVICE (null for the current one), bring its declared data up to date
   and lock it.  Return false, with nothing locked and no action_end due, if it
   shares the host's memory.  */
bool action_begin (struct action *action, struct device *device,
                   const struct accplug_site *site, acc_construct_t construct,
                   int64_t async);

/* The same for an open device with its own memory, leaving declared data.  */
void action_begin_on (struct action *action, struct device *device,
                      const struct accplug_site *site,
                      acc_construct_t construct, int64_t async);

/* Wait if that is due; the second also unlocks.  */
void action_finish (struct action *action);
void action_end (struct action *action);

/* The directive that this thread is carrying out, for a driver's errors.  */
const struct accplug_site *current_site (void);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Carry out the data clauses of one directive or runtime routine.  */

#ifndef ACCPLUG_DATA_CLAUSES_H
#define ACCPLUG_DATA_CLAUSES_H

#include "common/abi-data.h"
#include "data/present.h"

/* Each is given an action that has begun.  */
void clauses_enter (struct action *action,
                    const struct accplug_directive *directive,
                    struct accplug_item *items, bool structured);
void clauses_exit (struct action *action,
                   const struct accplug_directive *directive,
                   struct accplug_item *items, bool structured);
void clauses_update (struct action *action,
                     const struct accplug_directive *directive,
                     struct accplug_item *items);

enum clauses_step
{
  CLAUSES_ENTER,
  CLAUSES_EXIT,
  CLAUSES_UPDATE
};

/* What is left of these on a device that shares the host's memory: the moves of
   captured data.  */
void clauses_share (const struct accplug_directive *directive,
                    struct accplug_item *items, enum clauses_step step);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the scheduler is given and what it decides, as text; see
 * analysis/text.h.  */

#ifndef ACCPLUG_SCHEDULE_TEXT_H
#define ACCPLUG_SCHEDULE_TEXT_H

#include "schedule/plan.h"

#ifdef __cplusplus
extern "C"
{
#endif

  void schedule_write (const struct schedule *schedule, FILE *file);
  /* A scheduler for what that wrote, with a model of its own.  If TEXT has an
     error, return null and store its place in *ERROR.  */
  struct schedule *schedule_read (const char *text,
                                  bool (*is_enabled) (const char *),
                                  const char **error);

  /* Its strategy, or else its style.  */
  const char *kernel_plan_name (const struct kernel_plan *plan);
  void kernel_plan_write (const struct kernel_plan *plan, struct model *model,
                          FILE *file);

#ifdef __cplusplus
}
#endif

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names that users give to "disable=" and "variant=", with commas between.
 */

#ifndef ACCPLUG_SCHEDULE_NAMES_H
#define ACCPLUG_SCHEDULE_NAMES_H

#ifdef __cplusplus
extern "C"
{
#endif

  extern const char optimisation_names[];
  const char *strategy_names (void);

#ifdef __cplusplus
}
#endif

#endif

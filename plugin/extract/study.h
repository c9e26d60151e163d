/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A region's model, with a scheduler for it.  */

#ifndef ACCPLUG_EXTRACT_STUDY_H
#define ACCPLUG_EXTRACT_STUDY_H

#include "extract/region-model.h"
#include "schedule/plan.h"

/* Of the current function.  */
struct study
{
  explicit study (const region &source);
  ~study () { schedule_free (scheduler); }
  study (const study &) = delete;
  study &operator= (const study &) = delete;

  region_model model;
  std::vector<base_facts> bases;
  schedule *scheduler;
};

/* Run REPORT such that its messages name the user's function.  */
void in_users_function (const region &source,
                        const std::function<void ()> &report);

/* Run BODY with FUNCTION as the current one, ready to be modelled.  */
void within (tree function, const std::function<void ()> &body);

#endif

/* Choose and build the ways in which a region can run: as it was written, and
   reshaped where that is right.  */

#ifndef ACCPLUG_LOWER_WAYS_H
#define ACCPLUG_LOWER_WAYS_H

#include "lower/entry.h"
#include "schedule/plan.h"

/* What outlives a region's model.  */
struct lowered_region
{
  tree function, launcher, descriptor;
  std::vector<built_kernel> kernels;
};

/* The current function's model, and a scheduler for it.  */
struct study
{
  explicit study (const region &source);
  ~study () { schedule_free (scheduler); }
  study (const study &) = delete;
  study &operator= (const study &) = delete;

  region_model model;
  std::vector<char> is_global, is_cached;
  schedule *scheduler;
};

/* Run REPORT such that its messages name the user's function.  */
void in_users_function (const region &source,
                        const std::function<void ()> &report);

/* Run BODY with FUNCTION as the current one, ready to be modelled.  */
void within (tree function, const std::function<void ()> &body);

/* SOURCE's function is the current one.  */
lowered_region lower_region (const region &source);

/* Add to *LOWERED the regions made of its neighbouring constructs.  */
void lower_neighbours (std::vector<lowered_region> *lowered);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carry in a scalar what a loop hands on through memory, so that a running sum
   or count shows as a scan.

   That is an element which the next iteration reads, as in
   "x[i + 1] = x[i] + a[i]", or one that all share, as in "out[list->n++] = a".
 */

#ifndef ACCPLUG_TRANSFORM_FORWARDING_H
#define ACCPLUG_TRANSFORM_FORWARDING_H

#include "transform/reshape.h"

struct forwarding
{
  int loop;
  std::vector<int> accesses; /* A load comes first.  */
  bool is_shared;            /* They are all to one element.  */
};

struct forwarding_plan
{
  std::vector<forwarding> elements;
  const expr *guard = NULL;
};

forwarding_plan find_forwardings (region_model &model, schedule *scheduler);
/* MODEL describes the current function no longer.  */
void apply_forwardings (region_model &model, const forwarding_plan &plan);

#endif

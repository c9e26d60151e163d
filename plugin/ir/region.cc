/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The list of this file's regions.  */

#include "ir/region.h"
#include "common/abi-compute.h"
#include "gcc/options.h"

static std::map<tree, region *> by_function;
static bool expects_device_code;

std::vector<region *> &
all_regions ()
{
  static std::vector<region *> regions;
  return regions;
}

void
region_add (region *added)
{
  added->fallback = added->function;
  by_function[added->function] = added;
  all_regions ().push_back (added);
}

void
region_set_function (region *changed, tree function)
{
  by_function[changed->function = function] = changed;
}

bool
is_region_body (tree function)
{
  region *found = region_of_function (function);
  return found && found->function == function;
}

region *
region_of_function (tree function)
{
  auto found = by_function.find (function);
  return found == by_function.end () ? NULL : found->second;
}

void
device_code_expected ()
{
  expects_device_code = true;
}

bool
has_nvptx_code ()
{
  return expects_device_code && (options.targets & ACCPLUG_TARGET_NVPTX);
}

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
  by_function[added->function] = added;
  all_regions ().push_back (added);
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

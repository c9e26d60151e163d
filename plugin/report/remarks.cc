/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the optimisations did to a loop, in words for the report.  */

#include "report/report.h"
#include "gcc/options.h"
#include "transform/recompute.h"
#include "codegen/kernel/tensors.h"

/* The arrays that PLANS load in LOOP in the way KIND.  */
static std::string
arrays_loaded (const lowering &built, int loop, access_kind kind)
{
  std::set<std::string> names;
  for (const kernel_plan *plan : built.plans)
    for (int access = 0; access < plan->access_count; access++)
      if (plan->accesses[access].kind == kind
          && plan->accesses[access].loop == loop)
        names.insert (
            built.model.bases[built.model.accesses[access].base].name);
  std::string text;
  for (const std::string &name : names)
    text += (text.empty () ? "'" : ", '") + name + "'";
  return text;
}

std::string
optimisation_remarks (const lowering &built, int loop)
{
  std::string text;
  auto say = [&] (access_kind kind, const char *before, const char *after) {
    std::string arrays = arrays_loaded (built, loop, kind);
    if (!arrays.empty ())
      text += before + arrays + after;
  };
  say (ACCESS_STAGED, "; stages ", " in shared memory");
  bool is_shared = false;
  for (const kernel_plan *plan : built.plans)
    is_shared |= plan->loops[loop].in_band;
  if (!is_shared)
    say (ACCESS_EARLY, "; loads ", " ahead");
  say (ACCESS_FORWARDED, "; carries ", " in a register");
  say (ACCESS_REDUNDANT, "; loads ", " no more than once");
  say (ACCESS_DEAD, "; stores ", " only once");
  say (ACCESS_PASSED, "; loads ", " an iteration early where threads are few");
  say (ACCESS_EXCHANGED, "; has a warp store ", " together");
  say (ACCESS_TALLIED, "; counts in ", " atomically");
  std::set<std::string> more;
  for (const kernel_plan *plan : built.plans)
    {
      if (plan->loops[loop].chunk
          && find_tensor_product (built.model, *plan).loop)
        more.insert (
            "; multiplies on the tensor cores, where they take doubles");
      if (plan->is_transposed && plan->top == loop)
        more.insert ("; keeps neighbouring rows in one warp");
      if (plan->style == STYLE_FLAT && plan->loops[loop].jam > 1)
        more.insert ("; gives a thread several of its small nests");
      if (plan->is_roomy && plan->top == loop)
        more.insert ("; takes more registers where threads are few");
      if (plan->has_helpers && plan->loops[loop].levels == LEVEL_VECTOR)
        more.insert ("; is shared by a warp where threads are few, with the "
                     "same results");
      if (plan->loops[loop].in_band && built.model.facts[loop].is_only_seq)
        more.insert ("; ignores 'seq', since no result can show it");
      if (plan->triangle.loop == loop)
        more.insert ("; is tiled as the rectangle around its triangle");
      for (int index = 0; plan->top == loop && index < plan->cached_count;
           index++)
        more.insert ("; caches '"
                     + built.model.bases[plan->cached[index].base].name
                     + "' in shared memory if it fits");
    }
  for (const std::string &remark : more)
    text += remark;
  for (const kernel_plan *plan : built.plans)
    if (plan->split_loop == loop)
      return text + "; split over blocks if it is long and its rows are few";
  return text;
}

/* A loop that the compiler made of array syntax has no place of its own.  */
static location_t
place_of (const region_model &model, int loop)
{
  return place_of_use (model.loops[loop].location ? model.loops[loop].location
                                                  : model.source.location);
}

void
report_recomputation (const region_model &model, const recomputation &plan,
                      const std::set<int> &vanished)
{
  if (!options.info)
    return;
  const lattice &nests = plan.lattice;
  location_t first = place_of (model, nests.nests[0]);
  for (int index = 1; index < nests.nest_count; index++)
    inform (place_of (model, nests.nests[index]),
            "loop is fused with the one at line %d by recomputation, if they "
            "are long and a test at run time allows it",
            LOCATION_LINE (first));
  for (int base : vanished)
    inform (first, "%qs is then not stored, since nothing reads it afterwards",
            model.bases[base].name.c_str ());
}

void
report_time_blocks (const region_model &model, const recomputation &plan,
                    int steps)
{
  if (options.info)
    inform (place_of (model, plan.lattice.nests[0]),
            "loop runs %d time steps at once, if it is long and a test at run "
            "time allows it",
            steps);
}

void
report_cached_transfers (location_t loop)
{
  if (options.info)
    inform (loop, "transfers in this loop wait until the host needs the data");
}

void
report_reshaping (const region_model &model, const reshaping &plan)
{
  if (!options.info)
    return;
  auto place = [&] (int loop) { return place_of (model, loop); };
  for (const distribution &each : plan.distributions)
    inform (place (each.loop), "loop is distributed into %d loops",
            (int)each.parts.size ());
  for (const fusion &each : plan.fusions)
    for (size_t index = 1; index < each.nests.size (); index++)
      inform (place (each.nests[index]),
              "loop is fused with the one at line %d, if they are long and a "
              "test at run time allows it",
              LOCATION_LINE (place (each.nests[0])));
}

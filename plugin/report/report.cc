/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell the user how each loop runs, in the user's names.  */

#include "report/report.h"
#include "gcc/options.h"
#include "ir/operators.h"

location_t
place_of_use (location_t location)
{
  return expansion_point_location (location);
}

static std::string
level_names (unsigned levels)
{
  std::string names;
  static const char *const spellings[] = { "gang", "worker", "vector" };
  for (int bit = 0; bit < 3; bit++)
    if (levels & 1u << bit)
      names += (names.empty () ? "" : ", ") + std::string (spellings[bit]);
  return names;
}

static std::string
ordered_text (region_model &model, int loop)
{
  std::string text
      = model.loops[loop].bound ? "; a search for its first exit" : "";
  for (const carried &scan : model.loops[loop].scans)
    {
      std::string name = scalar_name (model, scan.name, scan.web);
      text += "; a scan" + (name.empty () ? "" : " of '" + name + "'");
      if (scan.op && !scan.is_read && !model.is_commutative (scan))
        text += ", which a reduction clause would speed up";
    }
  return text;
}

static std::string
parallel_text (region_model &model, const kernel_plan &plan, int loop)
{
  const loop_plan &planned = plan.loops[loop];
  std::string text = level_names (planned.levels);
  for (size_t head = plan.top; head <= (size_t)loop; head++)
    {
      const band &members = plan.loops[head].band;
      if (members.size > 1
          && std::count (members.loops, members.loops + members.size, loop))
        text += "; collapsed with " + std::to_string (members.size - 1)
                + (members.size > 2 ? " loops" : " loop");
    }
  if (planned.jam > 1)
    text += "; " + std::to_string (planned.jam)
            + " iterations for each thread if it is long";
  for (const carried &result : model.loops[loop].results)
    if (result.op)
      {
        std::string name = scalar_name (model, result.name, result.web);
        std::string clause = std::string ("; reduction(")
                             + reduction_spelling (result.op)
                             + (name.empty () ? "" : ":" + name) + ")";
        if (text.find (clause) == std::string::npos)
          text += clause;
      }
  if (plan.style == STYLE_ORDERED)
    text += ordered_text (model, loop);
  std::set<edge> searches;
  for (const carried &result : model.loops[loop].results)
    if (result.rank.key && searches.insert (result.rank.winning).second)
      text += result.rank.order == GT_EXPR || result.rank.order == GE_EXPR
                  ? "; a maximum with its position"
                  : "; a minimum with its position";
  auto copied
      = model.source.temporaries.equal_range (model.loops[loop].location);
  for (auto at = copied.first; at != copied.second; ++at)
    text += std::string ("; private(") + at->second + ")";
  for (int index = 0; index < planned.element_count; index++)
    {
      const region_access &update = model.accesses[planned.elements[index]];
      text += std::string ("; reduction(") + reduction_spelling (update.update)
              + ":" + model.describe (update.ref) + ")";
    }
  for (int index = 0; index < planned.privatisation_count; index++)
    if (planned.privatisations[index].kind != PRIVATISATION_REDUCE_ELEMENT)
      text += (planned.privatisations[index].kind == PRIVATISATION_PRIVATISE
                   ? "; private("
                   : "; reduction over (")
              + model.bases[planned.privatisations[index].base].name + ")";
  if (plan.is_inspected && loop == plan.top)
    text
        += "; if the ranges that it writes ascend, which is tested at run time";
  if (plan.guard && !model.facts[loop].is_asserted)
    {
      if (plan.tests_overlap)
        text += "; if its arrays do not overlap, which is tested at run time";
      if (model.facts[loop].trusts_calls)
        text
            += "; if the routines that it calls keep to their arguments, which "
               "is tested at run time";
      if (plan.tests_sizes)
        text += "; if its subscripts stay within their dimensions, which is "
                "tested at run time";
    }
  return text;
}

/* Whether PLAN runs only for unusual sizes, or where a test fails, while its
   nest has another plan for the usual case.  */
static bool
is_unlikely (const lowering &built, const kernel_plan &plan)
{
  for (const kernel_plan *other : built.plans)
    if (!other->is_rare && other->loops[other->top].band.size
        && (other->style == STYLE_CHUNKS) == (plan.style == STYLE_CHUNKS)
        && (other->top == plan.top
                ? plan.is_rare
                : built.model.encloses (other->top, plan.top)))
      return true;
  return false;
}

const kernel_plan *
plan_for (const lowering &built, int loop)
{
  const kernel_plan *found = NULL;
  bool has_gpu_plan = false;
  for (const kernel_plan *plan : built.plans)
    has_gpu_plan |= plan->style != STYLE_CHUNKS && plan->style != STYLE_SERIAL;
  for (const kernel_plan *plan : built.plans)
    if (plan->loops[loop].in_band && !is_unlikely (built, *plan)
        && !(has_gpu_plan && plan->style == STYLE_CHUNKS)
        && (!found || (found->style == STYLE_ROWS && found->prefer)
            || (found->style == STYLE_TILED && plan->style == STYLE_ROWS
                && !plan->prefer && found->top == plan->top)))
      found = plan;
  return found;
}

bool
is_retry_loop (const region_model &model, int loop)
{
  bool found = false;
  for_each_stmt (model.loops[loop].gcc->header,
                 [&] (gimple *stmt) { found |= is_atomic_call (stmt); });
  return found && !model.loops[loop].count;
}

static void
report_loops (const lowering &built, schedule *scheduler)
{
  region_model &model = built.model;
  std::multiset<location_t> left (model.source.loops.begin (),
                                  model.source.loops.end ());
  std::set<std::pair<location_t, std::string>> said;
  for (size_t index = 1; index < model.loops.size (); index++)
    {
      int loop = (int)index;
      location_t location = model.loops[loop].location;
      const kernel_plan *plan = plan_for (built, loop);
      std::string text
          = plan ? "runs in parallel: " + parallel_text (model, *plan, loop)
            : model.loops[loop].is_skewed
                ? "runs in parallel: as wavefronts of skewed tiles, if the "
                  "nest "
                  "is large and a test at run time allows it"
                : "runs sequentially: "
                      + obstacle_text (model, scheduler, loop);
      if (plan && plan->style == STYLE_ROWS && plan->prefer
          && loop != plan->top)
        text += "; where the trip counts favour that";
      text += optimisation_remarks (built, loop);
      left.erase (location);
      if (location && !is_retry_loop (model, loop)
          && said.insert ({ location, text }).second)
        inform (place_of_use (location), "loop %s", text.c_str ());
    }
  for (location_t location : std::set<location_t> (left.begin (), left.end ()))
    if (location)
      inform (place_of_use (location),
              "loop runs sequentially: it was optimised away");
}

void
report_region (const lowering &built, schedule *scheduler)
{
  warn_about_region (built, scheduler);
  if (!options.info)
    return;
  report_data (built);
  report_loops (built, scheduler);
}

void
report_routine (const lowering &built, schedule *scheduler)
{
  if (options.info)
    report_loops (built, scheduler);
}

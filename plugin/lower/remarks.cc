/* What the optimisations did to a loop, in words for the report.  */

#include "lower/report.h"

/* The arrays that PLANS load in LOOP in the way KIND.  */
static std::string
arrays_loaded (const launcher &built, int loop, load_kind kind)
{
  std::set<std::string> names;
  for (const kernel_plan *plan : built.plans)
    for (int access = 0; access < plan->load_count; access++)
      if (plan->loads[access].kind == kind && plan->loads[access].loop == loop)
        names.insert (
            built.model.roots[built.model.accesses[access].root].name);
  std::string text;
  for (const std::string &name : names)
    text += (text.empty () ? "'" : ", '") + name + "'";
  return text;
}

std::string
optimisation_remarks (const launcher &built, int loop)
{
  std::string text;
  auto say = [&] (load_kind kind, const char *before, const char *after) {
    std::string arrays = arrays_loaded (built, loop, kind);
    if (!arrays.empty ())
      text += before + arrays + after;
  };
  say (LOAD_STAGED, "; stages ", " in shared memory");
  say (LOAD_EARLY, "; loads ", " ahead");
  say (LOAD_FORWARDED, "; carries ", " in a register");
  for (const kernel_plan *plan : built.plans)
    if (plan->split_loop == loop)
      return text + "; split over blocks if it is long and its rows are few";
  return text;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cut each row of neighbouring nests into the groups that gain most.  */

#include "transform/recompute.h"
#include "extract/gangs.h"
#include "transform/points.h"
#include "transform/temporaries.h"

/* Each row of nests that could wait for its last.  */
static std::vector<fusion>
find_rows (region_model &model, schedule *scheduler)
{
  std::vector<fusion> rows;
  if (has_fixed_shape (model) || needs_gangs (model))
    return rows;
  for (const region_loop &parent : model.loops)
    {
      if (parent.children.size () < 2
          || !is_launched (model, scheduler, parent.children[0]))
        continue;
      fusion row = {};
      for (int nest : parent.children)
        {
          int depth = schedule_fusible_depth (scheduler, nest);
          depth = has_movable_points (model, nest, depth) ? depth : 0;
          bool fits = depth && depth == row.depth
                      && !model.facts[row.nests.back ()].has_results;
          row.nests.push_back (nest);
          if (!fits || !may_join (model, row))
            row = { { nest }, depth };
          else if (row.nests.size () > 2)
            rows.back () = row;
          else
            rows.push_back (row);
        }
    }
  return rows;
}

bool
may_recompute (region_model &model, schedule *scheduler)
{
  return !find_rows (model, scheduler).empty ();
}

/* For each base, whether nothing reads what the nest LAST leaves in it. Nothing
   reads the bases in DEAD after the region.  */
static std::vector<char>
dead_bases (region_model &model, schedule *scheduler, int last,
            const std::set<int> &dead)
{
  int parent = model.loops[last].parent;
  std::vector<char> answers (model.bases.size ());
  for (int base : dead)
    answers[base]
        = (char)(schedule_is_rewritten (scheduler, base, parent, last + 1)
                 && (!parent
                     || schedule_is_rewritten (scheduler, base, parent,
                                               parent + 1)));
  return answers;
}

namespace
{

struct partition
{
  int gain = 0;
  std::vector<recomputation> groups;
};

}

/* The best groups among ROW's nests, with none of those in REFUSED.  */
static partition
divide_row (region_model &model, schedule *scheduler, const fusion &row,
            const std::set<int> &dead,
            const std::set<std::pair<int, int>> &refused)
{
  std::vector<char> sure = sure_accesses (model);
  std::vector<partition> best (row.nests.size () + 1);
  for (int end = 2; end < (int)best.size (); end++)
    {
      best[end] = best[end - 1];
      std::vector<char> unread
          = dead_bases (model, scheduler, row.nests[end - 1], dead);
      for (int count = 2; count <= MIN (end, (int)LATTICE_NESTS); count++)
        {
          int first = end - count;
          recomputation plan = {};
          plan.lattice.depth = row.depth;
          plan.lattice.nest_count = count;
          std::copy_n (&row.nests[first], count, plan.lattice.nests);
          if (refused.count ({ row.nests[first], count })
              || !recomputation_plan (scheduler, &plan, unread.data (),
                                      sure.data ())
              || best[first].gain + plan.gain <= best[end].gain)
            continue;
          best[end] = best[first];
          best[end].gain += plan.gain;
          best[end].groups.push_back (plan);
        }
    }
  return best.back ();
}

std::vector<recomputation>
find_recomputations (region_model &model, schedule *scheduler,
                     const std::set<int> &dead)
{
  /* How often a row is divided anew, after a group has failed its proof.  */
  const size_t attempts = 4;
  std::vector<int> places = sole_parameters (model);
  std::set<int> unread;
  for (int base = 0; base < model.described_bases; base++)
    if (dead.count (places[base]))
      unread.insert (base);
  std::vector<recomputation> found;
  for (const fusion &row : find_rows (model, scheduler))
    {
      std::set<std::pair<int, int>> refused;
      std::vector<recomputation> proved;
      for (size_t before = -1;
           before != refused.size () && refused.size () < attempts;)
        {
          before = refused.size ();
          proved.clear ();
          for (recomputation &plan :
               divide_row (model, scheduler, row, unread, refused).groups)
            if (!recomputation_prove (scheduler, &plan)
                || !is_known_first (model, plan.guard))
              refused.insert (
                  { plan.lattice.nests[0], plan.lattice.nest_count });
            else if (!plan.is_plain)
              proved.push_back (plan);
        }
      found.insert (found.end (), proved.begin (), proved.end ());
    }
  return found;
}

/* The bases that the nest MIDDLE overwrites, and that the nests around it only
   read.  The nest after those is MIDDLE again, so they are dead until then.  */
static std::vector<char>
overwritten_bases (region_model &model, int middle,
                   const std::vector<char> &sure)
{
  std::vector<char> answers (model.bases.size ());
  for (int base = 0; base < model.described_bases; base++)
    answers[base] = (char)model.bases[base].is_written;
  const std::vector<int> &nests = model.loops[0].children;
  auto parity = [&] (int loop) {
    return (std::upper_bound (nests.begin (), nests.end (), loop)
            - nests.begin ())
           % 2;
  };
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const model_access &access = model.abstract->accesses[index];
      if (parity (access.loop) == parity (middle)
              ? !access.is_write || !sure[index]
              : access.is_write)
        answers[access.base] = 0;
    }
  return answers;
}

std::vector<recomputation>
find_time_blocks (region_model &model, schedule *scheduler)
{
  std::vector<fusion> rows = find_rows (model, scheduler);
  const std::vector<int> &nests = model.loops[0].children;
  if (rows.size () != 1 || rows[0].nests != nests
      || model.facts[nests.back ()].has_results)
    return {};
  std::vector<char> sure = sure_accesses (model);
  std::vector<recomputation> plans (nests.size () / BLOCKED_STEPS);
  for (size_t index = 0; index < plans.size (); index++)
    {
      recomputation &plan = plans[index];
      plan.lattice.depth = rows[0].depth;
      plan.lattice.nest_count = BLOCKED_STEPS;
      std::copy_n (&nests[index * BLOCKED_STEPS], BLOCKED_STEPS,
                   plan.lattice.nests);
      if (!recomputation_plan (
              scheduler, &plan,
              overwritten_bases (model, plan.lattice.nests[1], sure).data (),
              sure.data ())
          || !recomputation_prove (scheduler, &plan)
          || !is_known_first (model, plan.guard))
        return {};
    }
  return plans;
}

std::set<int>
vanished_bases (const region_model &model, const recomputation &plan)
{
  std::set<int> bases;
  for (bool stored : { false, true })
    for (int index = 0; index < plan.lattice.access_count; index++)
      {
        const region_access &access
            = model.accesses[plan.lattice.accesses[index].access];
        if (!stored && access.writes ())
          bases.insert (access.base);
        else if (stored && plan.is_stored[index])
          bases.erase (access.base);
      }
  return bases;
}

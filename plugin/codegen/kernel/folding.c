/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Clear the copies of a section, and fold them into its original.  */

#include "codegen/kernel/reserves.h"
#include "codegen/kernel/sections.h"
#include "target/atomics.h"

/* One pass over the scalars of a section.  */
struct pass
{
  struct kernel *kernel;
  const struct section *section;
  void (*visit) (const struct pass *pass, tree offset, tree type);
  /* For a fold: the copies of COUNT threads, from FIRST on and STEP apart.  */
  tree first, count, step;
};

/* Visit each scalar of an object of TYPE that lies at OFFSET.  */
static void
visit_scalars (const struct pass *pass, tree type, tree offset)
{
  if (sort_of (type) == SORT_RECORD)
    for (tree field = NULL; (field = next_field (type, field));)
      visit_scalars (pass, type_of (field),
                     plus (offset, field_offset (field)));
  else if (sort_of (type) == SORT_ARRAY)
    EMIT_FOR (start, offset, plus (offset, maximum (bytes_in (type), 0)),
              type_size (type_of (type)))
      visit_scalars (pass, type_of (type), start);
  else
    pass->visit (pass, offset, main_type (type));
}

/* The threads of WORKERS share the section's elements.  */
static void
run_pass (struct pass pass, unsigned workers)
{
  tree type = pass.section->element_type, size = type_size (type);
  tree step = times (team_count (pass.kernel->team, workers), size);
  tree first = times (team_rank (pass.kernel->team, workers), size);
  EMIT_FOR (offset, first, pass.section->bytes, step)
    visit_scalars (&pass, type, offset);
}

static tree
in_copy (const struct section *section, tree copy, tree offset, tree type)
{
  return memory_at (type,
                    offset_by (copy, times (offset, section->interleave)));
}

static tree
in_original (const struct section *section, tree offset, tree type)
{
  return memory_at (type, offset_by (section->start, offset));
}

static void
clear (const struct pass *pass, tree offset, tree type)
{
  emit_assign (in_copy (pass->section, pass->section->copy, offset, type),
               reduction_identity (pass->section->op, type));
}

void
section_clear (struct kernel *kernel, const struct section *section)
{
  unsigned sharers = section->kind == SECTION_ATOMIC ? LEVELS_BLOCK : 0;
  if (section->op)
    run_pass (
        (struct pass){ .kernel = kernel, .section = section, .visit = clear },
        sharers);
  team_sync (kernel->team, sharers);
}

static tree
total_of (const struct pass *pass, tree offset, tree type)
{
  const struct section *section = pass->section;
  tree total = emit_copy (reduction_identity (section->op, type));
  EMIT_FOR (thread, pass->first,
            plus (pass->first, times (pass->count, pass->step)), pass->step)
    {
      tree part = emit_value (
          in_copy (section, section_copy (section, thread), offset, type));
      emit_assign (total, reduction_combine (section->op, total, part));
    }
  return total;
}

static void
fold_into_first (const struct pass *pass, tree offset, tree type)
{
  tree total = total_of (pass, offset, type);
  tree copy = section_copy (pass->section, pass->first);
  emit_assign (in_copy (pass->section, copy, offset, type), total);
}

/* The original is left alone if nothing was added to it: a loop with no
   iterations has no data on the device.  */
static void
fold_into_original (const struct pass *pass, tree offset, tree type)
{
  const struct section *section = pass->section;
  tree total = total_of (pass, offset, type);
  type = type_of (total);
  EMIT_IF (compare (OP_NE, total, reduction_identity (section->op, type)))
    {
      tree target = in_original (section, offset, type);
      if (section->is_reserve)
        reserve_drain (target, total);
      else
        emit_assign (target, reduction_combine (section->op,
                                                emit_value (target), total));
    }
}

static void
add_atomically (const struct pass *pass, tree offset, tree type)
{
  const struct section *section = pass->section;
  tree total = emit_value (in_copy (section, section->copy, offset, type));
  EMIT_IF (bits_differ (total, reduction_identity (section->op, type)))
    emit_atomic_update (section->op, in_original (section, offset, type), total,
                        pass->kernel->team->target);
}

/* The number in the grid of the first thread that differs only in LEVELS.  */
static tree
first_of_group (struct team *team, unsigned levels)
{
  return minus (team_rank (team, LEVELS_ALL), team_rank (team, levels));
}

void
sections_fold (struct kernel *kernel, int first, unsigned levels)
{
  struct team *team = kernel->team;
  for (; sections_count (kernel) > first; kernel->sections->all.count--)
    {
      team_sync (team, levels);
      tree count = team_count (team, levels);
      run_pass ((struct pass){ kernel, &LAST (kernel->sections->all),
                               fold_into_original,
                               first_of_group (team, levels), count, num (1) },
                levels);
    }
}

void
sections_fold_block (struct kernel *kernel)
{
  struct team *team = kernel->team;
  tree first = first_of_group (team, LEVELS_BLOCK);
  FOR_EACH_AT (section, kernel->sections->all)
    if (section->kind != SECTION_SCRATCH && team->has_lanes)
      run_pass (
          (struct pass){ kernel, section,
                         section->kind == SECTION_ATOMIC ? add_atomically
                                                         : fold_into_first,
                         first, team_count (team, LEVELS_BLOCK), num (1) },
          LEVELS_BLOCK);
}

void
sections_fold_grid (struct kernel *kernel)
{
  struct team *team = kernel->team;
  for (; sections_count (kernel); kernel->sections->all.count--)
    if (LAST (kernel->sections->all).kind == SECTION_FOLDED)
      run_pass ((struct pass){ kernel, &LAST (kernel->sections->all),
                               fold_into_original, num (0), grid_size (team),
                               team_count (team, LEVELS_BLOCK) },
                LEVELS_BLOCK);
}

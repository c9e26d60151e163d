/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose the loops that get their own copy of a variable.

   Every read must follow a write of the same iteration.  No value then passes
   through the original, so any of those loops may use a copy instead.  */

#include "schedule/formula.h"
#include "schedule/planner.h"
#include "schedule/rewrites.h"

static bool
is_part_of (const struct scratch_variable *variable, int base)
{
  for (int index = 0; index < variable->base_count; index++)
    if (variable->bases[index] == base)
      return true;
  return false;
}

/* The test that LOOP's iterations read only what they wrote of VARIABLE.  */
static const struct expr *
writes_first (struct model *model, const struct scratch_variable *variable,
              int loop)
{
  const struct expr *test = FORMULA (1);
  for (int index = 0; index < variable->base_count; index++)
    test = expr_and (
        model, test,
        analysis_writes_first (model, variable->bases[index], loop));
  return test;
}

/* Whether LOOP, or one around it, has copies of VARIABLE.  */
static bool
is_copied_around (const struct model *model,
                  const struct scratch_variable *variable, int loop)
{
  for (int index = 0; index < variable->loop_count; index++)
    if (loop_encloses (model, variable->loops[index], loop))
      return true;
  return false;
}

/* Whether a loop inside LOOP has.  */
static bool
is_copied_inside (const struct model *model,
                  const struct scratch_variable *variable, int loop)
{
  for (int index = 0; index < variable->loop_count; index++)
    if (variable->loops[index] != loop
        && loop_encloses (model, loop, variable->loops[index]))
      return true;
  return false;
}

/* Whether LOOP's iterations share elements of VARIABLE that are scratch space,
   and that no loop inside has copied.  */
static bool
wants_copy (const struct schedule_input *in,
            const struct scratch_variable *variable, int loop)
{
  struct model *model = in->model;
  bool is_written = false;
  for (int index = 0; index < in->access_count; index++)
    {
      const struct model_access *access = &model->accesses[index];
      if (!is_part_of (variable, access->base) || !access->is_write
          || !loop_encloses (model, loop, access->loop))
        continue;
      const struct expr *stride
          = access->offset ? expr_stride (model, access->offset, loop) : NULL;
      if (in->accesses[index].is_note || (stride && !expr_is (stride, 0)))
        return false;
      is_written |= !is_copied_around (model, variable, access->loop);
    }
  return is_written && !expr_is (writes_first (model, variable, loop), 0)
         && variable->may_replace (variable->self, loop);
}

struct chooser
{
  struct schedule *schedule;
  struct scratch_variable *variables;
  int count;
  bool is_kernels;
  bool *is_wanted; /* For each variable, by the loop in question.  */
};

/* Make OWNER that of the variables which LOOP would copy, or has inside.  */
static void
set_owners (const struct chooser *chooser, int loop, int owner)
{
  struct model *model = chooser->schedule->in.model;
  for (int index = 0; index < chooser->count; index++)
    {
      const struct scratch_variable *variable = &chooser->variables[index];
      if (chooser->is_wanted[index] || is_copied_inside (model, variable, loop))
        for (int part = 0; part < variable->base_count; part++)
          model->bases[variable->bases[part]].owner = owner;
    }
}

/* Copies go to the innermost loops that they let run in parallel.  */
static void
choose (const struct chooser *chooser, int loop)
{
  struct schedule *schedule = chooser->schedule;
  const struct loop_facts *facts = &schedule->in.loops[loop];
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    choose (chooser, child);
  if (!loop || facts->obstacle
      || !(chooser->is_kernels || facts->has_directive))
    return;
  bool wants_any = false;
  for (int index = 0; index < chooser->count; index++)
    wants_any |= chooser->is_wanted[index]
        = wants_copy (&schedule->in, &chooser->variables[index], loop);
  if (!wants_any)
    return;

  set_owners (chooser, loop, loop);
  bool is_parallel = !is_sequential (schedule, loop);
  set_owners (chooser, loop, -1);
  for (int index = 0; is_parallel && index < chooser->count; index++)
    if (chooser->is_wanted[index])
      {
        struct scratch_variable *variable = &chooser->variables[index];
        while (is_copied_inside (schedule->in.model, variable, loop))
          variable->loop_count--;
        variable->loops[variable->loop_count++] = loop;
      }
}

/* The test that VARIABLE's copies change nothing in the region.  */
static const struct expr *
safety_test (struct schedule *schedule, const struct scratch_variable *variable)
{
  struct model *model = schedule->in.model;
  bool *is_read = SCHEDULE_NEW (schedule, bool, model->loop_count);
  for (int index = 0; index < schedule->in.access_count; index++)
    {
      const struct model_access *access = &model->accesses[index];
      if (!is_part_of (variable, access->base) || access->is_write)
        continue;
      /* It stays clear of the copies if it is covered in a loop without
         them.  */
      int around = access->loop;
      if (is_copied_inside (model, variable, around))
        return FORMULA (0);
      while (
          model->loops[around].parent > 0
          && !is_copied_inside (model, variable, model->loops[around].parent))
        around = model->loops[around].parent;
      is_read[around] = true;
    }
  const struct expr *test = FORMULA (1);
  for (int loop = 0; loop < model->loop_count; loop++)
    if (is_read[loop])
      test = expr_and (model, test, writes_first (model, variable, loop));
  return test;
}

void
choose_copies (struct schedule *schedule, struct scratch_variable *variables,
               int count, bool is_kernels)
{
  struct scratch_variable *end = variables + count;
  for (struct scratch_variable *each = variables; each < end; each++)
    each->loops = SCHEDULE_NEW (schedule, int, schedule->in.model->loop_count);
  choose (&(struct chooser){ schedule, variables, count, is_kernels,
                             SCHEDULE_NEW (schedule, bool, count) },
          0);
  for (struct scratch_variable *each = variables; each < end; each++)
    if (each->loop_count
        && expr_is (each->test = safety_test (schedule, each), 0))
      each->loop_count = 0;
}

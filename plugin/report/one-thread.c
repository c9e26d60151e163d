/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Warn where a region runs on one thread although the user asked for more.  */

#include "report/words.h"

/* A kernels nest with no parallel loop runs on one GPU thread.  */
static void
warn_about_nest (const struct report *report, int top)
{
  const struct model *model = report->schedule->in.model;
  const struct source_loop *loops = report->loops;
  struct verdict why;
  enum loop_obstacle obstacle = schedule_obstacle (report->schedule, top, &why);
  if (obstacle == OBSTACLE_SEQ || obstacle == OBSTACLE_SHORT
      || loops[top].is_retry || loops[top].is_fatal)
    return;
  /* The parts of a distributed loop count as one nest.  */
  for (int loop = 1; loop < model->loop_count; loop++)
    if ((plan_for (report, loop) || loops[loop].is_skewed)
        && (loop_encloses (model, top, loop)
            || loops[loop].origin == loops[top].origin))
      return;
  report->out.warn (loops[top].place, 0,
                    "no loop of this %<kernels%> nest runs in parallel: %s",
                    obstacle_text (report, top));
}

static void
warn_about_assertion (const struct report *report, int loop)
{
  struct verdict why
      = analysis_certain_dependence (report->schedule->in.model, loop);
  report->out.warn (report->loops[loop].place, 0,
                    "this loop runs in order despite its directive: %s meets "
                    "%s in another iteration; add %<seq%> to agree, or "
                    "%<independent%> if the order does not matter",
                    access_text (report, why.source),
                    access_text (report, why.sink));
}

void
warn_about_region (const struct report *report)
{
  const struct schedule *schedule = report->schedule;
  for (int top = schedule->first_child[0]; top && report->is_kernels;
       top = schedule->next_sibling[top])
    warn_about_nest (report, top);
  for (int index = 0; index < report->intrinsic_count; index++)
    report->out.warn (
        report->intrinsics[index].place, 0,
        "an array intrinsic here (%s) runs on one thread; write it as loops",
        report->intrinsics[index].name);
  for (int loop = 1; loop < schedule->in.model->loop_count; loop++)
    if (schedule->in.loops[loop].is_disproved && !plan_for (report, loop))
      warn_about_assertion (report, loop);
}

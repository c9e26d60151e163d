/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Warn where a region runs on one thread although the user asked for more.  */

#include "report/report.h"
#include "gcc/descriptor.h"

/* A kernels nest with no parallel loop runs on one GPU thread.  */
static void
warn_about_nests (const lowering &built, schedule *scheduler)
{
  region_model &model = built.model;
  for (int top : model.loops[0].children)
    {
      verdict why;
      loop_obstacle obstacle = schedule_obstacle (scheduler, top, &why);
      bool is_fine = obstacle == OBSTACLE_SEQ || obstacle == OBSTACLE_SHORT
                     || is_retry_loop (model, top)
                     || model.is_dead_end (model.loops[top].gcc->header);
      /* The parts of a distributed loop count as one nest.  */
      for (int loop = 1; loop < (int)model.loops.size (); loop++)
        is_fine
            |= (plan_for (built, loop) || model.loops[loop].is_skewed)
               && (model.encloses (top, loop)
                   || model.loops[loop].location == model.loops[top].location);
      location_t location = model.loops[top].location;
      if (!is_fine)
        warning_at (place_of_use (location ? location : model.source.location),
                    0, "no loop of this %<kernels%> nest runs in parallel: %s",
                    obstacle_text (model, scheduler, top).c_str ());
    }
}

static void
warn_about_assertions (const lowering &built)
{
  region_model &model = built.model;
  for (int loop = 1; loop < (int)model.loops.size (); loop++)
    if (model.facts[loop].is_disproved && !plan_for (built, loop))
      {
        verdict why = analysis_certain_dependence (model.abstract, loop);
        warning_at (place_of_use (model.loops[loop].location), 0,
                    "this loop runs in order despite its directive: %s meets "
                    "%s in another iteration; add %<seq%> to agree, or "
                    "%<independent%> if the order does not matter",
                    access_text (model, why.source).c_str (),
                    access_text (model, why.sink).c_str ());
      }
}

/* So does an array intrinsic that gfortran leaves to its library.  */
static void
warn_about_intrinsic (gimple *stmt)
{
  static const char prefix[] = "_gfortran_";
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  const char *name = callee ? IDENTIFIER_POINTER (DECL_NAME (callee)) : "";
  tree first = startswith (name, prefix) && gimple_call_num_args (stmt)
                   ? TREE_TYPE (gimple_call_arg (stmt, 0))
                   : NULL_TREE;
  if (first && POINTER_TYPE_P (first) && is_descriptor (TREE_TYPE (first)))
    warning_at (
        gimple_location (stmt), 0,
        "an array intrinsic here (%s) runs on one thread; write it as loops",
        name + strlen (prefix));
}

void
warn_about_region (const lowering &built, schedule *scheduler)
{
  if (built.model.source.kind == DIRECTIVE_KERNELS)
    {
      warn_about_nests (built, scheduler);
      for (basic_block block : built.model.loops[0].blocks)
        if (!built.model.home (block))
          for_each_stmt (block, warn_about_intrinsic);
    }
  warn_about_assertions (built);
}

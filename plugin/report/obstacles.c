/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Say why a loop runs sequentially, in the user's names, and what would cure
   that.  */

#include "report/words.h"

const char *
access_text (const struct report *report, int access)
{
  struct source_access source = report->describe (report->self, access);
  return words (report, "the %s '%s' at line %d",
                report->schedule->in.model->accesses[access].is_write
                    ? "write to"
                    : "read of",
                source.quotation, source.line);
}

static const char *
call_text (const struct report *report, int line, const char *means)
{
  return words (report,
                "the call at line %d may touch what other iterations use%s; if "
                "it does not, add 'independent'",
                line, means);
}

/* What would tell that SOURCE and SINK never conflict.  */
static const char *
cure_text (const struct report *report, int source, int sink)
{
  const struct model *model = report->schedule->in.model;
  const struct model_base *first = &model->bases[model->accesses[source].base],
                          *second = &model->bases[model->accesses[sink].base];
  if (first == second || (first->family && first->family == second->family))
    return "if it never does, add 'independent'";
  return report->is_fortran ? "if the arrays never overlap, add 'independent'"
                            : "if the arrays never overlap, declare them "
                              "'restrict' or add 'independent'";
}

static const char *
dependence_text (const struct report *report, int loop, int source, int sink)
{
  struct model *model = report->schedule->in.model;
  struct verdict sure = analysis_certain_dependence (model, loop);
  if (sure.kind == VERDICT_DEPENDENT)
    return words (report, "%s conflicts with %s in another iteration",
                  access_text (report, sure.source),
                  access_text (report, sure.sink));
  int count = report->schedule->in.access_count;
  if (source < 0 || sink < 0 || source >= count || sink >= count)
    return "its accesses could not be told apart; if they never meet, add "
           "'independent'";
  for (int side = 0; side < 2; side++)
    {
      int access = side ? sink : source;
      struct source_access each = report->describe (report->self, access);
      if (each.is_call)
        return call_text (
            report, each.line,
            words (report, ", through '%s'",
                   base_name (report, model->accesses[access].base)));
    }
  const struct model_access *store = &model->accesses[source];
  if (store->offset && store->is_certain && !store->condition
      && !expr_varies (model, store->offset, loop)
      && !expr_varies (model, model->bases[store->base].address, loop))
    return words (report,
                  "%s is to one element in every iteration; use a scalar in "
                  "the loop",
                  access_text (report, source));
  return words (report, "%s may conflict with %s in another iteration; %s",
                access_text (report, source),
                source == sink ? "itself" : access_text (report, sink),
                cure_text (report, source, sink));
}

const char *
obstacle_text (const struct report *report, int loop)
{
  struct verdict why;
  const struct source_loop *source = &report->loops[loop];
  int line = source->obstacle_line;
  switch (schedule_obstacle (report->schedule, loop, &why))
    {
    case OBSTACLE_SEQ:
      return "it has a 'seq' clause";
    case OBSTACLE_SERIAL:
      return "it is in a 'serial' construct";
    case OBSTACLE_UNCOUNTED:
      return line ? words (report,
                           "it has another exit at line %d; give it a single "
                           "test of its index",
                           line)
                  : "its trip count is not known when it starts; test an "
                    "index against a bound that does not change";
    case OBSTACLE_RECURRENCE:
      return words (report,
                    "each iteration reads the value of %s that the one before "
                    "wrote; compute it from the index, or make it a reduction",
                    *source->obstacle_name
                        ? words (report, "'%s'", source->obstacle_name)
                        : "a temporary");
    case OBSTACLE_CALL:
      return call_text (report, line, "");
    case OBSTACLE_POINTER:
      if (source->is_obstacle_clause)
        return "the section that it reduces may change in the nest; give it "
               "one length, and a start that is computed before the loop";
      return words (report,
                    "the pointer that line %d follows may lead to what other "
                    "iterations use; if it does not, add 'independent'",
                    line);
    case OBSTACLE_ATOMIC:
      return "it has no directive, so its atomic operations keep their order; "
             "if they need not, add 'loop'";
    case OBSTACLE_DEPENDENCE:
      return dependence_text (report, loop, why.source, why.sink);
    case OBSTACLE_COST:
      return "the analysis ran out of its budget; if its iterations are "
             "independent, add 'independent'";
    case OBSTACLE_SHORT:
      return "it is too short to gain from more threads";
    default:
      return "the threads are all in use for other loops of the nest";
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell the user how each loop runs, in the user's names.  */

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/store.h"
#include "report/words.h"

const char *
words (const struct report *report, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  size_t size = vsnprintf (NULL, 0, format, arguments) + 1;
  va_end (arguments);
  char *text = store_allocate (report->schedule->in.model, size);
  va_start (arguments, format);
  (void)vsnprintf (text, size, format, arguments);
  va_end (arguments);
  return text;
}

const char *
base_name (const struct report *report, int base)
{
  return report->schedule->in.model->bases[base].name;
}

static const char *
band_text (const struct report *report, const struct kernel_plan *plan,
           int loop)
{
  static const char *const spellings[] = { "gang", "worker", "vector" };
  const char *text = "";
  for (int bit = 0; bit < 3; bit++)
    if (plan->loops[loop].levels & 1U << bit)
      APPEND (text, "%s%s", *text ? ", " : "", spellings[bit]);
  for (int head = plan->top; head <= loop; head++)
    {
      const struct band *band = &plan->loops[head].band;
      for (int place = 0; band->size > 1 && place < band->size; place++)
        if (band->loops[place] == loop)
          APPEND (text, "; collapsed with %d loop%s", band->size - 1,
                  band->size > 2 ? "s" : "");
    }
  if (plan->loops[loop].jam > 1)
    APPEND (text, "; %d iterations for each thread if it is long",
            plan->loops[loop].jam);
  return text;
}

static const char *
scalar_text (const struct report *report, const struct source_scalar *scalar)
{
  const char *name = scalar->name;
  switch (scalar->role)
    {
    case SCALAR_REDUCED:
      return words (report, "; reduction(%s%s%s)", scalar->reduction,
                    *name ? ":" : "", name);
    case SCALAR_MAXIMUM:
      return "; a maximum with its position";
    case SCALAR_MINIMUM:
      return "; a minimum with its position";
    case SCALAR_PRIVATE:
      return words (report, "; private(%s)", name);
    case SCALAR_EXIT:
      return "; a search for its first exit";
    default:
      return words (report, "; a scan%s%s",
                    *name ? words (report, " of '%s'", name) : "",
                    scalar->role == SCALAR_SCANNED_IN_VAIN
                        ? ", which a reduction clause would speed up"
                        : "");
    }
}

/* What passes through LOOP, and what is private there.  */
static const char *
values_text (const struct report *report, const struct kernel_plan *plan,
             int loop)
{
  const struct source_loop *source = &report->loops[loop];
  const struct loop_plan *planned = &plan->loops[loop];
  const char *text = "";
  for (int index = 0; index < source->scalar_count; index++)
    {
      enum scalar_role role = source->scalars[index].role;
      const char *clause = scalar_text (report, &source->scalars[index]);
      bool is_repeat = role != SCALAR_MAXIMUM && role != SCALAR_MINIMUM
                       && strstr (text, clause);
      if (!is_repeat && (role < SCALAR_EXIT || plan->style == STYLE_ORDERED))
        APPEND (text, "%s", clause);
    }
  for (int index = 0; index < planned->element_count; index++)
    {
      struct source_access update
          = report->describe (report->self, planned->elements[index]);
      APPEND (text, "; reduction(%s:%s)", update.reduction, update.name);
    }
  for (int index = 0; index < planned->privatisation_count; index++)
    {
      struct privatisation each = planned->privatisations[index];
      if (each.kind != PRIVATISATION_REDUCE_ELEMENT)
        APPEND (text, "; %s(%s)",
                each.kind == PRIVATISATION_PRIVATISE ? "private"
                                                     : "reduction over ",
                base_name (report, each.base));
    }
  return text;
}

static const char *
tests_text (const struct report *report, const struct kernel_plan *plan,
            int loop)
{
  const struct loop_facts *facts = &report->schedule->in.loops[loop];
  bool is_guarded = plan->guard && !facts->is_asserted;
  const struct
  {
    bool is_made;
    const char *claim;
  } tests[]
      = { { plan->is_inspected && loop == plan->top,
            "the ranges that it writes ascend" },
          { is_guarded && plan->tests_overlap, "its arrays do not overlap" },
          { is_guarded && facts->trusts_calls,
            "the routines that it calls keep to their arguments" },
          { is_guarded && plan->tests_sizes,
            "its subscripts stay within their dimensions" } };
  const char *text = "";
  for (size_t index = 0; index < LENGTH (tests); index++)
    if (tests[index].is_made)
      APPEND (text, "; if %s, which is tested at run time", tests[index].claim);
  return text;
}

/* Whether PLAN runs only for unusual sizes, or where a test fails, while its
   nest has another plan for the usual case.  */
static bool
is_unlikely (const struct report *report, const struct kernel_plan *plan)
{
  for (int index = 0; index < report->plan_count; index++)
    {
      const struct kernel_plan *other = report->plans[index];
      if (!other->is_rare && other->loops[other->top].band.size
          && (other->style == STYLE_CHUNKS) == (plan->style == STYLE_CHUNKS)
          && (other->top == plan->top
                  ? plan->is_rare
                  : loop_encloses (report->schedule->in.model, other->top,
                                   plan->top)))
        return true;
    }
  return false;
}

const struct kernel_plan *
plan_for (const struct report *report, int loop)
{
  const struct kernel_plan *found = NULL;
  bool has_gpu_plan = false;
  for (int index = 0; index < report->plan_count; index++)
    has_gpu_plan |= report->plans[index]->style != STYLE_CHUNKS
                    && report->plans[index]->style != STYLE_SERIAL;
  for (int index = 0; index < report->plan_count; index++)
    {
      const struct kernel_plan *plan = report->plans[index];
      if (plan->loops[loop].in_band && !is_unlikely (report, plan)
          && !(has_gpu_plan && plan->style == STYLE_CHUNKS)
          && (!found || (found->style == STYLE_ROWS && found->prefer)
              || (found->style == STYLE_TILED && plan->style == STYLE_ROWS
                  && !plan->prefer && found->top == plan->top)))
        found = plan;
    }
  return found;
}

static const char *
loop_text (const struct report *report, int loop)
{
  if (loop >= report->schedule->in.model->loop_count)
    return "sequentially: it was optimised away";
  const struct kernel_plan *plan = plan_for (report, loop);
  const char *text
      = plan ? words (
            report, "in parallel: %s%s%s", band_text (report, plan, loop),
            values_text (report, plan, loop), tests_text (report, plan, loop))
        : report->loops[loop].is_skewed
            ? "in parallel: as wavefronts of skewed tiles, if the nest is "
              "large and a test at run time allows it"
            : words (report, "sequentially: %s", obstacle_text (report, loop));
  if (plan && plan->style == STYLE_ROWS && plan->prefer && loop != plan->top)
    APPEND (text, "; where the trip counts favour that");
  return APPEND (text, "%s", optimisation_remarks (report, loop));
}

static void
report_loops (const struct report *report)
{
  const struct source_loop *loops = report->loops;
  const char **texts
      = SCHEDULE_NEW (report->schedule, const char *, report->loop_count);
  for (int loop = 1; loop < report->loop_count; loop++)
    {
      texts[loop] = loop_text (report, loop);
      bool is_new = loops[loop].origin && !loops[loop].is_retry;
      for (int other = 1; other < loop; other++)
        is_new &= loops[other].origin != loops[loop].origin
                  || loops[other].is_retry
                  || strcmp (texts[other], texts[loop]) != 0;
      if (is_new)
        report->out.note (loops[loop].place, "loop runs %s", texts[loop]);
    }
}

void
report_region (const struct report *report)
{
  if (!report->is_routine)
    warn_about_region (report);
  if (!report->out.note)
    return;
  for (int index = 0; index < report->data_count; index++)
    report_data (report, &report->data[index]);
  report_loops (report);
}

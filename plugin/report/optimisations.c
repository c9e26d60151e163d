/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the optimisations did to a loop, in words for the report.  */

#include <stdlib.h>
#include <string.h>

#include "analysis/store.h"
#include "report/words.h"

/* Different texts, in the order of the alphabet.  */
struct phrases
{
  const char **texts;
  int count;
};

static void
add_phrase (const struct report *report, struct phrases *all, const char *text)
{
  for (int index = 0; index < all->count; index++)
    if (strcmp (all->texts[index], text) == 0)
      return;
  STORE_PUSH (report->schedule->in.model, all->texts, all->count, text);
  for (int at = all->count - 1; at && strcmp (all->texts[at - 1], text) > 0;
       at--)
    all->texts[at] = all->texts[at - 1], all->texts[at - 1] = text;
}

/* What is said around the arrays that have each kind of access.  */
static const struct
{
  enum access_kind kind;
  const char *before, *after;
} access_words[]
    = { { ACCESS_STAGED, "stages", "in shared memory" },
        { ACCESS_EARLY, "loads", "ahead" },
        { ACCESS_FORWARDED, "carries", "in a register" },
        { ACCESS_REDUNDANT, "loads", "no more than once" },
        { ACCESS_DEAD, "stores", "only once" },
        { ACCESS_PASSED, "loads", "an iteration early where threads are few" },
        { ACCESS_EXCHANGED, "has a warp store", "together" },
        { ACCESS_TALLIED, "counts in", "atomically" } };

/* The arrays that some plan treats in the way KIND in LOOP.  */
static const char *
arrays_text (const struct report *report, int loop, enum access_kind kind)
{
  struct phrases names = { 0 };
  for (int index = 0; index < report->plan_count; index++)
    {
      const struct kernel_plan *plan = report->plans[index];
      if (kind == ACCESS_EARLY && plan->loops[loop].in_band)
        return "";
      for (int access = 0; access < plan->access_count; access++)
        if (plan->accesses[access].kind == kind
            && plan->accesses[access].loop == loop)
          add_phrase (
              report, &names,
              base_name (report,
                         report->schedule->in.model->accesses[access].base));
    }
  const char *text = "";
  for (int index = 0; index < names.count; index++)
    APPEND (text, "%s'%s'", index ? ", " : "", names.texts[index]);
  return text;
}

/* Add what PLAN does to LOOP.  */
static void
add_remarks (const struct report *report, const struct kernel_plan *plan,
             int loop, struct phrases *all)
{
  const struct loop_plan *planned = &plan->loops[loop];
  bool is_top = plan->top == loop;
  const struct
  {
    bool applies;
    const char *text;
  } remarks[] = {
    { planned->chunk && report->loops[loop].uses_tensors,
      "multiplies on the tensor cores, where they take doubles" },
    { is_top && plan->is_transposed, "keeps neighbouring rows in one warp" },
    { plan->style == STYLE_FLAT && planned->jam > 1,
      "gives a thread several of its small nests" },
    { is_top && plan->is_roomy, "takes more registers where threads are few" },
    { is_top && plan->long_row, "gives a long row a whole warp" },
    { is_top && plan->blocks_take_rows,
      "gives a long row a whole block, where rows are few" },
    { plan->has_helpers && planned->levels == LEVEL_VECTOR,
      "is shared by a warp where threads are few, with the same results" },
    { planned->in_band && report->schedule->in.loops[loop].is_only_seq,
      "ignores 'seq', since no result can show it" },
    { plan->triangle.loop == loop,
      "is tiled as the rectangle around its triangle" }
  };
  for (size_t index = 0; index < LENGTH (remarks); index++)
    if (remarks[index].applies)
      add_phrase (report, all, remarks[index].text);
  for (int index = 0; is_top && index < plan->cached_count; index++)
    add_phrase (report, all,
                words (report, "caches '%s' in shared memory if it fits",
                       base_name (report, plan->cached[index].base)));
}

const char *
optimisation_remarks (const struct report *report, int loop)
{
  const char *text = "";
  for (size_t index = 0; index < LENGTH (access_words); index++)
    {
      const char *arrays = arrays_text (report, loop, access_words[index].kind);
      if (*arrays)
        APPEND (text, "; %s %s %s", access_words[index].before, arrays,
                access_words[index].after);
    }
  struct phrases remarks = { 0 };
  bool is_split = false;
  for (int index = 0; index < report->plan_count; index++)
    {
      add_remarks (report, report->plans[index], loop, &remarks);
      is_split |= report->plans[index]->split_loop == loop;
    }
  for (int index = 0; index < remarks.count; index++)
    APPEND (text, "; %s", remarks.texts[index]);
  if (is_split)
    APPEND (text, "; split over blocks if it is long and its rows are few");
  return text;
}

void
report_rewrite (struct report_output out, enum rewrite_note kind,
                unsigned place, int number)
{
  static const char *const formats[] = {
    [NOTE_DISTRIBUTED] = "loop is distributed into %d loops",
    [NOTE_FUSED] = "loop is fused with the one at line %d, if they are long "
                   "and a test at run time allows it",
    [NOTE_RECOMPUTED] = "loop is fused with the one at line %d by "
                        "recomputation, if they are long and a test at run "
                        "time allows it",
    [NOTE_TIME_BLOCKED] = "loop runs %d time steps at once, if it is long and "
                          "a test at run time allows it",
    [NOTE_CACHED_TRANSFERS]
    = "transfers in this loop wait until the host needs the data"
  };
  if (out.note)
    out.note (place, formats[kind], number);
}

void
report_unstored (struct report_output out, unsigned place, const char *name)
{
  if (out.note)
    out.note (place,
              "%qs is then not stored, since nothing reads it afterwards",
              name);
}

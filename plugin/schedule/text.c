/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write a model with its facts and read it back, and write a kernel's plan.  */

#include "schedule/text.h"
#include <string.h>
#include "analysis/store.h"
#include "analysis/text.h"
#include "schedule/planner.h"
#include "schedule/tree.h"

static const struct text_field loop_fields[]
    = { TEXT_FIELD (loop_facts, obstacle, "obstacle", 0),
        TEXT_FIELD (loop_facts, has_directive, "directive", 0),
        TEXT_FIELD (loop_facts, is_only_seq, "only_seq", 0),
        TEXT_FIELD (loop_facts, is_asserted, "asserted", 0),
        TEXT_FIELD (loop_facts, is_disproved, "disproved", 0),
        TEXT_FIELD (loop_facts, is_collapsed, "collapsed", 0),
        TEXT_FIELD (loop_facts, levels, "levels", 0),
        TEXT_FIELD (loop_facts, called_levels, "called_levels", 0),
        TEXT_FIELD (loop_facts, count_loop, "count_loop", -1),
        TEXT_FIELD (loop_facts, is_bare, "bare", 0),
        TEXT_FIELD (loop_facts, is_tight, "tight", 0),
        TEXT_FIELD (loop_facts, has_unknown_calls, "unknown_calls", 0),
        TEXT_FIELD (loop_facts, trusts_calls, "trusts_calls", 0),
        TEXT_FIELD (loop_facts, has_results, "results", 0),
        TEXT_FIELD (loop_facts, has_last_values, "last_values", 0),
        TEXT_FIELD (loop_facts, reduces_reals, "reduces_reals", 0),
        TEXT_FIELD (loop_facts, has_single_terms, "single_terms", 0),
        TEXT_FIELD (loop_facts, has_gang_state, "gang_state", 0),
        TEXT_FIELD (loop_facts, has_reduction_clause, "reduction_clause", 0),
        TEXT_FIELD (loop_facts, may_interleave, "alone", 1),
        TEXT_FIELD (loop_facts, may_vectorise, "shares", 1),
        TEXT_FIELD (loop_facts, divides, "divides", 0),
        TEXT_FIELD (loop_facts, has_long_division, "long_division", 0),
        TEXT_FIELD (loop_facts, has_long_call, "long_call", 0),
        TEXT_FIELD (loop_facts, has_careful_product, "careful_product", 0),
        TEXT_FIELD (loop_facts, is_ordered, "ordered", 0),
        TEXT_FIELD (loop_facts, passes_scans, "passes_scans", 0),
        TEXT_FIELD (loop_facts, is_chained, "chained", 0),
        TEXT_FIELD (loop_facts, carried_bytes, "carried_bytes", 0),
        TEXT_FIELD (loop_facts, is_static, "static", 0),
        TEXT_FIELD (loop_facts, is_top_tested, "top_tested", 0),
        TEXT_FIELD (loop_facts, has_unknown_effects, "unknown_effects", 0),
        TEXT_FIELD (loop_facts, gang_calls, "gang_calls", 0),
        TEXT_FIELD (loop_facts, size, "size", 0),
        TEXT_FIELD (loop_facts, arithmetic, "arithmetic", 0),
        TEXT_FIELD (loop_facts, is_plain, "effects", 1),
        TEXT_FIELD (loop_facts, is_always, "sometimes", 1),
        TEXT_FIELD (loop_facts, tile, "tile", 0),
        TEXT_FIELD (loop_facts, block_lanes, "block_lanes", 0),
        { 0 } };

static const struct text_field base_fields[]
    = { TEXT_FIELD (base_facts, is_global, "local", 1),
        TEXT_FIELD (base_facts, is_cached, "cached", 0),
        { 0 } };

static const struct text_field access_fields[]
    = { TEXT_FIELD (access_facts, is_scalar, "aggregate", 1),
        TEXT_FIELD (access_facts, is_term, "term", 0),
        TEXT_FIELD (access_facts, is_always, "sometimes", 1),
        TEXT_FIELD (access_facts, is_counting, "counting", 0),
        TEXT_FIELD (access_facts, is_tally, "tally", 0),
        TEXT_FIELD (access_facts, may_recur, "recurs", 0),
        TEXT_FIELD (access_facts, is_note, "note", 0),
        TEXT_FIELD (access_facts, suits_any_gangs, "any_gangs", 0),
        TEXT_FIELD (access_facts, tested_loop, "tests", 0),
        { 0 } };

static const struct text_field region_fields[]
    = { TEXT_FIELD (schedule_input, access_count, "accesses", -1),
        TEXT_FIELD (schedule_input, base_count, "bases", -1),
        TEXT_FIELD (schedule_input, assumptions, "assumptions", 0),
        TEXT_FIELD (schedule_input, calls_contained, "calls_contained", 0),
        TEXT_FIELD (schedule_input, has_sizes, "sizes", 0),
        TEXT_FIELD (schedule_input, loop_lanes, "lanes", 0),
        { 0 } };

static const struct text_field kernel_fields[]
    = { TEXT_FIELD (kernel_plan, is_rare, "rare", 0),
        TEXT_FIELD (kernel_plan, is_separate, "separate", 0),
        TEXT_FIELD (kernel_plan, suspect_count, "suspects", 0),
        TEXT_FIELD (kernel_plan, split_loop, "pieces", 0),
        TEXT_FIELD (kernel_plan, registers, "registers", 0),
        TEXT_FIELD (kernel_plan, has_narrow_rows, "narrow_rows", 0),
        TEXT_FIELD (kernel_plan, is_transposed, "transposed", 0),
        TEXT_FIELD (kernel_plan, gathers, "gathers", 0),
        TEXT_FIELD (kernel_plan, wants_wide_rows, "wide_rows", 0),
        TEXT_FIELD (kernel_plan, moves_tiles, "moves_tiles", 0),
        TEXT_FIELD (kernel_plan, may_use_tensors, "tensors", 0),
        TEXT_FIELD (kernel_plan, triangle.loop, "triangle", 0),
        TEXT_FIELD (kernel_plan, cached_count, "cached", 0),
        { 0 } };

static const struct text_field planned_fields[]
    = { TEXT_FIELD (loop_plan, free_levels, "free", 0),
        TEXT_FIELD (loop_plan, bound, "bound", 0),
        TEXT_FIELD (loop_plan, threads, "threads", 1),
        TEXT_FIELD (loop_plan, jam, "jam", 1),
        TEXT_FIELD (loop_plan, unroll, "unroll", 0),
        TEXT_FIELD (loop_plan, is_unrolled_whole, "whole", 0),
        TEXT_FIELD (loop_plan, is_hasty, "hasty", 0),
        TEXT_FIELD (loop_plan, chunk, "chunk", 0),
        TEXT_FIELD (loop_plan, vectorise, "vectorise", 0),
        TEXT_FIELD (loop_plan, strip, "strip", 0),
        TEXT_FIELD (loop_plan, promotion.element_count, "promoted", 0),
        TEXT_FIELD (loop_plan, promotion.record_count, "records", 0),
        { 0 } };

/* Fill EXTRAS with IN's arrays, which have room for these many items.  */
static void
list_facts (const struct schedule_input *in, int loops, int bases, int accesses,
            struct text_records *extras)
{
  extras[LINE_LOOP] = (struct text_records){ loop_fields, in->loops,
                                             sizeof *in->loops, loops };
  extras[LINE_BASE] = (struct text_records){ base_fields, in->bases,
                                             sizeof *in->bases, bases };
  extras[LINE_ACCESS] = (struct text_records){ access_fields, in->accesses,
                                               sizeof *in->accesses, accesses };
  extras[LINE_REGION] = (struct text_records){ region_fields, in, 0, 1 };
}

void
schedule_write (const struct schedule *schedule, FILE *file)
{
  const struct schedule_input *in = &schedule->in;
  struct text_records extras[LINE_KINDS] = { 0 };
  list_facts (in, in->model->loop_count, in->base_count, in->access_count,
              extras);
  model_write (in->model, extras, file);
}

struct schedule *
schedule_read (const char *text, bool (*is_enabled) (const char *),
               const char **error)
{
  int lines = 2;
  for (const char *at = text; (at = strchr (at, '\n')); at++)
    lines++;
  struct model *model = model_new ();
  struct schedule_input in
      = { .model = model,
          .loops = store_allocate (model, lines * sizeof *in.loops),
          .accesses = store_allocate (model, lines * sizeof *in.accesses),
          .bases = store_allocate (model, lines * sizeof *in.bases),
          .access_count = -1,
          .base_count = -1,
          .is_enabled = is_enabled };
  struct text_records extras[LINE_KINDS] = { 0 };
  list_facts (&in, lines, lines, lines, extras);
  *error = model_read (model, extras, text);
  if (*error)
    {
      model_free (model);
      return NULL;
    }
  in.access_count = in.access_count < 0 ? model->access_count : in.access_count;
  in.base_count = in.base_count < 0 ? model->base_count : in.base_count;
  struct schedule *schedule = schedule_new (&in);
  schedule->owns_model = true;
  return schedule;
}

const char *
kernel_style_name (enum kernel_style style)
{
  static const char *const names[] = { "serial", "flat",  "tiled",  "rows",
                                       "block",  "gangs", "chunks", "ordered" };
  return names[style];
}

const char *
kernel_plan_name (const struct kernel_plan *plan)
{
  return plan->strategy ? plan->strategy : kernel_style_name (plan->style);
}

/* What NODE's kind has to say of it.  */
static const char *
node_word (const struct plan_node *node)
{
  static const char *const words[][9] = {
    [NODE_SEQUENCE] = { "kernel", "in order", "member", "first gang",
                        "unrolled", "staged", "summarised" },
    [NODE_BAND] = { "strided", "stacks", "tiles", "gangs", "chunks", "terms",
                    "tickets", "balanced", "dry" },
    [NODE_BUFFER]
    = { "element", "cache", "stage", "window", "clauses", "sums", "scratch" },
    [NODE_COLLECTIVE] = { "threads", "pieces", "in order", "grid", "scan" },
    [NODE_BARRIER] = { "threads" },
    [NODE_STATEMENT] = { "plain", "early", "forwarded", "staged", "repeated",
                         "dead", "passed", "exchanged", "tallied" }
  };
  return words[node->kind][node->how];
}

/* Write the children of PARENT, each with its own below it.  */
static void
write_children (const struct kernel_plan *plan, struct model *model,
                const struct plan_node *parent, int indent, FILE *file)
{
  static const char *const kinds[]
      = { "loop", "band", "buffer", "collective", "barrier", "access" };
  for (const struct plan_node *node = parent->children; node; node = node->next)
    {
      const struct loop_plan *planned = &plan->loops[node->loop];
      const char *separator = ", ";
      (void)fprintf (file, "%*s%s", indent, "", kinds[node->kind]);
      if (node->kind == NODE_SEQUENCE || node->item >= 0)
        (void)fprintf (file, " %d", node->item >= 0 ? node->item : node->loop);
      for (int place = 0; node->kind == NODE_BAND && place < planned->band.size;
           place++)
        (void)fprintf (file, " %d", planned->band.loops[place]);
      (void)fprintf (file, ": %s", node_word (node));
      if (node->levels)
        (void)fprintf (file, ", levels %u", node->levels);
      if (node->kind == NODE_SEQUENCE)
        text_write_fields (model, planned_fields, planned, &separator, file);
      (void)fputc ('\n', file);
      write_children (plan, model, node, indent + 2, file);
    }
}

void
kernel_plan_write (const struct kernel_plan *plan, struct model *model,
                   FILE *file)
{
  const char *separator = " ";
  (void)fprintf (file, "%s:", kernel_plan_name (plan));
  text_write_fields (model, kernel_fields, plan, &separator, file);
  (void)fputc ('\n', file);
  if (plan->guard)
    (void)fprintf (file, "  guard %s\n", expr_text (model, plan->guard));
  write_children (plan, model, plan->tree->root, 2, file);
}

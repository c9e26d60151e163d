/* Check every verdict, guard and footprint of random models against what the
   models do when they are run.  Usage: analysis-random [COUNT [FIRST-SEED]]. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis-world.h"
#include "analysis/analysis.h"
#include "analysis/text.h"

enum
{
  RUNS = 12,
  MAX_CLAIMS = 200
};

enum claim_kind
{
  CLAIM_LOOP,
  CLAIM_INTERCHANGE,
  CLAIM_UNDISTURBED,
  CLAIM_FUSION,
  CLAIM_DISTRIBUTION,
  CLAIM_FOOTPRINT,
  /* Parts of the above, counted apart.  */
  CLAIM_GUARD,
  CLAIM_SCRATCH,
  CLAIM_EXACT,
  CLAIM_OVERWRITTEN,
  CLAIM_KINDS
};

static const char *const claim_names[CLAIM_KINDS]
    = { "loop",      "interchange", "undisturbed", "fusion", "distribution",
        "footprint", "guard",       "scratch",     "exact",  "overwritten" };

struct claim
{
  enum claim_kind kind;
  int loop, scope;
  int other; /* An access, a base or a second loop.  */
  struct verdict verdict;
  struct footprint footprint;
};

static struct world world;
static uint64_t seed;
static struct claim claims[MAX_CLAIMS];
static int claim_count;
static long checked[CLAIM_KINDS];

static void
require (bool holds, const struct claim *claim, const char *what)
{
  if (holds)
    return;
  printf ("seed %" PRIu64 ": %s of loop %d, scope %d, with %d: %s\n", seed,
          claim_names[claim->kind], claim->loop, claim->scope, claim->other,
          what);
  model_write (world.model, NULL, stdout);
  const struct expr *shown[]
      = { claim->verdict.guard, claim->footprint.low, claim->footprint.high,
          claim->footprint.overwritten };
  for (size_t index = 0; index < sizeof shown / sizeof *shown; index++)
    if (shown[index])
      puts (expr_text (world.model, shown[index]));
  for (int index = 0; index < world.model->symbol_count; index++)
    printf ("s%d = %" PRId64 "\n", index, world.values[index]);
  exit (EXIT_FAILURE);
}

static int
parent (int loop)
{
  return world.model->loops[loop].parent;
}

static bool
is_within (int loop, int outer)
{
  return loop == outer || (loop > 0 && is_within (parent (loop), outer));
}

static void
add_claim (struct claim claim)
{
  const struct expr *parts[]
      = { claim.verdict.guard, claim.footprint.low, claim.footprint.high,
          claim.footprint.overwritten };
  for (size_t index = 0; index < sizeof parts / sizeof *parts; index++)
    require (!parts[index]
                 || !expr_varies (world.model, parts[index], claim.scope),
             &claim, "varies in its scope");
  if (claim.verdict.kind != VERDICT_INDEPENDENT)
    require (claim.verdict.source >= 0 && claim.verdict.sink >= 0, &claim,
             "blames nothing");
  else if (claim_count < MAX_CLAIMS)
    claims[claim_count++] = claim;
}

static void
ask (enum claim_kind kind, int loop, int scope, int other)
{
  struct model *model = world.model;
  struct claim claim = { kind, loop, scope, other, { 0 }, { 0 } };
  if (kind == CLAIM_LOOP)
    claim.verdict = analysis_loop (model, loop, scope);
  else if (kind == CLAIM_INTERCHANGE)
    claim.verdict = analysis_interchange (model, loop, scope, scope);
  else if (kind == CLAIM_UNDISTURBED)
    claim.verdict = analysis_undisturbed (model, other, loop, scope);
  else if (kind == CLAIM_FUSION)
    claim.verdict = analysis_fusion (model, loop, other, 1);
  else if (kind == CLAIM_DISTRIBUTION)
    claim.verdict = analysis_distribution (model, loop, other, scope);
  else
    claim.footprint = analysis_footprint (model, other, loop);
  add_claim (claim);
}

static void
ask_about_loop (int loop)
{
  const struct model *model = world.model;
  for (int base = 0; base < MAX_BASES; base++)
    ask (CLAIM_FOOTPRINT, loop, loop, base);
  int outermost = loop;
  for (int scope = loop; scope > 0; scope = parent (scope))
    {
      outermost = scope;
      ask (CLAIM_LOOP, loop, scope, 0);
      if (scope != loop)
        ask (CLAIM_INTERCHANGE, loop, scope, 0);
    }
  for (int index = 0; index < model->access_count && loop > 0; index++)
    if (is_within (model->accesses[index].loop, loop))
      {
        ask (CLAIM_UNDISTURBED, loop, index % 2 ? loop : outermost, index);
        ask (CLAIM_DISTRIBUTION, loop, index % 2 ? outermost : loop, index);
      }
  for (int next = loop + 1; next < model->loop_count; next++)
    if (parent (next) == parent (loop)
        && world.counts[next] == world.counts[loop])
      ask (CLAIM_FUSION, loop, loop, next);
}

/* Whether two events are in one iteration of LOOP and the loops around it.  */
static bool
same_iteration (const struct event *first, const struct event *second, int loop)
{
  for (; loop > 0; loop = parent (loop))
    if (first->counters[loop] != second->counters[loop])
      return false;
  return true;
}

static bool
holds (const struct expr *test, const struct event *event)
{
  return !test || world_evaluate (&world, test, event->counters);
}

static bool
has_privatisation (const struct claim *claim, int base)
{
  for (int index = 0; index < claim->verdict.privatisation_count; index++)
    if (claim->verdict.privatisations[index].base == base)
      return true;
  return false;
}

/* Whether CLAIM lets LATE run before EARLY, or denies that they overlap.  */
static bool
is_contradicted (const struct claim *claim, const struct event *early,
                 const struct event *late)
{
  const struct model_access *first = &world.model->accesses[early->access];
  const struct model_access *second = &world.model->accesses[late->access];
  int loop = claim->kind == CLAIM_INTERCHANGE ? claim->scope : claim->loop;
  int late_loop = claim->kind == CLAIM_FUSION ? claim->other : claim->loop;
  if (!is_within (early->loop, claim->loop)
      || !is_within (late->loop, late_loop)
      || !same_iteration (early, late, parent (loop)))
    return false;

  bool differ = early->counters[claim->loop] != late->counters[late_loop];
  switch (claim->kind)
    {
    case CLAIM_FUSION:
      return differ;
    case CLAIM_DISTRIBUTION:
      return early->access >= claim->other && late->access < claim->other;
    case CLAIM_UNDISTURBED:
      if (first->base >= 0 && first->base == second->base && first->offset
          && first->offset == second->offset && first->bytes == second->bytes)
        return false;
      return (early->access == claim->other && second->is_write)
             || (late->access == claim->other && first->is_write);
    default:
      return differ && !(first->is_atomic && second->is_atomic)
             && !(first->base == second->base
                  && has_privatisation (claim, first->base));
    }
}

static void
check_overlap (const struct event *early, const struct event *late)
{
  if (early->access < 0 || late->access < 0 || early->end <= late->start
      || late->end <= early->start
      || (!world.accesses[early->access].is_write
          && !world.accesses[late->access].is_write))
    return;
  for (const struct claim *claim = claims; claim < claims + claim_count;
       claim++)
    if (claim->kind != CLAIM_FOOTPRINT && is_contradicted (claim, early, late))
      require (!holds (claim->verdict.guard, early), claim,
               "misses a conflict");
}

/* The events of one execution of a loop that belong to one base.  */
struct trace
{
  const struct event *events[MAX_EVENTS];
  int count;
};

static void
find_trace (struct trace *trace, const struct event *entry, int base)
{
  trace->count = 0;
  for (const struct event *event = entry + 1;
       event < world.events + world.event_count
       && is_within (event->loop, entry->loop)
       && (event->access >= 0 || event->loop != entry->loop);
       event++)
    if (event->access >= 0 && world.model->accesses[event->access].base == base)
      trace->events[trace->count++] = event;
}

/* Whether one of the first COUNT events, in ITERATION of LOOP, writes all of
   [START, END) or the rest is written by others.  */
static bool
is_written (const struct trace *trace, int count, int loop, int64_t iteration,
            int64_t start, int64_t end)
{
  for (int index = 0; index < count && start < end; index++)
    {
      const struct event *event = trace->events[index];
      if (world.accesses[event->access].is_write
          && event->counters[loop] == iteration && event->start <= start
          && start < event->end)
        {
          start = event->end;
          index = -1;
        }
    }
  return start >= end;
}

static void
check_scratch (const struct claim *claim, const struct event *entry, int base)
{
  static struct trace trace;
  find_trace (&trace, entry, base);
  int loop = claim->loop;
  int64_t last
      = world_evaluate (&world, world.counts[loop], entry->counters) - 1;
  checked[CLAIM_SCRATCH] += trace.count > 0;
  for (int index = 0; index < trace.count; index++)
    {
      const struct event *event = trace.events[index];
      require (world.accesses[event->access].is_write
                   ? is_written (&trace, trace.count, loop, last, event->start,
                                 event->end)
                   : is_written (&trace, index, loop, event->counters[loop],
                                 event->start, event->end),
               claim, "is no scratch array");
    }
}

static void
check_footprint (const struct claim *claim, const struct event *entry)
{
  static struct trace trace;
  find_trace (&trace, entry, claim->other);
  const struct footprint *footprint = &claim->footprint;
  int64_t low = world_evaluate (&world, footprint->low, entry->counters);
  int64_t high = world_evaluate (&world, footprint->high, entry->counters);
  bool is_overwritten
      = footprint->overwritten && holds (footprint->overwritten, entry);
  int64_t least = INT64_MAX;
  int64_t most = INT64_MIN;
  for (int index = 0; index < trace.count; index++)
    {
      const struct event *event = trace.events[index];
      least = event->start - event->address < least
                  ? event->start - event->address
                  : least;
      most = event->end - event->address > most ? event->end - event->address
                                                : most;
      if (is_overwritten && !world.accesses[event->access].is_write)
        require (is_written (&trace, index, 0, 0, event->start, event->end),
                 claim, "is read first");
    }
  require (low <= least && most <= high, claim, "is too narrow");
  if (footprint->is_exact)
    require (trace.count ? low == least && high == most : low >= high, claim,
             "is not exact");
  if (is_overwritten && low < high)
    require (trace.count
                 && is_written (&trace, trace.count, 0, 0,
                                trace.events[0]->address + low,
                                trace.events[0]->address + high),
             claim, "is not all written");
  if (trace.count == 0)
    return;
  require (
      world_evaluate (&world, footprint->plain_low, entry->counters) <= low
          && world_evaluate (&world, footprint->plain_high, entry->counters)
                 >= high,
      claim, "has narrower plain ends");
  checked[CLAIM_FOOTPRINT]++;
  checked[CLAIM_EXACT] += footprint->is_exact;
  checked[CLAIM_OVERWRITTEN] += is_overwritten;
}

static void
check_entry (const struct claim *claim, const struct event *entry)
{
  if (claim->kind == CLAIM_FOOTPRINT)
    {
      if (claim->footprint.low)
        check_footprint (claim, entry);
      return;
    }
  if (!holds (claim->verdict.guard, entry))
    return;
  checked[claim->kind]++;
  checked[CLAIM_GUARD] += claim->verdict.guard != NULL;
  for (int index = 0; index < claim->verdict.privatisation_count; index++)
    check_scratch (claim, entry, claim->verdict.privatisations[index].base);
}

static void
check_run (void)
{
  const struct event *end = world.events + world.event_count;
  for (const struct event *event = world.events; event < end; event++)
    if (event->access >= 0)
      for (const struct event *late = event + 1; late < end; late++)
        check_overlap (event, late);
    else
      for (int index = 0; index < claim_count; index++)
        if (claims[index].loop == event->loop)
          check_entry (&claims[index], event);
}

int
main (int argc, char **argv)
{
  long count = argc > 1 ? strtol (argv[1], NULL, 10) : 200;
  uint64_t first = argc > 2 ? strtoull (argv[2], NULL, 10) : 0;
  for (seed = first; seed < first + count; seed++)
    {
      world_build (&world, seed);
      claim_count = 0;
      for (int loop = 0; loop < world.model->loop_count; loop++)
        ask_about_loop (loop);
      for (int run = 0; run < RUNS; run++)
        if (world_run (&world))
          check_run ();
      model_free (world.model);
    }

  /* An analysis that claimed nothing would pass all the rest.  */
  bool is_idle = false;
  for (int kind = 0; kind < CLAIM_KINDS; kind++)
    {
      printf ("%-12s %ld\n", claim_names[kind], checked[kind]);
      is_idle |= checked[kind] < count / 2;
    }
  return is_idle;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

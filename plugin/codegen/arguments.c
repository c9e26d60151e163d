/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Work out a kernel's counts and sizes on the host, each once for a launch.  */

#include "codegen/arguments.h"
#include "gcc/num.h"

tree *
host_values (struct launch *job, const void *purpose, intptr_t subject)
{
  return &MEMO (job->values, purpose, subject);
}

tree
host_value (struct launch *job, tree expression)
{
  return value_before (job->host->copier, job->plan->top, expression);
}

tree
host_term (struct launch *job, const struct expr *term)
{
  return term_before (job->host->copier, job->plan->top, term);
}

tree
band_count (struct launch *job, int loop)
{
  const struct expr *bound = job->plan->loops[loop].bound;
  const struct code_loop *own = &job->host->copier->source->loops[loop];
  tree *count = host_values (job, __func__, loop);
  ON_HOST (job);
  if (!*count)
    *count = hold (
        maximum (bound ? host_term (job, bound)
                       : host_value (job, own->count ? own->count : own->bound),
                 0));
  return *count;
}

/* The product of the counts of JOB's band; IN_THREADS, of what is left of them
   once a thread takes several.  */
static tree
band_product (struct launch *job, bool in_threads)
{
  const struct loop_plan *loops = job->plan->loops;
  const struct band *top = &loops[job->plan->top].band;
  tree *total = host_values (job, __func__, in_threads);
  if (*total)
    return *total;
  ON_HOST (job);
  tree product = num (1);
  for (int place = 0; place < top->size; place++)
    {
      int loop = top->loops[place];
      tree count = band_count (job, loop);
      product = times (product,
                       in_threads ? divide_up (count, loops[loop].jam) : count);
    }
  return *total = hold (product);
}

tree
band_total (struct launch *job)
{
  return band_product (job, false);
}

tree
flat_threads (struct launch *job)
{
  return band_product (job, plan_spreads (job->plan, SPREAD_STACKS));
}

tree
tile_lead (struct launch *job, int loop)
{
  const struct kernel_plan *plan = job->plan;
  if (!plan->anchor || loop != plan->loops[plan->top].band.loops[0])
    return num (0);
  tree *lead = host_values (job, __func__, 0);
  if (*lead)
    return *lead;
  ON_HOST (job);
  struct model *model = job->host->copier->source->model;
  int access = (int)(plan->anchor - model->accesses);
  tree offset = host_term (job, access_start (model, access, plan->top));
  tree first
      = plus (base_address_in (job->host->copier, plan->anchor->base), offset);
  return *lead = hold (divided (bit_and (first, machine.line_bytes - 1),
                                plan->anchor->bytes->value));
}

tree
whole_tiles (struct launch *job, int loop)
{
  const struct loop_plan *planned = &job->plan->loops[loop];
  tree *whole = host_values (job, __func__, loop);
  ON_HOST (job);
  if (!*whole)
    *whole = hold (
        divided (band_count (job, loop), planned->threads * planned->jam));
  return *whole;
}

tree
tile_count (struct launch *job, int loop)
{
  const struct loop_plan *planned = &job->plan->loops[loop];
  int extent = planned->threads * planned->jam;
  tree count = band_count (job, loop);
  if (!plan_spreads (job->plan, SPREAD_TILES))
    return count;
  tree *tiles = host_values (job, __func__, loop);
  ON_HOST (job);
  if (!*tiles && plan_has_fine_edge (job->plan, loop))
    *tiles = hold (plus (whole_tiles (job, loop),
                         divide_up (modulo (count, extent), planned->threads)));
  else if (!*tiles)
    *tiles = hold (divide_up (plus (count, tile_lead (job, loop)), extent));
  return *tiles;
}

/* Give each thread a small tile of iterations, run statement by statement.

   That keeps more loads in flight, and a value that several iterations read is
   loaded once: a matrix product becomes a register-tiled one, and a stencil
   reuses its neighbours.  */

#include "schedule/planner.h"

enum
{
  /* The most statements that a tile may come to.  */
  TILE_BUDGET = 640,
  /* Tiles must leave at least this many threads to fill a GPU.  */
  THREADS_NEEDED = 32768,
  WARP = 32
};

/* Whether a sequential loop under BOTTOM reads what LOOP's iterations share. */
static bool
shares_reads (const struct planner *planner, int loop, int bottom)
{
  struct model *model = planner->model;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct model_access *access = &model->accesses[index];
      if (access->is_write || !access->offset
          || !access_is_in (planner, index, bottom)
          || planner->plan->loops[access->loop].in_band)
        continue;
      const struct expr *own = expr_stride (model, access->offset, loop);
      if (own && own->kind == EXPR_CONSTANT && own->value == 0
          && expr_varies (model, access->offset, access->loop))
        return true;
    }
  return false;
}

/* Whether every sequential loop runs equally often in all of a tile.  */
static bool
is_uniform (const struct planner *planner, bool *has_inner)
{
  int top = planner->plan->top;
  for (int loop = top; loop < planner->model->loop_count
                       && loop_encloses (planner->model, top, loop);
       loop++)
    if (!planner->plan->loops[loop].in_band)
      {
        *has_inner = true;
        if (!planner->model->loops[loop].count
            || loop_encloses (planner->model, top,
                              planner->facts[loop].count_loop))
          return false;
      }
  return true;
}

bool
tiles_plan (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  struct model *model = planner->model;
  const struct loop_facts *facts = &planner->facts[plan->top];
  const struct band *band = &plan->loops[plan->top].band;
  bool has_inner = false;
  if (!facts->may_interleave || facts->has_last_values
      || plan->loops[plan->top].remedy_count
             > plan->loops[plan->top].element_count
      || !is_uniform (planner, &has_inner))
    return false;

  int *along = &plan->loops[band->loops[0]].jam;
  int *across = band->size > 1 ? &plan->loops[band->loops[1]].jam : along;
  if (!has_inner)
    *across = 4;
  else
    for (int place = 0; place < band->size && place < 2; place++)
      if (shares_reads (planner, band->loops[place], plan->top))
        *(place ? across : along) = band->size > 1 ? 4 : 2;

  int tile = across == along ? *along : *along * *across;
  for (; tile > 1 && tile * facts->size > TILE_BUDGET; tile /= 2)
    *(*along >= *across ? along : across) /= 2;
  if (tile == 1)
    return false;

  plan->style = STYLE_TILED;
  plan->prefer
      = expr_binary (model, EXPR_LESS_EQUAL,
                     expr_constant (model, (int64_t)THREADS_NEEDED * tile),
                     band_iterations (planner, band));
  /* Short edges would leave most of a block idle.  */
  for (int place = 0; place < band->size && place < 2; place++)
    plan->prefer = both (
        model, plan->prefer,
        expr_binary (
            model, EXPR_LESS_EQUAL,
            expr_constant (model, (int64_t)(place ? 8 : 2 * WARP)
                                      * plan->loops[band->loops[place]].jam),
            model->loops[band->loops[place]].count));
  return true;
}

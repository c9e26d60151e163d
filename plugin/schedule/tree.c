/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arrange what the strategies and passes have decided as a tree.  */

#include "schedule/tree.h"
#include "schedule/planner.h"

struct builder
{
  struct planner planner;
  struct plan_tree *tree;
};

/* Append a node to the children of PARENT, unless that is null.  */
static struct plan_node *
add (const struct builder *builder, struct plan_node *parent,
     enum node_kind kind, int how, int loop)
{
  struct plan_node *node
      = schedule_allocate (builder->planner.schedule, 1, sizeof *node);
  *node = (struct plan_node){
    .kind = kind, .how = how, .loop = loop, .item = -1
  };
  if (parent)
    {
      *(parent->children ? &parent->last_child->next : &parent->children)
          = node;
      parent->last_child = node;
    }
  return node;
}

static void
add_buffer (const struct builder *builder, struct plan_node *parent,
            enum buffer_use use, int item)
{
  add (builder, parent, NODE_BUFFER, use, parent->loop)->item = item;
}

static void
add_barrier (const struct builder *builder, struct plan_node *parent,
             unsigned levels)
{
  if (levels && !builder->tree->is_for_cpu)
    add (builder, parent, NODE_BARRIER, 0, parent->loop)->levels = levels;
}

/* The private copies of arrays for PARENT, a band or the root.  */
static void
add_sections (const struct builder *builder, struct plan_node *parent)
{
  const struct planner *planner = &builder->planner;
  const struct kernel_plan *plan = planner->plan;
  bool has_clauses = false, has_atomics = false;
  for (int access = 0; access < plan->access_count; access++)
    {
      has_clauses |= planner->schedule->in.accesses[access].is_note;
      has_atomics |= planner->model->accesses[access].is_atomic
                     && access_is_in (planner, access, plan->top);
    }
  if (has_clauses)
    add_buffer (builder, parent, BUFFER_CLAUSES, -1);
  if (has_atomics && plan->may_gather_atomics && parent->loop == plan->top
      && !builder->tree->is_for_cpu)
    add_buffer (builder, parent, BUFFER_WINDOW, -1);
  const struct loop_plan *planned = &plan->loops[parent->loop];
  for (int index = 0; index < planned->privatisation_count; index++)
    {
      struct privatisation chosen = planned->privatisations[index];
      if (chosen.kind != PRIVATISATION_REDUCE_ELEMENT)
        add_buffer (builder, parent,
                    chosen.kind == PRIVATISATION_PRIVATISE ? BUFFER_SCRATCH
                                                           : BUFFER_SUMS,
                    chosen.base);
    }
}

static void add_loop (const struct builder *builder, struct plan_node *parent,
                      int loop);

static void
add_inner_loops (const struct builder *builder, struct plan_node *parent)
{
  const struct schedule *schedule = builder->planner.schedule;
  for (int child = schedule->first_child[parent->loop]; child;
       child = schedule->next_sibling[child])
    add_loop (builder, parent, child);
}

static void
add_sequence (const struct builder *builder, struct plan_node *parent, int loop)
{
  const struct kernel_plan *plan = builder->planner.plan;
  const struct loop_plan *planned = &plan->loops[loop];
  enum sequence_order order = planned->in_band           ? ORDER_MEMBER
                              : planned->is_summarised   ? ORDER_SUMMARISED
                              : planned->first_gang_only ? ORDER_FIRST_GANG
                              : planned->chunk           ? ORDER_STAGED
                              : planned->unroll          ? ORDER_UNROLLED
                                                         : ORDER_PLAIN;
  struct plan_node *node = add (builder, parent, NODE_SEQUENCE, order, loop);
  builder->tree->sequences[loop] = node;
  /* Helpers that each run all of a loop meet only around it.  */
  unsigned loosened
      = plan->has_helpers && !planned->in_band && !planned->free_levels
            ? plan->loops[builder->planner.model->loops[loop].parent]
                  .free_levels
            : 0;
  add_barrier (builder, node, loosened);
  for (int index = 0; index < planned->element_count; index++)
    add_buffer (builder, node, BUFFER_ELEMENT, planned->elements[index]);
  for (int access = 0; access < plan->access_count; access++)
    if (plan->accesses[access].kind == ACCESS_STAGED
        && plan->accesses[access].loop == loop)
      add_buffer (builder, node, BUFFER_STAGE, access);
  for (int access = 0; access < plan->access_count; access++)
    if (plan->accesses[access].kind && plan->accesses[access].loop == loop)
      add (builder, node, NODE_STATEMENT, plan->accesses[access].kind, loop)
          ->item
          = access;
  add_inner_loops (builder, node);
  add_barrier (builder, node, loosened);
}

static enum band_spread
spread_of (const struct builder *builder, int head)
{
  const struct kernel_plan *plan = builder->planner.plan;
  const struct band *band = &plan->loops[head].band;
  bool is_top = head == plan->top;
  if (plan->suspect_count)
    return SPREAD_DRY;
  if (plan->style == STYLE_ORDERED && is_top)
    return SPREAD_TICKETS;
  if (plan->long_row && is_top)
    return SPREAD_BALANCED;
  /* The program may rely on which gang gets which iteration.  */
  if (plan->style == STYLE_GANGS && band->levels == LEVEL_GANG)
    return SPREAD_GANGS;
  return builder->tree->is_for_cpu       ? SPREAD_CHUNKS
         : plan->loops[head].keeps_order ? SPREAD_TERMS
         : plan->style == STYLE_TILED    ? SPREAD_TILES
         : is_top && plan->loops[band->loops[band->size - 1]].jam > 1
             ? SPREAD_STACKS
             : SPREAD_STRIDED;
}

static void
add_loop (const struct builder *builder, struct plan_node *parent, int loop)
{
  const struct kernel_plan *plan = builder->planner.plan;
  const struct loop_plan *planned = &plan->loops[loop];
  if (!planned->band.size)
    return add_sequence (builder, parent, loop);
  enum band_spread spread = spread_of (builder, loop);
  struct plan_node *band = add (builder, parent, NODE_BAND, spread, loop);
  builder->tree->bands[loop] = band;
  band->levels = planned->band.levels;

  bool is_top = loop == plan->top;
  unsigned group = is_top || builder->tree->is_for_cpu
                       ? 0
                       : plan->loops[builder->planner.model->loops[loop].parent]
                             .free_levels;
  add_barrier (builder, band, group);
  /* The root has the copies for a region's gang loops.  */
  if ((is_top || !(band->levels & LEVEL_GANG)) && spread != SPREAD_TICKETS
      && spread != SPREAD_DRY)
    add_sections (builder, band);
  add_sequence (builder, band, loop);
  enum collective_scope scope = spread == SPREAD_TICKETS   ? COMBINE_SCAN
                                : is_top                   ? COMBINE_GRID
                                : planned->keeps_order     ? COMBINE_IN_ORDER
                                : loop == plan->split_loop ? COMBINE_PIECES
                                                           : COMBINE_THREADS;
  if (spread != SPREAD_DRY)
    add (builder, band, NODE_COLLECTIVE, scope, loop)->levels = group;
  add_barrier (builder, band, group);
}

/* What follows from the tree for the kernel as a whole.  */
static void
describe_kernel (const struct planner *planner, struct plan_tree *tree)
{
  const struct kernel_plan *plan = planner->plan;
  const struct loop_plan *top = &plan->loops[plan->top];
  bool is_flat = plan->style == STYLE_FLAT || plan->style == STYLE_TILED;
  tree->block[0] = plan->style == STYLE_ORDERED ? ORDERED_BLOCK : plan->lanes;
  tree->block[1] = is_flat || plan->split_loop || plan->style == STYLE_ORDERED;
  if (plan->style == STYLE_TILED)
    for (int axis = 0; axis < top->band.size && axis < 2; axis++)
      tree->block[axis] = plan->loops[top->band.loops[axis]].threads;
  tree->is_streaming = is_flat;
  for (int loop = plan->top; loop < planner->model->loop_count; loop++)
    tree->is_streaming &= !tree->sequences[loop] || plan->loops[loop].in_band;
  tree->rows_converge = plan->style == STYLE_ROWS && !top->element_count
                        && !planner->facts[plan->top].called_levels;
}

const struct kernel_plan *
plan_tree_build (struct schedule *schedule, struct kernel_plan *plan,
                 bool for_cpu, bool is_region)
{
  int count = schedule->in.model->loop_count;
  struct plan_tree *tree = schedule_allocate (schedule, 1, sizeof *tree);
  tree->sequences = schedule_allocate (schedule, count, sizeof (void *));
  tree->bands = schedule_allocate (schedule, count, sizeof (void *));
  tree->is_for_cpu = for_cpu;
  struct builder builder = { planner_new (schedule, plan, false), tree };

  struct plan_node *root = add (&builder, NULL, NODE_SEQUENCE, ORDER_KERNEL, 0);
  root->levels = plan->style == STYLE_SERIAL  ? 0
                 : plan->style == STYLE_BLOCK ? LEVELS_BLOCK
                                              : LEVELS_ALL;
  for (int index = 0; index < plan->cached_count; index++)
    add_buffer (&builder, root, BUFFER_CACHE, index);
  add_barrier (&builder, root, plan->cached_count ? LEVELS_BLOCK : 0);
  if (is_region)
    add_sections (&builder, root);
  if (plan->top)
    add_loop (&builder, root, plan->top);
  else
    add_inner_loops (&builder, root);
  if (is_region)
    add (&builder, root, NODE_COLLECTIVE, COMBINE_GRID, 0);
  tree->root = root;
  describe_kernel (&builder.planner, tree);
  plan->tree = tree;
  return plan;
}

const struct plan_node *
plan_next (const struct plan_node *node, enum node_kind kind)
{
  while (node && node->kind != kind)
    node = node->next;
  return node;
}

bool
plan_spreads (const struct kernel_plan *plan, enum band_spread spread)
{
  const struct plan_node *band = plan->tree->bands[plan->top];
  return band && band->spread == spread;
}

bool
plan_has_fine_edge (const struct kernel_plan *plan, int loop)
{
  const struct band *top = &plan->loops[plan->top].band;
  for (int place = 0; place < top->size; place++)
    if ((plan->loops[top->loops[place]].jam > 1) != (top->loops[place] == loop))
      return false;
  return plan_spreads (plan, SPREAD_TILES) && !plan->moves_tiles;
}

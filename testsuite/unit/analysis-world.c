/* Make random models, half like real loops and half unlike any, and run them
   with an evaluator that shares no code with the analysis.  */

#include "analysis-world.h"

#include <stdlib.h>
#include <string.h>

enum
{
  SIZE_SYMBOLS = 4, /* The first symbols; then comes each base's address.  */
  MAX_RANK = 3,
  MAX_DEPTH = 3,
  FAR_APART = 1 << 28
};

struct builder
{
  struct world *world;
  struct model *model;
  int wildness; /* Per cent.  */
  int ranks[MAX_BASES];
  const struct expr *strides[MAX_BASES][MAX_RANK];
};

static uint64_t
mix (uint64_t value)
{
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

static int
pick (struct world *world, int low, int high)
{
  world->random += 0x9e3779b97f4a7c15;
  return low + (int)(mix (world->random) % (uint64_t)(high - low + 1));
}

static bool
chance (struct builder *builder, int percent)
{
  return pick (builder->world, 0, 99) < percent;
}

static const struct expr *
number (struct builder *builder, int low, int high)
{
  return expr_constant (builder->model, pick (builder->world, low, high));
}

static const struct expr *
size (struct builder *builder)
{
  return expr_symbol (builder->model,
                      pick (builder->world, 0, chance (builder, 70) ? 1 : 3));
}

static int
ancestor (struct builder *builder, int loop, int steps)
{
  for (; steps > 0 && builder->model->loops[loop].parent > 0; steps--)
    loop = builder->model->loops[loop].parent;
  return loop;
}

static const struct expr *
counter (struct builder *builder, int loop)
{
  return expr_counter (builder->model,
                       ancestor (builder, loop, pick (builder->world, 0, 2)));
}

static const struct expr *
loaded (struct builder *builder, int loop)
{
  struct model *model = builder->model;
  loop = ancestor (builder, loop, pick (builder->world, 0, 1));
  for (int index = SIZE_SYMBOLS + MAX_BASES; index < model->symbol_count;
       index++)
    if (model->symbols[index].loop == loop)
      return expr_symbol (model, index);
  return expr_symbol (
      model, model_add_symbol (model, (struct model_symbol){ .loop = loop }));
}

static const struct expr *random_test (struct builder *builder, int loop,
                                       int depth);

static const struct expr *
random_value (struct builder *builder, int loop, int depth)
{
  int kind = pick (builder->world, 0, depth > 0 ? 19 : 9);
  if (kind < 10)
    return kind < 5   ? counter (builder, loop)
           : kind < 7 ? size (builder)
           : kind < 9 ? number (builder, -2, 3)
                      : loaded (builder, loop);
  const struct expr *first = random_value (builder, loop, depth - 1);
  const struct expr *second = random_value (builder, loop, depth - 1);
  if (kind == 19)
    return expr_select (builder->model, random_test (builder, loop, depth - 1),
                        first, second);
  kind = kind == 18 ? EXPR_ADD : EXPR_ADD + kind - 10;
  if (kind >= EXPR_MULTIPLY && kind <= EXPR_FLOOR_DIVIDE
      && chance (builder, 60))
    second = number (builder, -2, 3);
  return expr_binary (builder->model, kind, first, second);
}

static const struct expr *
random_test (struct builder *builder, int loop, int depth)
{
  bool is_compound = depth > 0 && chance (builder, 30);
  const struct expr *first = is_compound
                                 ? random_test (builder, loop, depth - 1)
                                 : random_value (builder, loop, depth);
  const struct expr *second = is_compound
                                  ? random_test (builder, loop, depth - 1)
                                  : random_value (builder, loop, 0);
  return expr_binary (builder->model,
                      is_compound
                          ? pick (builder->world, EXPR_AND, EXPR_OR)
                          : pick (builder->world, EXPR_LESS, EXPR_NOT_EQUAL),
                      first, second);
}

static const struct expr *
plus (struct builder *builder, const struct expr *expr, int low, int high)
{
  return expr_binary (builder->model, EXPR_ADD, expr,
                      number (builder, low, high));
}

static const struct expr *
random_count (struct builder *builder, int parent)
{
  if (chance (builder, builder->wildness))
    return random_value (builder, parent, 2);
  switch (pick (builder->world, 0, 9))
    {
    case 0:
    case 1:
      return number (builder, 1, 4);
    case 2:
      return plus (builder, counter (builder, parent), 0, 1);
    case 3:
      {
        const struct expr *end = size (builder);
        end = expr_binary (builder->model, EXPR_SUBTRACT, end,
                           counter (builder, parent));
        return expr_binary (builder->model, EXPR_DIVIDE, end,
                            number (builder, 1, 2));
      }
    default:
      return plus (builder, size (builder), -chance (builder, 30), 0);
    }
}

static const struct expr *
random_subscript (struct builder *builder, int loop, int dimension)
{
  if (chance (builder, builder->wildness))
    return random_value (builder, loop, 2);
  if (chance (builder, 10))
    return chance (builder, 50) ? size (builder) : number (builder, 0, 1);
  const struct expr *subscript
      = chance (builder, 15)
            ? counter (builder, loop)
            : expr_counter (builder->model,
                            ancestor (builder, loop, dimension));
  if (chance (builder, 8))
    subscript = expr_binary (builder->model,
                             pick (builder->world, EXPR_ADD, EXPR_MULTIPLY),
                             size (builder), subscript);
  return chance (builder, 25) ? plus (builder, subscript, -1, 1) : subscript;
}

static void
add_bases (struct builder *builder)
{
  struct model *model = builder->model;
  for (int base = 0; base < MAX_BASES; base++)
    {
      /* Loop 1 is the first one made.  */
      int owner = chance (builder, 4) ? 1 : -1;
      int pointer = model_add_symbol (
          model,
          (struct model_symbol){ .loop = chance (builder, 3) ? 1 : owner });
      struct model_base object = { .address = expr_symbol (model, pointer),
                                   .is_restrict = chance (builder, 40),
                                   .owner = owner };
      object.is_object = chance (builder, 20);
      model_add_base (model, object);

      const struct expr *stride = expr_constant (model, 4);
      builder->ranks[base] = pick (builder->world, 1, MAX_RANK);
      bool has_descriptor = chance (builder, 20);
      for (int dimension = 0; dimension < MAX_RANK; dimension++)
        {
          builder->strides[base][dimension]
              = has_descriptor
                    ? expr_binary (model, EXPR_MULTIPLY, stride, size (builder))
                    : stride;
          if (!has_descriptor)
            stride = expr_binary (
                model, EXPR_MULTIPLY, stride,
                chance (builder, 30)
                    ? number (builder, 2, 5)
                    : plus (builder, size (builder), 0, chance (builder, 30)));
        }
    }
}

static struct model_access
random_access (struct builder *builder, int loop)
{
  struct model *model = builder->model;
  struct model_access access = { .loop = loop };
  access.base = pick (builder->world, 0, MAX_BASES - 1);
  access.is_write = chance (builder, 55);
  access.is_certain = chance (builder, 93);
  access.is_atomic = chance (builder, 3);
  access.bytes = chance (builder, builder->wildness / 3)
                     ? plus (builder, random_value (builder, loop, 0), 0, 6)
                     : expr_constant (model, 4);
  access.offset = number (builder, 0, chance (builder, 5) ? 6 : 0);
  for (int dimension = 0; dimension < builder->ranks[access.base]; dimension++)
    access.offset = expr_binary (
        model, EXPR_ADD, access.offset,
        expr_binary (model, EXPR_MULTIPLY,
                     builder->strides[access.base][dimension],
                     random_subscript (builder, loop, dimension)));
  if (chance (builder, 10 + builder->wildness))
    access.condition = random_test (builder, loop, 1);
  return access;
}

static void
add_access (struct builder *builder, int loop)
{
  struct model *model = builder->model;
  struct world *world = builder->world;
  struct model_access access = random_access (builder, loop);
  const struct model_access *last
      = model->access_count ? &world->accesses[model->access_count - 1] : NULL;
  if (last && last->loop == loop && chance (builder, 35))
    {
      access.base = last->base;
      access.offset = plus (builder, last->offset, 0, 0);
      if (chance (builder, 30))
        access.offset = plus (builder, last->offset, 4, 4);
    }
  int outermost = ancestor (builder, loop, MAX_DEPTH);
  if (model->symbols[SIZE_SYMBOLS + access.base].loop == 1 && outermost != 1)
    return;
  world->accesses[model->access_count] = access;
  if (chance (builder, 1))
    access.offset = NULL;
  if (chance (builder, 1))
    access.base = -1;
  model_add_access (model, access);
}

static void
add_loop (struct builder *builder, int parent, int depth)
{
  struct model *model = builder->model;
  struct world *world = builder->world;
  const struct expr *count = random_count (builder, parent);
  /* Neighbours with equal counts can be fused.  */
  for (int other = 1; other < model->loop_count; other++)
    if (model->loops[other].parent == parent && chance (builder, 70))
      count = world->counts[other];
  int loop = model_add_loop (
      model,
      (struct model_loop){ parent, chance (builder, 2) ? NULL : count, NULL });
  world->counts[loop] = count;
  world->first_access[loop] = model->access_count;
  for (int items = pick (world, 1, 3); items > 0; items--)
    if (depth < MAX_DEPTH && model->loop_count < MAX_LOOPS
        && chance (builder, 45))
      add_loop (builder, loop, depth + 1);
    else if (model->access_count < MAX_ACCESSES)
      add_access (builder, loop);
}

void
world_build (struct world *world, uint64_t seed)
{
  world->model = model_new ();
  world->random = mix (seed);
  world->counts[0] = expr_constant (world->model, 1);
  struct builder builder = { .world = world, .model = world->model };
  builder.wildness = seed % 2 ? 0 : pick (world, 5, 50);
  for (int index = 0; index < SIZE_SYMBOLS; index++)
    model_add_symbol (world->model, (struct model_symbol){ .loop = -1 });
  add_bases (&builder);
  add_loop (&builder, 0, 1);
  if (world->model->loop_count < MAX_LOOPS && chance (&builder, 40))
    add_loop (&builder, 0, 1);
}

/* A number that depends on KEY and on the iteration of LOOP.  */
static uint64_t
noise (const struct world *world, int key, int loop, const int64_t *counters)
{
  uint64_t hash = mix (world->salt + key);
  for (; loop > 0; loop = world->model->loops[loop].parent)
    hash = mix (hash + counters[loop] + 1);
  return hash;
}

static int64_t
symbol_value (const struct world *world, int symbol, const int64_t *counters)
{
  int loop = world->model->symbols[symbol].loop;
  int base = symbol - SIZE_SYMBOLS;
  if (loop < 0)
    return world->values[symbol];
  int64_t wobble = (int64_t)(noise (world, symbol, loop, counters) % 6) - 1;
  if (base >= MAX_BASES)
    return wobble;
  if (world->model->bases[base].owner > 0)
    return (int64_t)FAR_APART * (8 + base + MAX_BASES * counters[1]);
  return world->values[symbol] + 4 * wobble;
}

int64_t
world_evaluate (const struct world *world, const struct expr *expr,
                const int64_t *counters)
{
  if (expr->kind == EXPR_CONSTANT)
    return expr->value;
  if (expr->kind == EXPR_COUNTER)
    return counters[expr->value];
  if (expr->kind == EXPR_SYMBOL)
    return symbol_value (world, (int)expr->value, counters);
  int64_t left = world_evaluate (world, expr->operands[0], counters);
  if (expr->kind == EXPR_SELECT)
    return world_evaluate (world, expr->operands[left ? 1 : 2], counters);
  int64_t right = world_evaluate (world, expr->operands[1], counters);
  int64_t quotient = right ? left / right : 0;
  int64_t remainder = right ? left % right : 0;
  switch (expr->kind)
    {
    case EXPR_ADD:
      return left + right;
    case EXPR_SUBTRACT:
      return left - right;
    case EXPR_MULTIPLY:
      return left * right;
    case EXPR_DIVIDE:
      return quotient;
    case EXPR_REMAINDER:
      return remainder;
    case EXPR_FLOOR_DIVIDE:
      return quotient - (remainder * right < 0);
    case EXPR_MIN:
      return left < right ? left : right;
    case EXPR_MAX:
      return left > right ? left : right;
    case EXPR_LESS:
      return left < right;
    case EXPR_LESS_EQUAL:
      return left <= right;
    case EXPR_EQUAL:
      return left == right;
    case EXPR_NOT_EQUAL:
      return left != right;
    case EXPR_AND:
      return left & right;
    default:
      return left | right;
    }
}

static void
record (struct world *world, struct event event, const int64_t *counters)
{
  memcpy (event.counters, counters, sizeof event.counters);
  if (world->event_count < MAX_EVENTS)
    world->events[world->event_count++] = event;
}

static void
run_access (struct world *world, int index, const int64_t *counters)
{
  const struct model_access *access = &world->accesses[index];
  if ((access->condition
       && !world_evaluate (world, access->condition, counters))
      || (!access->is_certain
          && noise (world, MAX_SYMBOLS + index, access->loop, counters) % 2))
    return;
  struct event event = { .access = index, .loop = access->loop };
  event.address = symbol_value (world, SIZE_SYMBOLS + access->base, counters);
  event.start
      = event.address + world_evaluate (world, access->offset, counters);
  event.end = event.start + world_evaluate (world, access->bytes, counters);
  if (event.start < event.end)
    record (world, event, counters);
}

static void
run_loop (struct world *world, int loop, int64_t *counters)
{
  const struct model *model = world->model;
  record (world, (struct event){ .access = -1, .loop = loop }, counters);
  int64_t count = world_evaluate (world, world->counts[loop], counters);
  if (count > MAX_EVENTS / 20)
    world->event_count = MAX_EVENTS;
  for (; counters[loop] < count && world->event_count < MAX_EVENTS;
       counters[loop]++)
    for (int index = 0; index <= model->access_count; index++)
      {
        for (int child = loop + 1; child < model->loop_count; child++)
          if (model->loops[child].parent == loop
              && world->first_access[child] == index)
            run_loop (world, child, counters);
        if (index < model->access_count && world->accesses[index].loop == loop)
          run_access (world, index, counters);
      }
  counters[loop] = 0;
}

bool
world_run (struct world *world)
{
  world->salt = mix (world->random);
  for (int index = 0; index < SIZE_SYMBOLS; index++)
    world->values[index]
        = pick (world, 0, 4) ? pick (world, 1, 5) : pick (world, -6, 12);
  bool has_object = false;
  for (int base = 0; base < MAX_BASES; base++)
    {
      const struct model_base *object = &world->model->bases[base];
      int64_t pointer = pick (world, 0, 2) ? 4 * pick (world, -30, 30) : 0;
      if (object->is_restrict || (object->is_object && has_object))
        pointer += (int64_t)FAR_APART * (base + 1);
      has_object |= object->is_object;
      world->values[SIZE_SYMBOLS + base] = pointer;
    }
  int64_t counters[MAX_LOOPS] = { 0 };
  world->event_count = 0;
  run_loop (world, 0, counters);
  return world->event_count < MAX_EVENTS;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

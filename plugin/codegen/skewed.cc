/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emit a nest as a loop over wavefronts of tiles.

   A tile first fills its buffers, with loads that coalesce.  It then takes its
   steps in order, reading the buffers, and storing both to them and to
   memory.  */

#include "codegen/skewed.h"
#include "codegen/rewriter.h"

namespace
{

class skewer : public rewriter
{
public:
  skewer (region_model &model, const std::vector<wavefront> &plans)
      : rewriter (model), plans (plans)
  {
  }

private:
  typedef std::vector<num> coordinates;

  bool is_replaced (int top) override;
  void replace (int top) override;
  void copy_statement (gimple *stmt) override;

  loop_directive on_lanes ();
  coordinates unskewed (const std::vector<tree> &inside, shift more);
  num offset_of (int field, const coordinates &element);
  tree cell_of (int field, const std::vector<tree> &inside, shift more);
  void fill_buffer (int field);
  void emit_point (const std::vector<tree> &inside);
  void emit_tile ();
  void emit_wave (num wave, const coordinates &tiles);

  const std::vector<wavefront> &plans;
  const wavefront *plan = NULL;
  int top = 0, depth = 0;
  coordinates counts, corner;
  std::vector<tree> buffers, running; /* The point, from the tile's corner.  */
};

}

bool
skewer::is_replaced (int nest)
{
  return std::any_of (
      plans.begin (), plans.end (),
      [&] (const wavefront &each) { return each.lattice.nests[0] == nest; });
}

loop_directive
skewer::on_lanes ()
{
  loop_directive directive = directive_for (top, CLAUSE_INDEPENDENT);
  directive.levels = LEVEL_VECTOR;
  return directive;
}

/* The counters of the point that lies INSIDE, and MORE, from the corner.  */
skewer::coordinates
skewer::unskewed (const std::vector<tree> &inside, shift more)
{
  coordinates point;
  for (int level = 0; level < depth; level++)
    {
      num own = corner[level] + num (inside[level]) + num (more.along[level]);
      for (int outer = 0; outer < level; outer++)
        own = own - point[outer] * num (plan->slopes[level][outer]);
      point.push_back (hold (own));
    }
  return point;
}

num
skewer::offset_of (int field, const coordinates &element)
{
  const struct field &walked = plan->lattice.fields[field];
  num offset = value (walked.start);
  for (int level = 0; level < depth; level++)
    offset = offset + element[level] * value (walked.strides[level]);
  return hold (offset);
}

tree
skewer::cell_of (int field, const std::vector<tree> &inside, shift more)
{
  tree type = integer_type_node, index = integer_zero_node;
  for (int level = 0; level < depth; level++)
    index = fold_build2 (
        PLUS_EXPR, type,
        fold_build2 (
            MULT_EXPR, type, index,
            build_int_cst (type, plan->buffers[field].sizes.along[level])),
        fold_build2 (PLUS_EXPR, type, inside[level],
                     build_int_cst (type, more.along[level])));
  return build4 (ARRAY_REF, TREE_TYPE (TREE_TYPE (buffers[field])),
                 buffers[field], emit_value (index), NULL_TREE, NULL_TREE);
}

/* A cell with no element gets another's value, which nothing uses.  */
void
skewer::fill_buffer (int field)
{
  const tile_buffer &buffer = plan->buffers[field];
  const region_access &first
      = model.accesses[plan->lattice.fields[field].access];
  tree type = TYPE_MAIN_VARIANT (TREE_TYPE (first.ref));
  buffers[field] = new_variable (build_array_type_nelts (type, buffer.cells));
  if (get_object_alignment (first.ref) < TYPE_ALIGN (type))
    type = build_aligned_type (type, get_object_alignment (first.ref));
  emit_nest (on_lanes (), { buffer.sizes.along, buffer.sizes.along + depth },
             [&] (const std::vector<tree> &inside) {
               num offset = maximum (
                   minimum (offset_of (field, unskewed (inside, buffer.low)),
                            value (buffer.last)),
                   value (buffer.first));
               tree loaded = emit_value (memory_at (
                   type, offset_by (base_address (first.base), offset)));
               emit_assign (cell_of (field, inside, {}), loaded);
             });
}

void
skewer::copy_statement (gimple *stmt)
{
  int index = running.empty () ? -1 : place_in (plan->lattice, stmt);
  int field = index < 0 ? -1 : plan->lattice.accesses[index].field;
  if (field < 0 || !buffers[field])
    return rewriter::copy_statement (stmt);
  const lattice_access &placed = plan->lattice.accesses[index];
  const tile_buffer &buffer = plan->buffers[field];
  shift skewed = wavefront_skew (plan, placed.shift);
  tree cell = cell_of (field, running, shift_difference (skewed, buffer.low));
  if (model.accesses[placed.access].writes ())
    {
      assign_bits (cell, copy_of (gimple_assign_rhs1 (stmt)));
      return rewriter::copy_statement (stmt);
    }
  num is_held = 1;
  if (!model.access_notes[placed.access].is_always)
    {
      num offset = offset_of (field, unskewed (running, skewed));
      is_held = equal (less (offset, value (buffer.first))
                           | less (value (buffer.last), offset),
                       0);
    }
  emit_if (
      is_held,
      [&] {
        assign_bits (copy_of (gimple_assign_lhs (stmt)), emit_value (cell));
      },
      [&] { rewriter::copy_statement (stmt); });
}

void
skewer::emit_point (const std::vector<tree> &inside)
{
  coordinates point = unskewed (inside, {});
  std::vector<tree> counters;
  num exists = 1;
  for (int level = 0; level < depth; level++)
    {
      counters.push_back (clamped (top + level, point[level]));
      exists = exists & equal (counters.back (), point[level]);
    }
  running = inside;
  emit_if (exists, [&] { emit_iteration (top, counters); });
  running.clear ();
}

void
skewer::emit_tile ()
{
  buffers.assign (plan->lattice.field_count, NULL_TREE);
  for (int field = 0; field < plan->lattice.field_count; field++)
    if (plan->buffers[field].cells)
      fill_buffer (field);
  const int *sides = plan->tile.along;
  emit_loop (directive_for (top, CLAUSE_SEQ), sides[depth - 1],
             [&] (tree step) {
               emit_nest (on_lanes (), { sides, sides + depth - 1 },
                          [&] (std::vector<tree> inside) {
                            inside.push_back (step);
                            emit_point (inside);
                          });
             });
}

/* TILES says how many there are along each coordinate.  */
void
skewer::emit_wave (num wave, const coordinates &tiles)
{
  /* Along the first, only those from FIRST to END can hold a point.  */
  const int *sides = plan->tile.along, last = depth - 1;
  int pace = sides[last] + plan->slopes[last][0] * sides[0];
  num behind = counts[last] + num (pace);
  for (int level = 1; level < last; level++)
    behind = behind + counts[level] * num (plan->slopes[last][level])
             + tiles[level] * num (sides[last]);
  num reach = hold (wave * num (sides[last]));
  num first = hold (maximum (reach - behind, 0) / num (pace));
  coordinates lengths (tiles.begin (), tiles.end () - 1);
  lengths[0] = hold (
      minimum (tiles[0], (reach + num (sides[last])) / num (pace) + num (1))
      - first);

  loop_directive directive = directive_for (top, CLAUSE_INDEPENDENT);
  directive.levels = LEVEL_GANG;
  directive.block_lanes = plan->lanes;
  emit_nest (directive, lengths, [&] (const std::vector<tree> &numbers) {
    corner.clear ();
    num rest = wave, may_hold = 1;
    coordinates lows, highs;
    for (int level = 0; level < depth; level++)
      {
        num number
            = level == last ? rest : num (numbers[level]) + (level ? 0 : first);
        rest = rest - number;
        corner.push_back (hold (number * num (sides[level])));
        num low = corner[level], high = low + num (sides[level] - 1);
        for (int outer = 0; outer < level; outer++)
          {
            low = low - highs[outer] * num (plan->slopes[level][outer]);
            high = high - lows[outer] * num (plan->slopes[level][outer]);
          }
        lows.push_back (hold (maximum (low, 0)));
        highs.push_back (hold (minimum (high, counts[level] - num (1))));
        may_hold = may_hold & less (lows[level], highs[level] + num (1));
      }
    emit_if (may_hold, [&] { emit_tile (); });
  });
}

void
skewer::replace (int nest)
{
  plan = plans.data ();
  while (plan->lattice.nests[0] != nest)
    plan++;
  top = nest, depth = plan->lattice.depth;
  counts.clear ();
  coordinates tiles;
  num waves = 1;
  for (int level = 0; level < depth; level++)
    {
      counts.push_back (
          hold (value (model.abstract->loops[top + level].count)));
      num extent = counts[level];
      for (int outer = 0; outer < level; outer++)
        extent = extent
                 + (counts[outer] - num (1)) * num (plan->slopes[level][outer]);
      tiles.push_back (hold (divide_up (extent, plan->tile.along[level])));
      waves = waves + tiles[level] - num (1);
    }
  emit_loop (directive_for (top, CLAUSE_SEQ), waves,
             [&] (tree wave) { emit_wave (wave, tiles); });
}

region
skewed_region (region_model &model, const std::vector<wavefront> &plans)
{
  return skewer (model, plans).build ();
}

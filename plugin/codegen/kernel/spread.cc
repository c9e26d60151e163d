/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give each thread its iterations of a band.

   Threads stride over the index space, so any grid is right.  The launcher
   turns the divisions that unflatten an index into multiplications.  */

#include "codegen/kernel/band-space.h"

#include "ir/operators.h"

/* M and S such that, for 0 <= N < 2^(BITS - 1), N / DIVISOR is the upper half
   of M * 2N, shifted right by S.  */
static std::vector<tree>
reciprocal (num divisor, int bits)
{
  tree wide = build_nonstandard_integer_type (2 * bits, 1);
  num shift = hold (minimum (ceiling_log2 (divisor), bits));
  tree power = build2 (LSHIFT_EXPR, wide, build_one_cst (wide),
                       shift + num (bits - 1));
  tree quotient = build2 (TRUNC_DIV_EXPR, wide, power,
                          fold_convert (wide, maximum (divisor, 1)));
  return { hold (build2 (PLUS_EXPR, wide, quotient, build_one_cst (wide))),
           shift };
}

/* Split INDEX among the loops, in the unsigned TYPE; in a tiled kernel, it
   counts tiles.  */
void
kernel::split_index (const band_space &space, num whole, tree type)
{
  auto apply = [&] (tree_code code, tree left, tree right) {
    return emit_value (build2 (code, type, fold_convert (type, left),
                               fold_convert (type, right)));
  };
  tree index = emit_value (fold_convert (type, whole));
  for (size_t place = 0; place + 1 < space.loops.size (); place++)
    {
      int loop = space.loops[place], bits = TYPE_PRECISION (type);
      num size = plan.style == STYLE_TILED
                     ? num (argument (host.tile_count (job, loop)))
                     : space.sizes[place];
      tree rest;
      if (space.head == plan.top && team.has_lanes ()
          && !CONSTANT_CLASS_P (size.node))
        {
          std::vector<tree> magic = from_host (
              "reciprocal" + std::to_string (loop) + " "
                  + std::to_string (bits),
              [&] {
                return reciprocal (maximum (host.tile_count (job, loop), 1),
                                   bits);
              });
          rest = apply (RSHIFT_EXPR,
                        team.multiply_high (fold_convert (type, magic[0]),
                                            apply (PLUS_EXPR, index, index)),
                        magic[1]);
        }
      else
        rest = apply (TRUNC_DIV_EXPR, index, maximum (size, 1));
      emit_assign (positions[loop].iteration,
                   apply (MINUS_EXPR, index, apply (MULT_EXPR, rest, size)));
      index = rest;
    }
  emit_assign (positions[space.loops.back ()].iteration, index);
}

/* Whether LOOP has an index that shows its iterations to be numbered in 32
   bits.  */
static bool
is_narrow (const region_loop &loop)
{
  for (const induction &each : loop.inductions)
    {
      tree type = TREE_TYPE (gimple_phi_result (each.phi));
      if (INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) == 32
          && TYPE_OVERFLOW_UNDEFINED (type)
          && TREE_CODE (each.step) == INTEGER_CST && !integer_zerop (each.step))
        return true;
    }
  return false;
}

/* LOOP's ITERATION, with its width shown where that is known.  */
num
kernel::narrowed (int loop, num iteration)
{
  return team.has_lanes () && is_narrow (model.loops[loop])
             ? iteration & num ((HOST_WIDE_INT)UINT32_MAX)
             : iteration;
}

/* A GPU takes several instructions for each operation on 64 bits.  */
void
kernel::set_position (const band_space &space, num index)
{
  num fits = !team.has_lanes ()          ? num (0)
             : plan.style == STYLE_TILED ? num (1)
             : space.loops.size () > 1
                 ? less (space.total (), (HOST_WIDE_INT)1 << 31)
                 : num (0);
  emit_if (
      fits, [&] { split_index (space, index, unsigned_type_node); },
      [&] { split_index (space, index, uint64_type_node); });
  for (int loop : space.loops)
    emit_assign (positions[loop].iteration,
                 narrowed (loop, positions[loop].iteration));
}

void
kernel::run_position (const band_space &space)
{
  /* A stamp counts iterations in the program's own order.  */
  std::map<int, num> in_order;
  for (size_t place = 0; place < space.loops.size (); place++)
    in_order.insert ({ space.loops[place], space.sizes[place] });
  num stamp = 0;
  for (auto &each : in_order)
    stamp = stamp * each.second + num (positions[each.first].iteration);
  for (size_t index = space.first_tracker; index < trackers.size (); index++)
    emit_assign (trackers[index].now, stamp + num (1));

  /* The last iteration leaves its scratch arrays behind.  */
  for (private_copy &scratch : private_copies)
    if (!scratch.op && space.head == plan.top)
      emit_if (equal (stamp + num (1), space.total ()), [&] {
        emit_assign (scratch.copy, scratch.start);
        if (scratch.interleave > 1)
          emit_assign (scratch.spacing, num (1));
      });
  run_chain (space.head);
}

void
kernel::spread_flat (band_space &space)
{
  unsigned levels = plan.loops[space.head].band.levels;
  num first = emit_copy (team.rank (levels)),
      stride = hold (team.count (levels));
  /* Where rows are split, block B has piece B / ROWS of row B % ROWS.  */
  if (plan.split_loop && space.head == plan.top)
    {
      row_count = hold (space.total ());
      emit_assign (first, first % num (row_count));
    }
  else if (space.head == plan.split_loop)
    {
      emit_assign (first, first + team.block () / num (row_count) * stride);
      stride = hold (stride * (team.grid_size () / num (row_count)));
    }

  const loop_plan &planned = plan.loops[space.loops[0]];
  bool is_jammed
      = planned.jam > 1 && trackers.empty () && private_copies.empty ();
  if (is_jammed)
    with_copies (space, [&] {
      if (!planned.skips_whole_rounds)
        run_whole_rounds (space, first, stride);
      if (planned.may_repeat)
        run_ragged_rounds (space, first, stride);
    });
  if (!is_jammed || !planned.may_repeat)
    emit_counted_loop (first, space.total (), stride, [&] (num index) {
      team.keep_rolled ();
      if (plan.exchanges)
        is_warp_whole
            = hold (less (index | num (WARP_SIZE - 1), space.total ()));
      set_position (space, index);
      run_position (space);
    });
}

static tree
variable_chunk (const region_model &model, int loop)
{
  tree size = NULL_TREE;
  for (basic_block block : model.loops[loop].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      if (marker_of (stmt) == MARKER_LOOP && model.home (block) == loop)
        size = gimple_call_arg (stmt, 2);
    });
  return size;
}

/* Deal CHUNK iterations to each gang in turn; if that is 0, one piece each.  */
void
kernel::spread_gangs (const band_space &space, unsigned chunk)
{
  num total = hold (space.total ()), gangs = team.count (LEVEL_GANG);
  num size = chunk == VARIABLE_CHUNK ? hold (maximum (
                 before (space.head, variable_chunk (model, space.head)), 1))
             : chunk                 ? num ((HOST_WIDE_INT)chunk)
                     : num (hold (maximum (divide_up (total, gangs), 1)));
  emit_counted_loop (team.rank (LEVEL_GANG) * size, total, gangs * size,
                     [&] (num first) {
                       emit_counted_loop (first, minimum (first + size, total),
                                          1, [&] (num index) {
                                            set_position (space, index);
                                            run_position (space);
                                          });
                     });
}

/* On the CPU each gang takes one piece, and runs it a row at a time.  */
void
kernel::spread_chunks (const band_space &space)
{
  unsigned levels = plan.loops[space.head].band.levels;
  num total = hold (space.total ()), gang = team.rank (levels),
      gangs = team.count (levels);
  num share = hold (total / gangs), extra = hold (total % gangs);
  num index = emit_copy (gang * share + minimum (gang, extra));
  num end = hold (index + share + less (gang, extra));
  bool has_scratch = false;
  for (const private_copy &each : private_copies)
    has_scratch |= !each.op;

  position &inner = positions[space.loops[0]];
  inner.run = new_variable (long_integer_type_node);
  emit_while ([&] { return less (index, end); },
              [&] {
                set_position (space, index);
                emit_assign (
                    inner.run,
                    has_scratch
                        ? num (1)
                        : minimum (end - index,
                                   space.sizes[0] - num (inner.iteration)));
                run_position (space);
                emit_assign (index, index + num (inner.run));
              });
}

/* Return HEAD's own count, and the band's.  */
std::pair<num, num>
kernel::spread (int head, const std::vector<partial> &parts)
{
  const band &shape = plan.loops[head].band;
  size_t tracked = 0;
  for (const partial &part : parts)
    tracked += part.stamp != NULL_TREE;
  band_space space = { head,
                       { shape.loops, shape.loops + shape.size },
                       {},
                       parts,
                       trackers.size () - tracked,
                       {},
                       {},
                       NULL_TREE };
  /* The program may rely on which gang gets which iteration.  */
  bool is_dealt = plan.style == STYLE_GANGS && shape.levels == LEVEL_GANG;
  unsigned chunk = is_dealt ? model.loops[head].directive->chunk : 0;
  /* A thread keeps the value that it sets last, so it has to go in order.  */
  bool is_ordered = !team.has_lanes () || is_dealt;
  for (const carried &result : model.loops[head].results)
    is_ordered |= !result.op && result.web.size () > 1;
  if (is_ordered)
    std::sort (space.loops.rbegin (), space.loops.rend ());

  auto count_of = [&] (int loop) {
    if (head != plan.top)
      return hold (maximum (before (head, model.loops[loop].count), 0));
    return num (argument (host.band_count (job, loop)));
  };
  for (int loop : space.loops)
    {
      positions[loop] = {};
      positions[loop].count = count_of (loop);
      positions[loop].iteration = new_variable (long_integer_type_node);
      /* An outer loop assigns its last values even if an inner one is empty. */
      num size = positions[loop].count;
      space.sizes.push_back (loop != head && tracked ? hold (maximum (size, 1))
                                                     : size);
    }
  if (head == plan.top && !tracked)
    space.known_total = argument (host.band_iterations (job));

  if (is_dealt && (chunk || team.has_lanes ()))
    spread_gangs (space, chunk);
  else if (!team.has_lanes ())
    spread_chunks (space);
  else if (plan.loops[head].keeps_order)
    spread_in_order (space);
  else if (plan.style == STYLE_TILED)
    spread_tiles (space);
  else if (head == plan.top && plan.loops[space.loops.back ()].jam > 1)
    spread_stacks (space);
  else
    spread_flat (space);
  std::pair<num, num> extent
      = { plan.loops[head].in_band ? num (positions[head].count)
                                   : count_of (head),
          space.total () };
  for (int loop : space.loops)
    positions.erase (loop);
  return extent;
}

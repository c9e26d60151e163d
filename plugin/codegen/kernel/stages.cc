/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A loop whose operands pass through shared memory, a chunk at a time.

   While the block works on one chunk, each thread fetches its share of the
   next.  There are two buffers, so one barrier to a chunk is enough.  */

#include "codegen/kernel/kernel.h"

/* Where the value for the block's iteration INDEX lies in FROM, in bytes.
   Those that one thread reads lie together, so that it takes several at once.
   This only moves bits, so it can be applied to the parts of a sum.  */
num
kernel::slot_of (const stage &from, num index)
{
  const loop_plan &side = plan.loops[plan.accesses[from.access].partner];
  int bytes = (int)int_size_in_bytes (from.type);
  if (side.jam_stride == 1)
    return index * num (bytes);
  int together = MIN (side.jam, machine.vector_bytes / bytes);
  num thread = index & num (side.threads - 1);
  num step = index >> num (exact_log2 (side.threads));
  return (((step >> num (exact_log2 (together))) * num (side.threads) + thread)
              * num (together)
          + (step & num (together - 1)))
         * num (bytes);
}

kernel::stage
kernel::begin_stage (int access)
{
  int loop = plan.accesses[access].loop, along = plan.accesses[access].partner;
  const loop_plan &side = plan.loops[along];
  const int *sides = plan.loops[plan.top].band.loops;
  int threads = plan.loops[sides[0]].threads * plan.loops[sides[1]].threads;
  int chunk = plan.loops[loop].chunk, width = side.threads * side.jam;
  stage made = {};
  made.access = access;
  made.type = plain_type (TREE_TYPE (model.accesses[access].ref));
  int bytes = (int)int_size_in_bytes (made.type);
  made.pitch = width * bytes + machine.vector_bytes;
  made.buffers = shared (LEVELS_BLOCK, 2 * chunk * made.pitch);
  made.reading = new_variable (ptr_type_node);
  made.round_start = new_variable (unsigned_type_node);

  /* Neighbouring threads fetch neighbouring elements.  */
  num inwards = stride_of (access, loop), across = stride_of (access, along);
  auto size = [] (num stride) { return maximum (stride, num (0) - stride); };
  num runs_inwards = size (inwards).is (bytes) ? num (1)
                     : size (across).is (bytes)
                         ? num (0)
                         : hold (less (size (inwards), size (across)));
  auto iteration_of = [&] (num number) {
    return hold (choose (runs_inwards, number & num (chunk - 1),
                         number >> num (exact_log2 (width))));
  };
  auto index_of = [&] (num number) {
    return hold (choose (runs_inwards, number >> num (exact_log2 (chunk)),
                         number & num (width - 1)));
  };
  num iteration = iteration_of (team.rank (LEVELS_BLOCK));
  num index = index_of (team.rank (LEVELS_BLOCK));
  made.source = emit_copy (affine_address (
      access, { { loop, iteration },
                { along, num (positions[along].block_start) + index } }));
  made.target = emit_copy (offset_by (
      made.buffers, iteration * num (made.pitch) + slot_of (made, index)));
  for (int number = 0; number < width * chunk; number += threads)
    {
      num further = iteration_of (number), aside = index_of (number);
      made.shares.push_back (
          { emit_copy (build_zero_cst (made.type)), hold (iteration + further),
            hold (further * inwards + aside * across),
            hold (further * num (made.pitch) + slot_of (made, aside)) });
    }
  return made;
}

/* Copy STMT if ACCESS is a load from a stage.  */
bool
kernel::copy_staged (gimple *stmt, int access)
{
  for (const stage &each : stages)
    if (each.access == access)
      {
        int along = plan.accesses[access].partner;
        tree name = gimple_assign_lhs (stmt);
        for_each_copy (mask_of (name), [&] {
          num slot = slot_of (each, positions[along].distance (copy));
          emit_assign (variable (name),
                       memory_at (each.type, offset_by (each.reading, slot)));
        });
        return true;
      }
  return false;
}

/* Begin a ROUND of iterations, in which this thread reads FROM at BYTES past
   its own place, COUNT values at a time.  */
void
kernel::start_reading (stage &from, int round, num bytes, int count)
{
  auto advanced = [&] (num distance) {
    return build2 (PLUS_EXPR, unsigned_type_node, from.round_start,
                   fold_convert (unsigned_type_node, distance));
  };
  int together = count * (int)int_size_in_bytes (from.type);
  emit_assign (
      from.reading,
      offset_by (from.buffers,
                 team.show_aligned (advanced (bytes),
                                    MIN (together, machine.vector_bytes))));
  emit_assign (from.round_start, advanced (round * from.pitch));
}

void
kernel::run_staged (flow &piece, int index)
{
  const region_loop &loop = model.loops[index];
  int chunk = plan.loops[index].chunk;
  num done = counter (index), count = hold (before (index, loop.count));
  loop_start start = start_of (index);
  copy_phis (entry_edge (loop));
  emit_assign (done, num (0));
  for (int access = 0; access < plan.access_count; access++)
    if (plan.accesses[access].kind == ACCESS_STAGED)
      stages.push_back (begin_stage (access));

  /* Fetch the first LEFT iterations of the next chunk.  */
  auto fetch = [&] (num left) {
    for (stage &each : stages)
      {
        for (stage::share &share : each.shares)
          emit_if (less (share.iteration, left), [&] {
            tree address = offset_by (each.source, share.from);
            emit_assign (share.value, memory_at (each.type, address));
          });
        emit_assign (each.source,
                     offset_by (each.source,
                                stride_of (each.access, index) * num (chunk)));
      }
  };
  num buffer = emit_copy (num (0));
  auto publish = [&] {
    for (stage &each : stages)
      {
        int along = plan.accesses[each.access].partner;
        num start = hold (buffer * num (chunk * each.pitch));
        for (stage::share &share : each.shares)
          emit_assign (
              memory_at (each.type,
                         offset_by (offset_by (each.target, start), share.to)),
              share.value);
        const loop_plan &side = plan.loops[along];
        num own = team.thread (along != plan.loops[plan.top].band.loops[0])
                  * num (side.jam_stride == 1 ? side.jam : 1);
        emit_assign (each.round_start, start + slot_of (each, own));
      }
    emit_assign (buffer, buffer ^ num (1));
    team.sync (LEVELS_BLOCK);
  };

  auto run_rounds = [&] (num end, int round) {
    emit_while ([&] { return less (done + num (round - 1), end); },
                [&] {
                  team.keep_rolled ();
                  for (stage &each : stages)
                    start_reading (
                        each, round, 0,
                        plan.loops[plan.accesses[each.access].partner].jam);
                  for (int step = 0; step < round; step++)
                    {
                      copy_iteration (index);
                      for (stage &each : stages)
                        emit_assign (each.reading,
                                     offset_by (each.reading, each.pitch));
                      emit_assign (done, done + num (1));
                    }
                });
  };

  fetch (count);
  emit_while ([&] { return less (done, count); },
              [&] {
                team.keep_rolled ();
                publish ();
                fetch (hold (count - done - num (chunk)));
                num end = hold (minimum (count, done + num (chunk)));
                emit_if (
                    reserved.empty () ? has_tensor_cores () : num (0),
                    [&] {
                      run_tensor_rounds (end);
                      set_inductions (index, start, [&] { return done; });
                    },
                    [&] { run_rounds (end, plan.loops[index].unroll); });
                run_rounds (end, 1);
              });
  stages.clear ();
  /* An outer loop may fill the first buffer again.  */
  team.sync (LEVELS_BLOCK);
  exit_loop (index);
  leave_loop (piece, index);
}

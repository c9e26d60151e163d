/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy a cached array to shared memory.  Its accesses then go that much
   further, or no further if it does not fit.  */

#include "codegen/kernel/cached.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/storage.h"

struct cached
{
  struct memo shifts; /* By base.  */
};

tree
cache_shift (struct kernel *kernel, int base)
{
  return kernel->cached ? MEMO (kernel->cached->shifts, base, 0) : NULL;
}

/* The type in which BASE is copied.  */
static tree
copy_unit (const struct source *source, int base)
{
  FOR_EACH_AT (access, source->accesses)
    if (access->base == base && access->ref
        && bytes_in (type_of (access->ref)) % 4)
      return common_type (COMMON_BYTE);
  return UNSIGNED_TYPE;
}

/* The launcher's test that CACHED fits ROOM.  A range that is only a bound may
   reach past the device's data.  */
static tree
fits_on_host (struct launch *job, const struct cached_base *cached, int room)
{
  tree *fits = host_values (job, __func__, cached->base);
  if (*fits)
    return *fits;
  ON_HOST (job);
  tree first = host_term (job, cached->low),
       end = host_term (job, cached->high);
  *fits = emit_copy (num (0));
  EMIT_IF (less (end, plus (first, room + 1)))
    {
      tree start = base_address_in (job->host->copier, cached->base);
      emit_assign (*fits, num (emit_runtime (
                              "accplug_root_holds", WORD_TYPE,
                              VALUES (job->host->frame, start, first, end))));
    }
  return *fits;
}

void
cache_fill (struct kernel *kernel, const struct cached_base *cached)
{
  tree shift = emit_copy (num (0));
  MEMO (STATE (kernel, cached)->shifts, cached->base, 0) = shift;
  tree unit = copy_unit (kernel->source, cached->base);
  int step = (int)bytes_in (unit), room = cached->room;
  tree low = invariant (kernel, cached->low);
  tree bytes = minus (invariant (kernel, cached->high), low);
  if (is_constant (low) && is_known (bytes)
      && (uint64_t)constant_value (bytes) < (uint64_t)room)
    room = (int)constant_value (bytes);
  tree fits = argument (kernel, fits_on_host (kernel->job, cached, room));
  tree from = emit_value (offset_by (base_address (kernel, cached->base), low));
  tree to = emit_value (offset_by (
      shared_slot (kernel, LEVELS_BLOCK, room + machine.vector_bytes),
      bit_and (from, machine.vector_bytes - 1)));
  EMIT_IF (bit_and (fits, equal (bit_and (bit_or (from, bytes), step - 1), 0)))
    {
      EMIT_FOR (at, times (team_rank (kernel->team, LEVELS_BLOCK), step), bytes,
                times (team_count (kernel->team, LEVELS_BLOCK), step))
        emit_assign (memory_at (unit, offset_by (to, at)),
                     emit_value (memory_at (unit, offset_by (from, at))));
      emit_assign (shift, minus (to, from));
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Strided sections cross the bus packed, in one transfer, and each side spreads
   or gathers them itself.  */

#include "data/section.h"
#include "support/checked.h"
#include "support/host-memory.h"
#include "data/host-cache.h"
#include "device/pool.h"
#include "data/transfer.h"

#include <stdlib.h>
#include <string.h>

enum
{
  MAX_RANK = 16,
  /* Runs this long, or this few, are faster one by one.  */
  LONG_RUN = 1 << 20,
  FEW_RUNS = 2
};

/* Equal runs of contiguous bytes.  */
struct layout
{
  size_t run_bytes, runs;
  unsigned rank;
  size_t count[MAX_RANK], stride[MAX_RANK];
};

static struct layout
merge_dimensions (uint64_t rank, const int64_t *extents)
{
  struct layout layout = { .run_bytes = extents[0], .runs = 1 };
  for (uint64_t index = 0; index < rank && layout.rank < MAX_RANK; index++)
    {
      int64_t count = extents[1 + 2 * index];
      size_t stride = extents[2 + 2 * index];
      unsigned last = layout.rank - 1;
      if (count <= 0)
        return (struct layout){ 0 };
      if (count == 1 || stride == 0)
        continue;
      if (!layout.rank && stride == layout.run_bytes)
        {
          layout.run_bytes *= count;
          continue;
        }
      layout.runs *= count;
      if (layout.rank && stride == layout.count[last] * layout.stride[last])
        layout.count[last] *= count;
      else
        {
          layout.count[layout.rank] = count;
          layout.stride[layout.rank++] = stride;
        }
    }
  return layout;
}

static size_t
run_offset (const struct layout *layout, size_t run)
{
  size_t offset = 0;
  for (unsigned index = 0; index < layout->rank; index++)
    {
      offset += run % layout->count[index] * layout->stride[index];
      run /= layout->count[index];
    }
  return offset;
}

static void
move_on_host (const struct layout *layout, char *spread, char *packed,
              bool pack)
{
  for (size_t run = 0; run < layout->runs; run += layout->count[0])
    {
      char *place = spread + run_offset (layout, run);
      for (size_t row = 0; row < layout->count[0]; row++)
        {
          memcpy (pack ? packed : place, pack ? place : packed,
                  layout->run_bytes);
          place += layout->stride[0];
          packed += layout->run_bytes;
        }
    }
}

static void
move_on_device (struct action *action, const struct layout *layout,
                char *spread, char *packed, bool pack)
{
  struct rows rows = { layout->run_bytes, layout->count[0],
                       pack ? layout->run_bytes : layout->stride[0],
                       pack ? layout->stride[0] : layout->run_bytes };
  for (size_t run = 0; run < layout->runs; run += rows.count)
    {
      char *place = spread + run_offset (layout, run);
      char *piece = packed + run * layout->run_bytes;
      transfer_copy (action, pack ? piece : place, pack ? place : piece, rows);
    }
}

void
section_move (struct action *action, char *spread, char *packed, uint64_t rank,
              const int64_t *extents, bool pack)
{
  struct layout layout = merge_dimensions (rank, extents);
  if (layout.rank && (ptrdiff_t)layout.stride[0] > 0)
    {
      move_on_device (action, &layout, spread, packed, pack);
      return;
    }
  /* A device takes no negative pitch.  */
  struct layout one = { layout.run_bytes, 1, 1, { 1 }, { layout.run_bytes } };
  for (size_t run = 0; run < layout.runs; run++)
    move_on_device (action, &one, spread + (ptrdiff_t)run_offset (&layout, run),
                    packed + run * layout.run_bytes, pack);
}

static void
unpack (struct range host, const char *arrived, void *layout)
{
  move_on_host (layout, host.start, (char *)arrived, false);
  free (layout);
}

static void
transfer_packed (struct action *action, const char *name,
                 struct mapping *mapping, struct range span,
                 const struct layout *layout, bool to_device)
{
  size_t bytes = layout->runs * layout->run_bytes;
  char *spread = mapping_address (action, mapping, span.start);
  struct block *block = pool_allocate (action, bytes, name);
  if (to_device)
    {
      char *packed = checked_malloc (bytes);
      transfer_settle (span);
      move_on_host (layout, span.start, packed, true);
      transfer_upload (action, name, block->memory.start, packed, bytes);
      free (packed);
      move_on_device (action, layout, spread, block->memory.start, false);
      host_cache_forget (action, mapping, span);
      action->must_wait |= mapping->escaped;
    }
  else
    {
      struct layout *kept = checked_malloc (sizeof *kept);
      *kept = *layout;
      move_on_device (action, layout, spread, block->memory.start, true);
      transfer_download_through (action, name, span, block->memory.start, bytes,
                                 unpack, kept);
    }
  pool_free (action, block, action->queue);
}

void
section_transfer (struct action *action, const char *name,
                  struct mapping *mapping, struct range span, uint64_t rank,
                  const int64_t *extents, bool to_device)
{
  struct layout layout
      = rank ? merge_dimensions (rank, extents)
             : (struct layout){ .run_bytes = span.bytes, .runs = 1 };
  if (!layout.run_bytes || (!to_device && host_is_constant (span)))
    return;
  if (layout.runs > FEW_RUNS && layout.run_bytes < LONG_RUN
      && layout.stride[0] >= layout.run_bytes && !mapping->last_copied
      && !range_map_any (&mapping->attachments, span))
    {
      transfer_packed (action, name, mapping, span, &layout, to_device);
      return;
    }
  for (size_t run = 0; run < layout.runs; run++)
    (to_device ? mapping_upload : mapping_download) (
        action, name, mapping,
        range_of (span.start + run_offset (&layout, run), layout.run_bytes));
}

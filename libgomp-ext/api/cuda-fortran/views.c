/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Assign sections: pack the source where it lies, convert it on the host if
   need be, move it in one transfer, and unpack it where the target lies.  */

#include "api/cuda-fortran/views.h"
#include "api/cuda-fortran/cudafor.h"
#include "backends/cuda/cuda.h"
#include "data/host-cache.h"
#include "data/transfer.h"
#include "device/pool.h"
#include "support/checked.h"

#include <stdlib.h>
#include <string.h>

static const char trace_name[] = "device variable";

struct view
view_of (const struct descriptor *array)
{
  struct view view = { .first = array->data,
                       .element = element_type_of (array),
                       .rank = array->rank };
  ptrdiff_t unit = array->span ? array->span : (ptrdiff_t)array->element_bytes;
  for (int index = 0; index < array->rank; index++)
    {
      ptrdiff_t count
          = array->dimensions[index].upper - array->dimensions[index].lower + 1;
      view.dimensions[index].count = count > 0 ? count : 0;
      view.dimensions[index].stride = array->dimensions[index].stride * unit;
    }
  return view;
}

struct view
view_packed (void *first, struct element_type element, size_t count)
{
  return (struct view){
    first, element, 1, { { count, (ptrdiff_t)element.bytes } }
  };
}

size_t
view_count (const struct view *view)
{
  size_t count = 1;
  for (int index = 0; index < view->rank; index++)
    count *= view->dimensions[index].count;
  return count;
}

/* The same bytes in the longest runs, which are its elements.  One with no gaps
   gets rank 0.  */
static struct view
in_runs (const struct view *view)
{
  struct view runs = { .first = view->first, .element = view->element };
  for (int index = 0; index < view->rank; index++)
    {
      size_t count = view->dimensions[index].count;
      ptrdiff_t stride = view->dimensions[index].stride;
      if (!runs.rank && stride == (ptrdiff_t)runs.element.bytes)
        runs.element.bytes *= count;
      else if (count > 1)
        runs.dimensions[runs.rank++] = view->dimensions[index];
    }
  return runs;
}

static struct range
span_of (const struct view *view)
{
  char *low = view->first, *high = low + view->element.bytes;
  for (int index = 0; index < view->rank; index++)
    {
      ptrdiff_t distance = ((ptrdiff_t)view->dimensions[index].count - 1)
                           * view->dimensions[index].stride;
      *(distance < 0 ? &low : &high) += distance;
    }
  return range_between (low, high);
}

/* One assignment, and the memory that it has needed.  */
struct move
{
  struct action *action;
  struct block *blocks;
  char *buffers[4];
  unsigned buffer_count;
};

/* Elements with no gaps.  */
struct packet
{
  char *data;
  bool on_device;
};

static struct packet
new_packet (struct move *move, size_t bytes, bool on_device)
{
  if (!on_device)
    return (struct packet){ move->buffers[move->buffer_count++]
                            = checked_malloc (bytes),
                            false };
  struct block *block = pool_allocate (move->action, bytes, trace_name);
  block->next = move->blocks;
  move->blocks = block;
  return (struct packet){ block->memory.start, true };
}

/* Copy between the RANK fastest dimensions of RUNS, from FIRST on, and PACKET,
   which this advances.  */
static void
copy_runs (struct action *action, const struct view *runs, int rank,
           char *first, struct packet *packet, bool packs)
{
  size_t bytes = runs->element.bytes;
  size_t count = rank ? runs->dimensions[rank - 1].count : 1;
  ptrdiff_t stride = rank ? runs->dimensions[rank - 1].stride : 0;
  if (rank > 1 || (rank == 1 && (!packet->on_device || stride < 0)))
    {
      for (size_t index = 0; index < count; index++)
        copy_runs (action, runs, rank - 1, first + (ptrdiff_t)index * stride,
                   packet, packs);
      return;
    }
  char *to = packs ? packet->data : first, *from = packs ? first : packet->data;
  if (packet->on_device)
    transfer_copy (action, to, from,
                   (struct rows){ bytes, count, packs ? bytes : (size_t)stride,
                                  packs ? (size_t)stride : bytes });
  else
    memcpy (to, from, bytes);
  packet->data += bytes * count;
}

static void
copy_view (struct action *action, const struct view *view, struct packet packet,
           bool packs)
{
  struct view runs = in_runs (view);
  copy_runs (action, &runs, runs.rank, runs.first, &packet, packs);
}

/* Bring BYTES of FROM to the other side: to PLACE, or if that is null anywhere.
 */
static struct packet
cross (struct move *move, struct packet from, size_t bytes, char *place)
{
  struct action *action = move->action;
  struct packet to = place ? (struct packet){ place, !from.on_device }
                           : new_packet (move, bytes, !from.on_device);
  if (to.on_device)
    transfer_upload (action, trace_name, to.data, from.data, bytes);
  else if (is_gpu (action->device)
           && cuda_memory_type (action->device, to.data))
    transfer_download (action, trace_name, to.data, from.data, bytes);
  else
    transfer_read (action, trace_name, to.data, from.data, bytes);
  return to;
}

static bool
is_same_type (struct element_type one, struct element_type other)
{
  return one.bytes == other.bytes
         && (one.type == other.type || one.type > TYPE_COMPLEX
             || other.type > TYPE_COMPLEX);
}

/* COUNT elements of PACKET, which are of type FROM, as type TO on the host.  */
static struct packet
convert (struct move *move, struct packet packet, size_t count,
         struct element_type from, struct element_type to)
{
  if (packet.on_device)
    packet = cross (move, packet, count * from.bytes, NULL);
  if (is_same_type (from, to))
    return packet;
  struct packet converted = new_packet (move, count * to.bytes, false);
  for (size_t index = 0; index < count; index++)
    if (!convert_element (converted.data + index * to.bytes, to,
                          packet.data + index * from.bytes, from))
      fatal_error (acc_error_invalid_argument, this_call.site,
                   "this assignment to or from the device cannot convert its "
                   "type\n  convert it in an assignment on the host");
  return converted;
}

/* COUNT copies of the host's ELEMENT, which has BYTES: at PLACE, or if that is
   null anywhere on that side.  */
static struct packet
repeat (struct move *move, const char *element, size_t bytes, size_t count,
        char *place, bool on_device)
{
  size_t all = bytes * count;
  struct packet packet = place ? (struct packet){ place, on_device }
                               : new_packet (move, all, on_device);
  if (on_device && memcmp (element, element + 1, bytes - 1) == 0)
    {
      transfer_fill (move->action, packet.data, (unsigned char)*element, all);
      return packet;
    }
  if (on_device)
    transfer_upload (move->action, trace_name, packet.data, element, bytes);
  else
    memmove (packet.data, element, bytes);
  for (size_t done = bytes; done < all; done *= 2)
    {
      struct view rest
          = { .first = packet.data + done,
              .element.bytes = done < all - done ? done : all - done };
      copy_view (move->action, &rest, packet, false);
    }
  return packet;
}

static bool
is_on_device (const struct action *action, const struct view *view)
{
  return action->queue && device_owns (action->device, view->first);
}

void
view_assign (struct action *action, struct view to, struct view from)
{
  size_t count = view_count (&to), bytes = count * to.element.bytes;
  if (!bytes)
    return;
  struct move move = { .action = action };
  bool to_device = is_on_device (action, &to);
  char *place = in_runs (&to).rank ? NULL : to.first;
  size_t from_count = view_count (&from);
  struct packet packet = { from.first, is_on_device (action, &from) };
  /* The host is about to read what queued work may still write.  */
  if (action->queue && !packet.on_device
      && (!to_device || in_runs (&from).rank))
    queue_drain (action->queue);

  if (in_runs (&from).rank || range_meets (span_of (&from), span_of (&to)))
    {
      packet = new_packet (&move, from_count * from.element.bytes,
                           packet.on_device);
      copy_view (action, &from, packet, true);
    }
  if (from_count != count || !is_same_type (from.element, to.element))
    packet = convert (&move, packet, from_count, from.element, to.element);
  if (from_count != count)
    packet = repeat (&move, packet.data, to.element.bytes, count, place,
                     to_device);
  else if (packet.on_device != to_device)
    packet = cross (&move, packet, bytes, place);
  if (packet.data != to.first)
    copy_view (action, &to, packet, false);

  if (to_device)
    host_cache_forget_reachable (action);
  for (struct block *block; (block = move.blocks);)
    {
      move.blocks = block->next;
      pool_free (action, block, action->queue);
    }
  while (move.buffer_count)
    free (move.buffers[--move.buffer_count]);
}

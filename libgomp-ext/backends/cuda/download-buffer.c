/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Asynchronous downloads to pageable memory, for which the driver would block.

   They arrive in the queue's download buffer, which is pinned.  Whoever next
   waits for the queue moves them on.  If that would be too late, as when the
   download buffer is full or another queue must see them done, the stream does
   it in a host function.  */

#include "support/checked.h"
#include "support/copy-threads.h"
#include "backends/cuda/cuda.h"

#include <stdlib.h>

enum
{
  SMALL_DOWNLOAD_BUFFER = 64 << 10,
  LARGE_DOWNLOAD_BUFFER = 16 << 20,
  PARCEL_ALIGNMENT = 64
};

struct parcel
{
  void *to;
  const void *from;
  size_t bytes;
  struct completion *done; /* Set on a download's last parcel.  */
  struct parcel *next;
};

/* The small tray and the large one, each pinned on first need.  */
struct tray
{
  char *memory;
  size_t used_bytes;
};

struct download_buffer
{
  struct tray trays[2];
  struct parcel *first, *last;
};

static void
deliver_parcels (void *first)
{
  for (struct parcel *parcel = first, *next; parcel; parcel = next)
    {
      next = parcel->next;
      if (parcel->bytes && !download_is_dropped ())
        copy_in_parallel (parcel->to, parcel->from, parcel->bytes,
                          parcel->bytes == LARGE_DOWNLOAD_BUFFER);
      if (parcel->done)
        parcel->done->run (parcel->done);
      free (parcel);
    }
}

static struct parcel *
take_parcels (struct download_buffer *download_buffer)
{
  struct parcel *first = download_buffer->first;
  download_buffer->first = NULL;
  download_buffer->trays[0].used_bytes = download_buffer->trays[1].used_bytes
      = 0;
  return first;
}

bool
cuda_download_buffer_is_empty (const struct queue *queue)
{
  const struct download_buffer *download_buffer
      = cuda_queue_of (queue)->download_buffer;
  return !download_buffer || !download_buffer->first;
}

void
cuda_download_buffer_deliver (struct queue *queue)
{
  if (!cuda_download_buffer_is_empty (queue))
    deliver_parcels (take_parcels (cuda_queue_of (queue)->download_buffer));
}

void
cuda_download_buffer_hand_over (struct queue *queue)
{
  struct cuda_queue *state = cuda_queue_of (queue);
  if (!cuda_download_buffer_is_empty (queue))
    CUDA_CHECK (queue->device, cuLaunchHostFunc, state->stream, deliver_parcels,
                take_parcels (state->download_buffer));
  state->download_buffer_changes++;
}

static struct parcel *
add_parcel (struct download_buffer *download_buffer, void *to, const void *from,
            size_t bytes)
{
  struct parcel *parcel = checked_malloc (sizeof *parcel);
  *parcel = (struct parcel){ .to = to, .from = from, .bytes = bytes };
  *(download_buffer->first ? &download_buffer->last->next
                           : &download_buffer->first)
      = parcel;
  return download_buffer->last = parcel;
}

/* The tray for a download of BYTES; null if none can be pinned.  */
static struct tray *
tray_for (struct download_buffer *download_buffer, size_t bytes,
          size_t *capacity)
{
  bool large = bytes > SMALL_DOWNLOAD_BUFFER / 4;
  struct tray *tray = &download_buffer->trays[large];
  *capacity = large ? LARGE_DOWNLOAD_BUFFER : SMALL_DOWNLOAD_BUFFER;
  if (!tray->memory
      && cuda.cuMemHostAlloc ((void **)&tray->memory, *capacity, 0)
             != CUDA_SUCCESS)
    tray->memory = NULL;
  return tray->memory ? tray : NULL;
}

void
cuda_download_buffer_download (struct queue *queue, void *host,
                               const void *device, size_t bytes,
                               struct completion *done)
{
  struct cuda_queue *state = cuda_queue_of (queue);
  if (!state->download_buffer)
    state->download_buffer = checked_calloc (1, sizeof *state->download_buffer);
  struct download_buffer *download_buffer = state->download_buffer;
  size_t capacity;
  bool pinned = cuda_memory_type (queue->device, host);
  struct tray *tray
      = pinned ? NULL : tray_for (download_buffer, bytes, &capacity);
  if (!tray)
    {
      /* Earlier parcels may be for the same bytes.  */
      if (!pinned || download_buffer->trays[0].used_bytes
          || download_buffer->trays[1].used_bytes)
        cuda_download_buffer_hand_over (queue);
      CUDA_CHECK (queue->device, cuMemcpyDtoHAsync, host, device, bytes,
                  state->stream);
      add_parcel (download_buffer, NULL, NULL, 0);
    }
  for (size_t offset = 0, part; tray && offset < bytes; offset += part)
    {
      part = bytes - offset < capacity ? bytes - offset : capacity;
      if (tray->used_bytes + part > capacity)
        cuda_download_buffer_hand_over (queue);
      char *place = tray->memory + tray->used_bytes;
      tray->used_bytes += (part + PARCEL_ALIGNMENT - 1) & -PARCEL_ALIGNMENT;
      CUDA_CHECK (queue->device, cuMemcpyDtoHAsync, place,
                  (const char *)device + offset, part, state->stream);
      add_parcel (download_buffer, (char *)host + offset, place, part);
    }
  download_buffer->last->done = done;
  state->download_buffer_changes++;
  if (state->is_exposed)
    cuda_download_buffer_hand_over (queue);
}

void
cuda_download_buffer_close (struct queue *queue)
{
  struct download_buffer *download_buffer
      = cuda_queue_of (queue)->download_buffer;
  for (int index = 0; download_buffer && index < 2; index++)
    if (download_buffer->trays[index].memory)
      CUDA_CHECK (queue->device, cuMemFreeHost,
                  download_buffer->trays[index].memory);
  free (download_buffer);
  cuda_queue_of (queue)->download_buffer = NULL;
}

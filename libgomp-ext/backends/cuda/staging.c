/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Large transfers of pageable memory, through pinned slots.

   The driver stages such memory on one core.  Here several cores fill or empty
   one slot while the GPU works on another.  Pinning is slow, so it waits until
   the program has shown that it moves much data.  */

#include "support/checked.h"
#include "support/copy-threads.h"
#include "backends/cuda/batch.h"

#include <assert.h>
#include <stdlib.h>

enum
{
  SLOT_BYTES = 8 << 20,
  FIRST_SLOTS = 3,
  /* The GPU writes slowly to what the cores still have in their caches, which
     is all of a shorter ring.  */
  LONG_RING = 6,
  WORTH_LONG_RING = 256 << 20,
  /* Uploads that wait behind kernels may each hold one.  */
  MOST_SLOTS = 8,
  SMALLEST_STAGED = 256 << 10,
  SMALLEST_PIECE = 512 << 10,
  WORTH_PINNING = 64 << 20,
  /* Data above this would only push other data out of the cache.  */
  LARGEST_CACHED = 16 << 20
};

struct slot
{
  char *memory;
  CUevent event;    /* Its latest transfer.  */
  uint64_t used_at; /* Zero once that is known to be over.  */
};

struct staging
{
  size_t bytes_seen;
  bool cannot_pin;
  uint64_t uses;
  unsigned count;
  struct slot slots[MOST_SLOTS];
};

static bool
add_slot (struct device *device, struct staging *staging)
{
  struct slot *slot = &staging->slots[staging->count];
  if (staging->count == MOST_SLOTS || staging->cannot_pin)
    return false;
  staging->cannot_pin
      = cuda.cuMemHostAlloc ((void **)&slot->memory, SLOT_BYTES, 0)
        != CUDA_SUCCESS;
  if (staging->cannot_pin)
    return false;
  CUDA_CHECK (device, cuEventCreate, &slot->event, CU_EVENT_DISABLE_TIMING);
  staging->count++;
  return true;
}

/* The staging for a transfer of BYTES; null if the driver had better do it.  */
static struct staging *
staging_for (struct device *device, size_t bytes)
{
  struct cuda_device *state = cuda_device_of (device);
  if (bytes < SMALLEST_STAGED)
    return NULL;
  if (!state->staging)
    state->staging = checked_calloc (1, sizeof *state->staging);
  struct staging *staging = state->staging;
  staging->bytes_seen += bytes;
  if (staging->bytes_seen < WORTH_PINNING)
    return NULL;
  while (staging->count < FIRST_SLOTS)
    if (!add_slot (device, staging))
      return NULL;
  return staging;
}

static void
await_slot (struct queue *queue, struct slot *slot)
{
  if (slot->used_at)
    cuda_await (queue, slot->event);
  slot->used_at = 0;
}

static void
note_use (struct queue *queue, struct staging *staging, struct slot *slot)
{
  CUDA_CHECK (queue->device, cuEventRecord, slot->event,
              cuda_queue_of (queue)->stream);
  slot->used_at = ++staging->uses;
}

/* A slot that is free, and is none of the COUNT that are TAKEN.  */
static struct slot *
free_slot (struct queue *queue, struct staging *staging,
           struct slot *const *taken, unsigned count)
{
  struct slot *oldest = NULL;
  for (struct slot *slot = staging->slots;
       slot < staging->slots + staging->count; slot++)
    {
      unsigned index = 0;
      while (index < count && taken[index] != slot)
        index++;
      if (index < count)
        continue;
      if (!slot->used_at || cuda.cuEventQuery (slot->event) == CUDA_SUCCESS)
        return slot;
      if (!oldest || slot->used_at < oldest->used_at)
        oldest = slot;
    }
  if (!queue_is_sync (queue) && add_slot (queue->device, staging))
    return &staging->slots[staging->count - 1];
  assert (oldest); /* Some slot is not taken.  */
  await_slot (queue, oldest);
  return oldest;
}

/* Enough pieces that the first and the last, which overlap nothing, are
   short.  */
static size_t
piece_bytes (size_t bytes)
{
  size_t piece = bytes / 4 / SMALLEST_PIECE * SMALLEST_PIECE;
  return piece < SMALLEST_PIECE ? SMALLEST_PIECE
         : piece > SLOT_BYTES   ? SLOT_BYTES
                                : piece;
}

static size_t
smaller (size_t one, size_t other)
{
  return one < other ? one : other;
}

void
cuda_upload (struct queue *queue, void *device, const void *host, size_t bytes)
{
  if (cuda_copy_kernel_upload (queue, device, host, bytes))
    return;
  CUstream stream = cuda_bind_queue (queue);
  bool pinned = cuda_memory_type (queue->device, host);
  struct staging *staging = pinned ? NULL : staging_for (queue->device, bytes);
  if (!staging)
    {
      CUDA_CHECK (queue->device, cuMemcpyHtoDAsync, device, host, bytes,
                  stream);
      /* The GPU reads pinned memory later; an async clause allows that.  */
      if (pinned && queue_is_sync (queue))
        cuda_await (queue, NULL);
      return;
    }
  size_t piece = piece_bytes (bytes);
  for (size_t offset = 0; offset < bytes; offset += piece)
    {
      struct slot *slot = free_slot (queue, staging, NULL, 0);
      size_t part = smaller (piece, bytes - offset);
      copy_in_parallel (slot->memory, (const char *)host + offset, part, false);
      CUDA_CHECK (queue->device, cuMemcpyHtoDAsync, (char *)device + offset,
                  slot->memory, part, stream);
      note_use (queue, staging, slot);
    }
}

static void
download_staged (struct queue *queue, struct staging *staging, char *host,
                 const char *device, size_t bytes)
{
  size_t piece = piece_bytes (bytes);
  size_t pieces = (bytes + piece - 1) / piece;
  size_t length = FIRST_SLOTS;
  while (length < smaller (pieces, LONG_RING)
         && (length < staging->count
             || (staging->bytes_seen >= WORTH_LONG_RING
                 && add_slot (queue->device, staging))))
    length++;
  struct slot *ring[LONG_RING];
  for (unsigned index = 0; index < length; index++)
    ring[index] = free_slot (queue, staging, ring, index);
  for (size_t asked = 0, stored = 0; stored < pieces; stored++)
    {
      for (; asked < pieces && asked < stored + length; asked++)
        {
          struct slot *slot = ring[asked % length];
          CUDA_CHECK (queue->device, cuMemcpyDtoHAsync, slot->memory,
                      device + asked * piece,
                      smaller (piece, bytes - asked * piece),
                      cuda_queue_of (queue)->stream);
          note_use (queue, staging, slot);
        }
      struct slot *slot = ring[stored % length];
      await_slot (queue, slot);
      copy_in_parallel (host + stored * piece, slot->memory,
                        smaller (piece, bytes - stored * piece),
                        bytes > LARGEST_CACHED);
    }
}

void
cuda_download_now (struct queue *queue, void *host, const void *device,
                   size_t bytes)
{
  if (cuda_copy_kernel_download (queue, host, device, bytes))
    return;
  CUstream stream = cuda_bind_queue (queue);
  struct staging *staging
      = bytes < SMALLEST_STAGED || cuda_memory_type (queue->device, host)
            ? NULL
            : staging_for (queue->device, bytes);
  if (staging)
    download_staged (queue, staging, host, device, bytes);
  else if (!stream)
    CUDA_CHECK (queue->device, cuMemcpyDtoH, host, device, bytes);
  else
    {
      CUDA_CHECK (queue->device, cuMemcpyDtoHAsync, host, device, bytes,
                  stream);
      cuda_await (queue, NULL);
    }
}

void
cuda_staging_close (struct device *device)
{
  struct staging *staging = cuda_device_of (device)->staging;
  for (unsigned index = 0; staging && index < staging->count; index++)
    {
      CUDA_CHECK (device, cuEventDestroy, staging->slots[index].event);
      CUDA_CHECK (device, cuMemFreeHost, staging->slots[index].memory);
    }
  free (staging);
  cuda_device_of (device)->staging = NULL;
}

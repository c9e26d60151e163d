/* Asynchronous downloads to pageable memory, for which the driver would block.

   They arrive in the queue's inbox, which is pinned.  Whoever next waits for
   the queue moves them on.  If that would be too late, as when the inbox is
   full or another queue must see them done, the stream does it in a host
   function.  */

#include "support/checked.h"
#include "support/copy-threads.h"
#include "backends/cuda/cuda.h"

#include <stdlib.h>

enum
{
  SMALL_INBOX = 64 << 10,
  LARGE_INBOX = 16 << 20,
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

struct inbox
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
      if (parcel->bytes && !downloads_are_abandoned)
        copy_in_parallel (parcel->to, parcel->from, parcel->bytes,
                          parcel->bytes == LARGE_INBOX);
      if (parcel->done)
        parcel->done->run (parcel->done);
      free (parcel);
    }
}

static struct parcel *
take_parcels (struct inbox *inbox)
{
  struct parcel *first = inbox->first;
  inbox->first = NULL;
  inbox->trays[0].used_bytes = inbox->trays[1].used_bytes = 0;
  return first;
}

bool
cuda_inbox_is_empty (const struct queue *queue)
{
  const struct inbox *inbox = cuda_queue_of (queue)->inbox;
  return !inbox || !inbox->first;
}

void
cuda_inbox_deliver (struct queue *queue)
{
  if (!cuda_inbox_is_empty (queue))
    deliver_parcels (take_parcels (cuda_queue_of (queue)->inbox));
}

void
cuda_inbox_hand_over (struct queue *queue)
{
  struct cuda_queue *state = cuda_queue_of (queue);
  if (!cuda_inbox_is_empty (queue))
    CUDA_CHECK (queue->device, cuLaunchHostFunc, state->stream, deliver_parcels,
                take_parcels (state->inbox));
  state->inbox_changes++;
}

static struct parcel *
add_parcel (struct inbox *inbox, void *to, const void *from, size_t bytes)
{
  struct parcel *parcel = checked_malloc (sizeof *parcel);
  *parcel = (struct parcel){ .to = to, .from = from, .bytes = bytes };
  *(inbox->first ? &inbox->last->next : &inbox->first) = parcel;
  return inbox->last = parcel;
}

/* The tray for a download of BYTES; null if none can be pinned.  */
static struct tray *
tray_for (struct inbox *inbox, size_t bytes, size_t *capacity)
{
  bool large = bytes > SMALL_INBOX / 4;
  struct tray *tray = &inbox->trays[large];
  *capacity = large ? LARGE_INBOX : SMALL_INBOX;
  if (!tray->memory
      && cuda.cuMemHostAlloc ((void **)&tray->memory, *capacity, 0)
             != CUDA_SUCCESS)
    tray->memory = NULL;
  return tray->memory ? tray : NULL;
}

void
cuda_inbox_download (struct queue *queue, void *host, const void *device,
                     size_t bytes, struct completion *done)
{
  struct cuda_queue *state = cuda_queue_of (queue);
  if (!state->inbox)
    state->inbox = checked_calloc (1, sizeof *state->inbox);
  struct inbox *inbox = state->inbox;
  size_t capacity;
  bool pinned = cuda_memory_type (queue->device, host);
  struct tray *tray = pinned ? NULL : tray_for (inbox, bytes, &capacity);
  if (!tray)
    {
      /* Earlier parcels may be for the same bytes.  */
      if (!pinned || inbox->trays[0].used_bytes || inbox->trays[1].used_bytes)
        cuda_inbox_hand_over (queue);
      CUDA_CHECK (queue->device, cuMemcpyDtoHAsync, host, device, bytes,
                  state->stream);
      add_parcel (inbox, NULL, NULL, 0);
    }
  for (size_t offset = 0, part; tray && offset < bytes; offset += part)
    {
      part = bytes - offset < capacity ? bytes - offset : capacity;
      if (tray->used_bytes + part > capacity)
        cuda_inbox_hand_over (queue);
      char *place = tray->memory + tray->used_bytes;
      tray->used_bytes += (part + PARCEL_ALIGNMENT - 1) & -PARCEL_ALIGNMENT;
      CUDA_CHECK (queue->device, cuMemcpyDtoHAsync, place,
                  (const char *)device + offset, part, state->stream);
      add_parcel (inbox, (char *)host + offset, place, part);
    }
  inbox->last->done = done;
  state->inbox_changes++;
  if (state->is_exposed)
    cuda_inbox_hand_over (queue);
}

void
cuda_inbox_close (struct queue *queue)
{
  struct inbox *inbox = cuda_queue_of (queue)->inbox;
  for (int index = 0; inbox && index < 2; index++)
    if (inbox->trays[index].memory)
      CUDA_CHECK (queue->device, cuMemFreeHost, inbox->trays[index].memory);
  free (inbox);
  cuda_queue_of (queue)->inbox = NULL;
}

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Connect a GPU's code to the host.

   A kernel that has filled the ring, or has a question, waits for the host,
   whose own threads may all be waiting for the kernel.  So a service thread
   looks at the channel, the less often the longer it has been idle.  */

#include "backends/cuda/channel.h"
#include "backends/cuda/cuda.h"
#include "support/checked.h"
#include "support/message.h"
#include "support/output.h"
#include "support/service.h"
#include "backends/cuda/image.h"
#include "support/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum
{
  RING_PACKETS = 1 << 14,
  /* In microseconds.  */
  SHORTEST_SLEEP = 20,
  LONGEST_SLEEP = 8000
};

/* For each GPU.  Its service thread outlives its channel.  */
static struct connection
{
  struct receiver receiver;
  struct accplug_senders *senders;
  atomic_bool is_served;
} connections[MAX_DEVICES];

static void *
serve (void *receiver)
{
  for (unsigned pause = SHORTEST_SLEEP;;)
    if (receiver_take (receiver))
      pause = SHORTEST_SLEEP;
    else
      {
        usleep (pause);
        pause += pause < LONGEST_SLEEP ? pause / 4 : 0;
      }
  return NULL;
}

static void
set_channel (struct connection *connection, struct accplug_channel *channel)
{
  pthread_mutex_lock (&connection->receiver.lock);
  connection->receiver.channel = channel;
  pthread_mutex_unlock (&connection->receiver.lock);
}

static struct connection *
open_connection (struct queue *queue)
{
  struct device *device = queue->device;
  struct connection *connection = &connections[device->number];
  if (connection->senders)
    return connection;
  if (!connection->is_served)
    {
      pthread_mutex_init (&connection->receiver.lock, NULL);
      if (!start_service_thread ("accplug output", serve,
                                 &connection->receiver))
        fatal (current_site (), "cannot start a thread for the output of %s",
               device->label);
      connection->is_served = true;
    }

  struct accplug_channel *channel;
  size_t bytes = sizeof *channel + RING_PACKETS * sizeof *channel->ring;
  CUresult result = cuda.cuMemHostAlloc ((void **)&channel, bytes,
                                         CU_MEMHOSTALLOC_DEVICEMAP);
  if (result != CUDA_SUCCESS)
    cuda_fail (device, "cuMemHostAlloc", result);
  memset (channel, 0, bytes);
  channel->capacity = RING_PACKETS;
  CUDA_CHECK (device, cuMemAlloc, (void **)&connection->senders,
              sizeof *connection->senders);
  device->ops->fill (queue, connection->senders, 0,
                     sizeof *connection->senders);
  set_channel (connection, channel);
  return connection;
}

/* The array NAME of the part NUMBER, or null.  */
static void *
array_of (struct device *device, CUmodule module, const char *name,
          size_t number)
{
  char *numbered
      = string_format ("%s" ACCPLUG_IMAGE_MARK "%04zu", name, number);
  size_t bytes;
  void *array = cuda_find_variable (device, module, numbered, &bytes);
  free (numbered);
  return array;
}

void
cuda_channel_connect (struct device *device, CUmodule module,
                      const struct joined_image *joined)
{
  struct queue *queue = queue_get (device, acc_async_sync);
  bool has_written = false;
  for (size_t number = 0; number < joined->part_count; number++)
    {
      const struct accplug_image *part = joined->parts[number];
      if (part->version < ACCPLUG_FORMAT_WITH_HOST_WORDS)
        continue;
      void *words = part->host_word_count
                        ? array_of (device, module, ACCPLUG_IMAGE_HOST, number)
                        : NULL;
      void *ends = array_of (device, module, ACCPLUG_IMAGE_CHANNEL, number);
      if (words)
        device->ops->upload (queue, words, part->host_words,
                             part->host_word_count * sizeof (uint64_t));
      if (ends)
        {
          struct connection *connection = open_connection (queue);
          void *values[]
              = { connection->receiver.channel, connection->senders };
          device->ops->upload (queue, ends, values, sizeof values);
        }
      has_written |= words || ends;
    }
  if (has_written)
    queue_drain (queue);
}

void
cuda_channel_deliver (int number, bool has_failed)
{
  if (connections[number].is_served)
    receiver_deliver (&connections[number].receiver, has_failed);
}

void
cuda_channel_close (struct device *device)
{
  struct connection *connection = &connections[device->number];
  if (!connection->senders)
    return;
  cuda_channel_deliver (device->number, false);
  struct accplug_channel *channel = connection->receiver.channel;
  set_channel (connection, NULL);
  CUDA_CHECK (device, cuMemFreeHost, channel);
  CUDA_CHECK (device, cuMemFree, connection->senders);
  connection->senders = NULL;
}

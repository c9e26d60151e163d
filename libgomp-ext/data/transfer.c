/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Copies to and from plain device memory, and the downloads still under way. */

#include "data/transfer.h"
#include "data/transfer-cache.h"
#include "support/checked.h"
#include "device/trace.h"

#include <stdlib.h>

/* A synchronous upload above this is waited for, so that a host clock sees
   it.  */
#define LARGEST_UNWAITED 65536

struct download
{
  struct completion completion;
  struct range host;
  struct queue *queue;
  char *buffer;
  download_filter *apply; /* Null if the bytes go straight to HOST.  */
  void *context;
  struct download *previous, *next;
};

static pthread_mutex_t pending_lock = PTHREAD_MUTEX_INITIALIZER;
static struct download *_Atomic pending;

static void
finish_download (struct completion *completion)
{
  struct download *download = (struct download *)completion;
  if (download->apply && !download_is_dropped ())
    download->apply (download->host, download->buffer, download->context);
  pthread_mutex_lock (&pending_lock);
  if (download->previous)
    download->previous->next = download->next;
  else
    pending = download->next;
  if (download->next)
    download->next->previous = download->previous;
  pthread_mutex_unlock (&pending_lock);
  free (download->buffer);
  free (download);
}

static struct completion *
start_download (struct download model)
{
  struct download *download = checked_malloc (sizeof *download);
  *download = model;
  download->completion.run = finish_download;
  pthread_mutex_lock (&pending_lock);
  download->next = pending;
  if (download->next)
    download->next->previous = download;
  pending = download;
  pthread_mutex_unlock (&pending_lock);
  return &download->completion;
}

void transfer_settle (struct range host)
{
  transfer_cache_flush (host);
  /* One wait for each queue: another thread may keep adding downloads.  */
  for (struct queue *last = NULL; pending;)
    {
      struct queue *next = NULL;
      pthread_mutex_lock (&pending_lock);
      for (struct download *download = pending; download;
           download = download->next)
        if (range_meets (download->host, host)
            && (uintptr_t)download->queue > (uintptr_t)last
            && (!next || (uintptr_t)download->queue < (uintptr_t)next))
          next = download->queue;
      pthread_mutex_unlock (&pending_lock);
      if (!next)
        return;
      next->device->ops->wait (next);
      last = next;
    }
}

bool
transfer_is_pending (const struct queue *queue)
{
  pthread_mutex_lock (&pending_lock);
  struct download *download = pending;
  while (download && download->queue != queue)
    download = download->next;
  pthread_mutex_unlock (&pending_lock);
  return download;
}

void
transfer_upload (struct action *action, const char *name, void *device,
                 const void *host, size_t bytes)
{
  struct span span = { .event = acc_ev_enqueue_upload_start,
                       .name = name,
                       .host = range_of (host, bytes),
                       .device = device };
  transfer_settle (span.host);
  trace_begin (action, &span);
  action->device->ops->upload (action->queue, device, host, bytes);
  queue_note_work (action->queue);
  action->must_wait |= bytes > LARGEST_UNWAITED;
  trace_end (action, &span);
}

static void
download (struct action *action, const char *name, struct range host,
          const void *device, struct completion *done)
{
  struct span span = { .event = acc_ev_enqueue_download_start,
                       .name = name,
                       .host = host,
                       .device = device };
  struct queue *queue = action->queue;
  trace_begin (action, &span);
  action->device->ops->download (queue, host.start, device, host.bytes, done);
  if (done)
    queue_note_work (queue);
  else
    queue_note_done (queue, queue->latest);
  trace_end (action, &span);
}

void
transfer_read (struct action *action, const char *name, void *host,
               const void *device, size_t bytes)
{
  download (action, name, range_of (host, bytes), device, NULL);
}

void
transfer_download (struct action *action, const char *name, void *host,
                   const void *device, size_t bytes)
{
  struct download model
      = { .host = range_of (host, bytes), .queue = action->queue };
  transfer_cache_evict (model.host);
  download (action, name, model.host, device,
            queue_is_sync (action->queue) ? NULL : start_download (model));
}

void
transfer_download_through (struct action *action, const char *name,
                           struct range host, const void *device, size_t bytes,
                           download_filter *apply, void *context)
{
  struct download model = { .host = host,
                            .queue = action->queue,
                            .buffer = checked_malloc (bytes),
                            .apply = apply,
                            .context = context };
  transfer_cache_evict (host);
  if (!queue_is_sync (action->queue))
    {
      download (action, name, range_of (model.buffer, bytes), device,
                start_download (model));
      return;
    }
  transfer_read (action, name, model.buffer, device, bytes);
  apply (host, model.buffer, context);
  free (model.buffer);
}

void
transfer_copy (struct action *action, void *to, const void *from,
               struct rows rows)
{
  action->device->ops->copy (action->queue, to, from, rows);
  queue_note_work (action->queue);
  action->must_wait |= rows.bytes * rows.count > LARGEST_UNWAITED;
}

void
transfer_fill (struct action *action, void *device, int byte, size_t bytes)
{
  action->device->ops->fill (action->queue, device, byte, bytes);
  queue_note_work (action->queue);
  action->must_wait |= bytes > LARGEST_UNWAITED;
}

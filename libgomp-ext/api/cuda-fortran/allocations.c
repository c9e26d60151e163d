/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The memory of device and pinned variables, and of cudafor's own calls.

   Where the device shares the host's memory, both are plain memory from malloc.
   So is pinned memory off a GPU.  */

#include "api/cuda-fortran/cudafor.h"
#include "backends/cuda/cuda.h"
#include "data/host-access.h"
#include "data/transfer.h"
#include "device/pool.h"
#include "device/wait.h"
#include "support/checked.h"

#include <stdlib.h>
#include <string.h>

struct allocation
{
  struct range memory;
  struct device *device;
  bool is_pinned;
};

/* All that did not come from malloc.  */
static struct range_map allocations;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static _Thread_local bool has_failed;

/* Remove the entry that meets MEMORY and return it, or return zeros.  */
static struct allocation
take_entry (struct range memory)
{
  struct allocation found = { 0 };
  pthread_mutex_lock (&lock);
  struct allocation *entry = range_map_any (&allocations, memory);
  if (entry)
    {
      found = *entry;
      range_map_remove (&allocations, &entry->memory);
    }
  pthread_mutex_unlock (&lock);
  free (entry);
  return found;
}

/* Null if there is not enough.  */
static void *
allocate (struct action *action, size_t bytes, bool is_pinned)
{
  void *memory = NULL;
  if (is_pinned)
    {
      cuda_bind (action->device);
      if (cuda.cuMemHostAlloc (&memory, bytes, CU_MEMHOSTALLOC_PORTABLE))
        return NULL;
    }
  else if (!(memory = pool_lend (action, bytes)))
    return NULL;
  /* A device that was closed has left its entries behind.  */
  while (take_entry (range_of (memory, bytes)).device)
    continue;
  struct allocation *entry = checked_malloc (sizeof *entry);
  *entry = (struct allocation){ range_of (memory, bytes), action->device,
                                is_pinned };
  pthread_mutex_lock (&lock);
  range_map_insert (&allocations, &entry->memory);
  pthread_mutex_unlock (&lock);
  return memory;
}

/* Begin an action, unless malloc serves for such memory.  */
static bool
begin_allocating (struct action *action, size_t bytes, bool is_pinned)
{
  return bytes && (!is_pinned || is_gpu (device_current (this_call.site)))
         && stream_begin (action, NULL);
}

/* A library may still be using it, on any stream.  */
static void
release (struct allocation entry)
{
  struct action action;
  if (!device_is_open (entry.device))
    return;
  action_begin_on (&action, entry.device, NULL, acc_construct_runtime_api,
                   acc_async_sync);
  for (struct queue *queue = entry.device->sync_queue; queue;
       queue = queue->next)
    if (queue->is_open)
      queue_drain (queue);
  if (entry.is_pinned)
    cuda.cuMemFreeHost (entry.memory.start);
  else
    pool_take_back (&action, entry.memory.start);
  action_end (&action);
}

void *
accplug_place_variable (const struct accplug_site *site, const char *name,
                        void *memory, uint64_t bytes, uint64_t placement)
{
  struct action action;
  bool is_pinned = placement & ACCPLUG_PLACE_PINNED;
  this_call.site = site;
  if (!memory || !begin_allocating (&action, bytes, is_pinned))
    return memory;
  void *placed = allocate (&action, bytes, is_pinned);
  if (!placed && !is_pinned && !(placement & ACCPLUG_PLACE_MAY_FAIL))
    fail_out_of_memory (&action, name, bytes);
  has_failed = !placed;
  if (placed && (placement & ACCPLUG_PLACE_CONTENT))
    {
      if (is_pinned)
        memcpy (placed, memory, bytes);
      else
        transfer_upload (&action, name, placed, memory, bytes);
    }
  if (placed && !is_pinned)
    host_access_watch (&action, name, range_of (placed, bytes),
                       EXPOSED_BY_ATTRIBUTE);
  action_end (&action);
  if (!placed)
    return memory;
  free (memory);
  return placed;
}

/* Whether the variable that was placed last has stayed where it was.  */
int32_t accplug_cuda_failed_ (void);

int32_t
accplug_cuda_failed_ (void)
{
  bool result = has_failed;
  has_failed = false;
  return result;
}

void
accplug_free_variable (void *memory)
{
  struct allocation entry = take_entry (range_of (memory, 1));
  if (entry.device)
    release (entry);
  else
    free (memory);
}

void *
accplug_resize_variable (void *memory, uint64_t bytes)
{
  struct allocation entry = take_entry (range_of (memory, 1));
  if (!entry.device)
    return realloc (memory, bytes);
  void *resized = checked_malloc (bytes);
  if (entry.is_pinned)
    memcpy (resized, memory,
            bytes < entry.memory.bytes ? bytes : entry.memory.bytes);
  release (entry);
  return resized;
}

static int
allocate_bytes (void **memory, int64_t bytes, bool is_pinned)
{
  struct action action;
  if (bytes < 0)
    return note_status (STATUS_INVALID_VALUE);
  if (begin_allocating (&action, bytes, is_pinned))
    {
      *memory = allocate (&action, bytes, is_pinned);
      action_end (&action);
    }
  else
    *memory = bytes ? malloc (bytes) : NULL;
  return note_status (*memory || !bytes ? STATUS_SUCCESS : STATUS_NO_MEMORY);
}

int
cudafor_cudaMalloc (const struct descriptor *pointer, int64_t bytes)
{
  if (!is_c_pointer (pointer))
    fatal_error (acc_error_invalid_argument, this_call.site,
                 "cudaMalloc takes a type(c_devptr), or a whole device array\n"
                 "  declare the array allocatable or a pointer");
  return allocate_bytes ((void **)pointer->data, bytes, false);
}

int
cudafor_cudaFree (void *memory)
{
  accplug_free_variable (memory);
  return STATUS_SUCCESS;
}

int
cudafor_cudaMallocHost (void **memory, int64_t bytes)
{
  return allocate_bytes (memory, bytes, true);
}

/* The flags are hints, since all pinned memory is mapped and portable.  */
int
cudafor_cudaHostAlloc (void **memory, int64_t bytes, int flags)
{
  (void)flags;
  return allocate_bytes (memory, bytes, true);
}

int
cudafor_cudaFreeHost (void *memory)
{
  return cudafor_cudaFree (memory);
}

/* With no BYTES, undo it.  */
static int
register_memory (void *memory, size_t bytes, int flags)
{
  struct action action;
  if (!memory)
    return note_status (STATUS_INVALID_VALUE);
  if (!is_gpu (device_current (this_call.site))
      || !stream_begin (&action, NULL))
    return STATUS_SUCCESS;
  cuda_bind (action.device);
  if (!bytes)
    queues_drain (action.device);
  int status = bytes ? cuda.cuMemHostRegister (memory, bytes, flags)
                     : cuda.cuMemHostUnregister (memory);
  action_end (&action);
  return note_status (status);
}

int
cudafor_cudaHostRegister (void *memory, int64_t bytes, int flags)
{
  return bytes > 0 ? register_memory (memory, bytes, flags)
                   : note_status (STATUS_INVALID_VALUE);
}

int
cudafor_cudaHostUnregister (void *memory)
{
  return register_memory (memory, 0, 0);
}

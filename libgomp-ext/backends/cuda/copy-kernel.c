/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Small transfers, and the end of a stream's work, by a kernel.

   A kernel can be part of a graph, and can tell the host itself that it is
   done.  That is sooner than any copy or wait in the driver.  The bytes pass
   through pinned slots, each with a flag that the kernel sets.  */

#include "support/checked.h"
#include "backends/cuda/batch.h"
#include "common/ptx-text/specialise.h"

#include <stdlib.h>
#include <string.h>

enum
{
  SLOTS = 32,
  SLOT_BYTES = 16384,
  WORD = 4,
  /* Loading the kernel costs what this many uses save.  */
  WORTH_LOADING = 64
};

/* A thread moves up to four words at a time, since each trip to the host's
   memory is long.  */
static const char copy_kernel_text[]
    = ".version 7.0\n.target sm_70\n.address_size 64\n"
      ".visible .entry accplug_courier (.param .u64 to, .param .u64 from,\n"
      "  .param .u64 bytes, .param .u64 flag, .param .u64 to_host)\n"
      "{\n"
      ".reg .pred %in<4>, %first, %test; .reg .b32 %word<4>, %small;\n"
      ".reg .b64 %to, %from, %bytes, %step, %at<4>, %place;\n"
      "ld.param.u64 %to, [to]; ld.param.u64 %from, [from];\n"
      "ld.param.u64 %bytes, [bytes];\n"
      "mov.u32 %small, %ntid.x; mul.wide.u32 %step, %small, 4;\n"
      "mov.u32 %small, %tid.x; mul.wide.u32 %at0, %small, 4;\n"
      "setp.eq.u32 %first, %small, 0;\n"
      "setp.eq.u64 %test, %bytes, 0; @%test bra done;\n"
      "round:\n"
#define LOAD(n, next)                                                          \
  "setp.lt.u64 %in" #n ", %at" #n ", %bytes; add.u64 %place, %from, %at" #n    \
  ";\n@%in" #n " ld.volatile.global.b32 %word" #n ", [%place];\n" next
#define STORE(n)                                                               \
  "add.u64 %place, %to, %at" #n ";\n"                                          \
  "@%in" #n " st.global.b32 [%place], %word" #n ";\n"
    /* clang-format off */
      LOAD (0, "add.u64 %at1, %at0, %step;\n")
      LOAD (1, "add.u64 %at2, %at1, %step;\n")
      LOAD (2, "add.u64 %at3, %at2, %step;\n")
      LOAD (3, "")
      STORE (0) STORE (1) STORE (2) STORE (3)
      "add.u64 %at0, %at3, %step; setp.lt.u64 %test, %at0, %bytes;\n"
      "@%test bra round;\n"
      "barrier.sync 0; @!%first ret;\n"
      "ld.param.u64 %place, [to_host]; setp.ne.u64 %test, %place, 0;\n"
      "@%test fence.acq_rel.sys; @!%test fence.acq_rel.gpu;\n"
      "done:\n"
      "ld.param.u64 %place, [flag]; mov.b32 %small, 1;\n"
      "st.volatile.global.b32 [%place], %small; ret;\n"
      "}\n";
/* clang-format on */

struct slot
{
  _Alignas(128) atomic_uint is_free;
  _Alignas(128) char bytes[SLOT_BYTES];
};

struct copy_kernel
{
  unsigned uses;
  CUmodule module;
  CUfunction function;
  int most_threads;
  struct slot *slots; /* Null if it cannot be used.  */
};

static void
load (struct device *device, struct copy_kernel *copy_kernel)
{
  cuda_bind (device);
  const struct cuda_device *state = cuda_device_of (device);
  char *text = ptx_specialise (copy_kernel_text, state->major, state->minor);
  CUresult result
      = cuda.cuModuleLoadDataEx (&copy_kernel->module, text, 0, NULL, NULL);
  free (text);
  if (result != CUDA_SUCCESS)
    {
      copy_kernel->module = NULL;
      return;
    }
  CUDA_CHECK (device, cuModuleGetFunction, &copy_kernel->function,
              copy_kernel->module, "accplug_courier");
  CUDA_CHECK (device, cuFuncGetAttribute, &copy_kernel->most_threads,
              CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, copy_kernel->function);
  if (cuda.cuMemHostAlloc ((void **)&copy_kernel->slots,
                           SLOTS * sizeof *copy_kernel->slots,
                           CU_MEMHOSTALLOC_DEVICEMAP)
      != CUDA_SUCCESS)
    copy_kernel->slots = NULL;
  for (int index = 0; copy_kernel->slots && index < SLOTS; index++)
    atomic_init (&copy_kernel->slots[index].is_free, 1);
}

/* Unlike the driver's copies, a kernel waits for room on a full GPU.  */
static bool
has_gpu_alone (const struct queue *queue)
{
  for (const struct queue *other = queue->device->sync_queue; other;
       other = other->next)
    if (other != queue && other->oldest)
      return false;
  return true;
}

/* The lowest that is free, so that launches repeat exactly; or null.  */
static struct slot *
free_slot (struct queue *queue)
{
  struct cuda_device *state = cuda_device_of (queue->device);
  /* The user's own work would not wait for what is held back.  */
  if (queue->device->is_exposed || !cuda_batch_gathers (queue)
      || !has_gpu_alone (queue))
    return NULL;
  if (!state->copy_kernel)
    state->copy_kernel = checked_calloc (1, sizeof *state->copy_kernel);
  struct copy_kernel *copy_kernel = state->copy_kernel;
  if (copy_kernel->uses < WORTH_LOADING && ++copy_kernel->uses == WORTH_LOADING)
    load (queue->device, copy_kernel);
  for (int index = 0; copy_kernel->slots && index < SLOTS; index++)
    if (copy_kernel->slots[index].is_free)
      return &copy_kernel->slots[index];
  return NULL;
}

static struct slot *
slot_for (struct queue *queue, const void *device, size_t bytes)
{
  return bytes <= SLOT_BYTES && ((uintptr_t)device | bytes) % WORD == 0
             ? free_slot (queue)
             : NULL;
}

static void
send (struct queue *queue, struct slot *slot, void *to, const void *from,
      size_t bytes, enum urgency urgency)
{
  const struct copy_kernel *copy_kernel
      = cuda_device_of (queue->device)->copy_kernel;
  uint64_t args[] = { (uintptr_t)to, (uintptr_t)from, bytes,
                      (uintptr_t)&slot->is_free, to == slot->bytes };
  unsigned threads = bytes ? WARP : 1;
  while (4 * threads * WORD < bytes
         && 2 * (int)threads <= copy_kernel->most_threads)
    threads *= 2;
  struct cuda_call call = { .function = copy_kernel->function,
                            .grid = { 1, 1, 1 },
                            .block = { threads, 1 },
                            .arg_bytes = sizeof args };
  slot->is_free = 0;
  cuda_batch_launch (queue, &call, args, urgency, &slot->is_free);
}

bool
cuda_copy_kernel_upload (struct queue *queue, void *device, const void *host,
                         size_t bytes)
{
  struct slot *slot = slot_for (queue, device, bytes);
  if (slot)
    send (queue, slot, device, memcpy (slot->bytes, host, bytes), bytes,
          queue_is_sync (queue) ? GO_WITH_NEXT : GO_SOON);
  return slot;
}

bool
cuda_copy_kernel_download (struct queue *queue, void *host, const void *device,
                           size_t bytes)
{
  struct slot *slot = slot_for (queue, device, bytes);
  if (!slot)
    return false;
  send (queue, slot, slot->bytes, device, bytes, GO_NOW);
  cuda_await_count (queue, &slot->is_free, 1);
  memcpy (host, slot->bytes, bytes);
  return true;
}

bool
cuda_copy_kernel_escort (struct queue *queue, const struct cuda_call *call,
                         const uint64_t *args)
{
  struct slot *slot = free_slot (queue);
  if (!slot)
    return false;
  cuda_batch_launch (queue, call, args, GO_WITH_NEXT, NULL);
  send (queue, slot, NULL, NULL, 0, GO_NOW);
  return true;
}

void
cuda_copy_kernel_close (struct device *device)
{
  struct copy_kernel *copy_kernel = cuda_device_of (device)->copy_kernel;
  if (copy_kernel && copy_kernel->module)
    CUDA_CHECK (device, cuModuleUnload, copy_kernel->module);
  if (copy_kernel && copy_kernel->slots)
    CUDA_CHECK (device, cuMemFreeHost, copy_kernel->slots);
  free (copy_kernel);
  cuda_device_of (device)->copy_kernel = NULL;
}

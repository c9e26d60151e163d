/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Launches that come in quick succession are gathered, so that a sequence that
   repeats can be replayed as one CUDA graph.  */

#ifndef ACCPLUG_BACKENDS_CUDA_BATCH_H
#define ACCPLUG_BACKENDS_CUDA_BATCH_H

#include "backends/cuda/cuda.h"

enum
{
  /* A multiple of most short loops' lengths.  */
  BATCH_LAUNCHES = 48,
  BATCH_WORDS = 4096
};

/* It has no padding, so that it can be compared and hashed as words.  */
struct cuda_call
{
  CUfunction function;
  unsigned grid[3], block[2];
  unsigned shared_bytes;
  size_t arg_bytes;
};

/* Calls, each followed by its arguments.  */
struct cuda_sequence
{
  unsigned count;
  size_t word_count;
  uint64_t *words;
};

static inline uint64_t *
call_args (const struct cuda_call *call)
{
  return (uint64_t *)(call + 1);
}

static inline struct cuda_call *
next_call (const struct cuda_call *call)
{
  return (struct cuda_call *)((char *)(call + 1) + call->arg_bytes);
}

/* The driver's list for arguments that are already packed.  */
struct packed_args
{
  void *list[5];
};

static inline struct packed_args
pack_args (const struct cuda_call *call, const uint64_t *args)
{
  return (struct packed_args){ { (void *)1, (void *)args, (void *)2,
                                 (void *)&call->arg_bytes, NULL } };
}

/* A launch starts with the device's next operation of any other kind, at the
   latest.  */
enum urgency
{
  GO_WITH_NEXT,
  GO_SOON, /* At once, unless the GPU has just been given work.  */
  GO_NOW
};

/* Whether QUEUE's launches may be gathered at all.  */
bool cuda_batch_gathers (const struct queue *queue);
/* FLAG, unless null, is host memory in which CALL stores 1 as it ends.  */
void cuda_batch_launch (struct queue *queue, const struct cuda_call *call,
                        const uint64_t *args, enum urgency urgency,
                        const atomic_uint *flag);
/* The flag of the device's latest work, if that is such a launch on QUEUE.  */
const atomic_uint *cuda_batch_flag (const struct queue *queue);
/* Whether the device's latest work is a launch on QUEUE, just now.  */
bool cuda_batch_is_growing (const struct queue *queue);
void cuda_batch_close (struct device *device);

/* copy-kernel.c.  Each returns false, with nothing done, where the driver had
   better do it.  The third launches CALL so that a wait sees its end sooner. */
bool cuda_copy_kernel_upload (struct queue *queue, void *device,
                              const void *host, size_t bytes);
bool cuda_copy_kernel_download (struct queue *queue, void *host,
                                const void *device, size_t bytes);
bool cuda_copy_kernel_escort (struct queue *queue, const struct cuda_call *call,
                              const uint64_t *args);
void cuda_copy_kernel_close (struct device *device);

/* graphs.c.  Launch SEQUENCE as a graph if that pays; return whether it
   did.  *GRAPHS starts null.  */
struct graphs;
bool cuda_graphs_replay (struct graphs **graphs, struct queue *queue,
                         const struct cuda_sequence *sequence);
void cuda_graphs_close (struct graphs *graphs);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Keep CUDA graphs for the sequences of launches that come back.

   A sequence with the same kernels as a graph, but other arguments, updates the
   nodes that differ.  If that very sequence recurs, as when two arrays swap
   roles, it gets a graph of its own.

   Even one kernel starts sooner as a graph.  A program may have hundreds of
   such short sequences, so they are kept in a hash table.  */

#include "support/checked.h"
#include "backends/cuda/batch.h"
#include "common/ptx-text/specialise.h"

#include <stdlib.h>
#include <string.h>

enum
{
  LONGEST_SHORT = 2,
  MOST_GRAPHS = 64,
  /* Building a graph costs what this many replays save.  */
  SIGHTINGS_TO_BUILD = 4,
  SIGHTING_BITS = 9,
  /* The same for short sequences.  */
  REPEATS_TO_BUILD = 16,
  MOST_CREDIT = 64,
  REPEAT_BITS = 11
};

struct graph
{
  uint64_t kernels_hash, hash, used_at;
  struct cuda_sequence sequence;
  CUgraph source; /* Its nodes name those of EXECUTABLE.  */
  CUgraphExec executable;
  CUgraphNode nodes[BATCH_LAUNCHES];
};

/* Each repeat adds to the credit, and each other sequence that would have this
   place takes from it.  */
struct repeat
{
  uint64_t hash;
  unsigned credit;
  struct graph *graph;
};

struct graphs
{
  bool have_failed;
  bool may_start_early; /* See PTX_MAJOR_THAT_WAITS.  */
  uint64_t uses;
  struct
  {
    uint64_t hash;
    unsigned count;
  } sightings[1 << SIGHTING_BITS];
  struct graph list[MOST_GRAPHS];
  struct repeat repeats[1 << REPEAT_BITS];
};

static uint64_t
mix (uint64_t hash, uint64_t word)
{
  hash = (hash ^ word) * UINT64_C (0x9e3779b97f4a7c15);
  return hash ^ hash >> 29;
}

/* Count a sighting, and return whether it is time to build.  */
static bool
has_recurred (struct graphs *graphs, uint64_t hash)
{
  __auto_type sighting = &graphs->sightings[hash >> (64 - SIGHTING_BITS)];
  sighting->count = sighting->hash == hash ? sighting->count + 1 : 1;
  sighting->hash = hash;
  /* Ever more rarely, in case graphs keep pushing each other out.  */
  return sighting->count >= SIGHTINGS_TO_BUILD
         && !(sighting->count & (sighting->count - 1));
}

static void
discard (struct graph *graph)
{
  /* The driver frees one that is running when it is done.  */
  if (graph->executable)
    CUDA_CHECK (NULL, cuGraphExecDestroy, graph->executable);
  if (graph->source)
    CUDA_CHECK (NULL, cuGraphDestroy, graph->source);
  free (graph->sequence.words);
  *graph = (struct graph){ 0 };
}

static struct cuda_kernel_node
describe_node (const struct cuda_call *call, struct packed_args *args)
{
  *args = pack_args (call, call_args (call));
  return (struct cuda_kernel_node){
    .function = call->function,
    .grid = { call->grid[0], call->grid[1], call->grid[2] },
    .block = { call->block[0], call->block[1], 1 },
    .shared_bytes = call->shared_bytes,
    .extra = args->list,
  };
}

static size_t
bytes_of (const struct cuda_sequence *sequence)
{
  return sequence->word_count * sizeof *sequence->words;
}

static bool
build (const struct graphs *graphs, struct graph *graph,
       const struct cuda_sequence *sequence)
{
  discard (graph);
  graph->sequence = *sequence;
  graph->sequence.words = memcpy (checked_malloc (bytes_of (sequence)),
                                  sequence->words, bytes_of (sequence));
  if (cuda.cuGraphCreate (&graph->source, 0) != CUDA_SUCCESS)
    return false;
  const struct cuda_call *call = (struct cuda_call *)sequence->words;
  for (unsigned index = 0; index < sequence->count;
       index++, call = next_call (call))
    {
      struct packed_args args;
      struct cuda_kernel_node node = describe_node (call, &args);
      CUgraphNode *added = &graph->nodes[index];
      bool is_plain = index && !graphs->may_start_early;
      if (cuda.cuGraphAddKernelNode (added, graph->source,
                                     is_plain ? added - 1 : NULL, is_plain,
                                     &node)
          != CUDA_SUCCESS)
        return false;
      if (index && !is_plain
          && cuda.cuGraphAddDependencies (
                 graph->source, added - 1, added,
                 &(struct cuda_edge){ .from_port = 1, .type = 1 }, 1)
                 != CUDA_SUCCESS)
        return false;
    }
  return cuda.cuGraphInstantiate (&graph->executable, graph->source, NULL, NULL,
                                  0)
         == CUDA_SUCCESS;
}

/* Launches that are already queued keep their old arguments.  */
static bool
update (struct graph *graph, const struct cuda_sequence *sequence)
{
  const struct cuda_call *call = (struct cuda_call *)sequence->words;
  const struct cuda_call *old = (struct cuda_call *)graph->sequence.words;
  for (unsigned index = 0; index < sequence->count;
       index++, call = next_call (call), old = next_call (old))
    if (memcmp (call, old, sizeof *call + call->arg_bytes) != 0)
      {
        struct packed_args args;
        struct cuda_kernel_node node = describe_node (call, &args);
        if (cuda.cuGraphExecKernelNodeSetParams (graph->executable,
                                                 graph->nodes[index], &node)
            != CUDA_SUCCESS)
          return false;
      }
  memcpy (graph->sequence.words, sequence->words, bytes_of (sequence));
  return true;
}

static bool
has_same_kernels (const struct graph *graph,
                  const struct cuda_sequence *sequence)
{
  const struct cuda_call *call = (struct cuda_call *)sequence->words;
  const struct cuda_call *old = (struct cuda_call *)graph->sequence.words;
  if (graph->sequence.count != sequence->count)
    return false;
  for (unsigned index = 0; index < sequence->count;
       index++, call = next_call (call), old = next_call (old))
    if (call->function != old->function)
      return false;
  return true;
}

static uint64_t
mix_words (uint64_t hash, const struct cuda_sequence *sequence)
{
  for (size_t index = 0; index < sequence->word_count; index++)
    hash = mix (hash, sequence->words[index]);
  return hash;
}

static void
forget_repeat (struct repeat *repeat)
{
  if (repeat->graph)
    discard (repeat->graph);
  free (repeat->graph);
  repeat->graph = NULL;
}

/* The graph that is kept under HASH, made ready to run SEQUENCE; or null.  */
static struct graph *
repeated_graph (struct graphs *graphs, uint64_t hash,
                const struct cuda_sequence *sequence)
{
  struct repeat *repeat = &graphs->repeats[hash >> (64 - REPEAT_BITS)];
  if (repeat->hash != hash)
    {
      if (repeat->credit && --repeat->credit)
        return NULL;
      forget_repeat (repeat);
      repeat->hash = hash;
    }
  repeat->credit += repeat->credit < MOST_CREDIT;
  if (!repeat->graph && repeat->credit >= REPEATS_TO_BUILD)
    {
      repeat->graph = checked_calloc (1, sizeof *repeat->graph);
      graphs->have_failed |= !build (graphs, repeat->graph, sequence);
    }
  struct graph *graph = repeat->graph;
  if (!graph || graphs->have_failed || !has_same_kernels (graph, sequence))
    return NULL;
  graphs->have_failed = !update (graph, sequence);
  return graph;
}

/* These two give a graph that is ready to run SEQUENCE, or null.  */
static struct graph *
short_graph (struct graphs *graphs, uint64_t kernels_hash,
             const struct cuda_sequence *sequence)
{
  struct graph *graph
      = repeated_graph (graphs, mix_words (kernels_hash, sequence), sequence);
  return graph ? graph : repeated_graph (graphs, kernels_hash, sequence);
}

static struct graph *
long_graph (struct graphs *graphs, uint64_t kernels_hash,
            const struct cuda_sequence *sequence)
{
  uint64_t hash = mix_words (kernels_hash, sequence);

  struct graph *graph = NULL;
  struct graph *oldest = graphs->list;
  for (struct graph *each = graphs->list; each < graphs->list + MOST_GRAPHS;
       each++)
    {
      if (each->used_at < oldest->used_at)
        oldest = each;
      if (each->kernels_hash == kernels_hash
          && (!graph || each->hash == hash
              || (graph->hash != hash && each->used_at < graph->used_at))
          && has_same_kernels (each, sequence))
        graph = each;
    }

  if ((!graph || graph->hash != hash)
      && has_recurred (graphs, graph ? hash : kernels_hash))
    graphs->have_failed = !build (graphs, graph = oldest, sequence);
  else if (graph)
    graphs->have_failed = !update (graph, sequence);
  if (!graph)
    return NULL;
  graph->kernels_hash = kernels_hash;
  graph->hash = hash;
  graph->used_at = ++graphs->uses;
  return graph;
}

bool
cuda_graphs_replay (struct graphs **place, struct queue *queue,
                    const struct cuda_sequence *sequence)
{
  struct graphs *graphs = *place;
  if (!graphs)
    {
      graphs = *place = checked_calloc (1, sizeof *graphs);
      graphs->may_start_early
          = cuda.cuGraphAddDependencies
            && cuda_device_of (queue->device)->major >= PTX_MAJOR_THAT_WAITS;
    }
  if (graphs->have_failed)
    return false;
  /* One graph's launches run in turn, so each queue has its own.  */
  uint64_t kernels_hash = (uintptr_t)queue;
  const struct cuda_call *call = (struct cuda_call *)sequence->words;
  for (unsigned index = 0; index < sequence->count;
       index++, call = next_call (call))
    kernels_hash = mix (kernels_hash, (uintptr_t)call->function);
  struct graph *graph = sequence->count <= LONGEST_SHORT
                            ? short_graph (graphs, kernels_hash, sequence)
                            : long_graph (graphs, kernels_hash, sequence);
  if (!graph || graphs->have_failed)
    return false;
  CUDA_CHECK (queue->device, cuGraphLaunch, graph->executable,
              cuda_queue_of (queue)->stream);
  return true;
}

void
cuda_graphs_close (struct graphs *graphs)
{
  if (!graphs)
    return;
  for (unsigned index = 0; index < MOST_GRAPHS; index++)
    discard (&graphs->list[index]);
  for (unsigned index = 0; index < 1 << REPEAT_BITS; index++)
    forget_repeat (&graphs->repeats[index]);
  free (graphs);
}

/* A stand-in for libcuda.so.1 with two GPUs, for tests.

   It is as lazy as the driver's documentation allows: work runs only when it is
   waited for.  It aborts on a use that the documentation forbids.  A kernel is
   the host function of its name.  FAKE_CUDA_FAIL=NAME:N:CODE fails the Nth call
   of NAME, and FAKE_CUDA_LOG names a file that lists every call, with the
   place that it came from.  FAKE_CUDA_MAJORS has a digit for each GPU: its
   compute capability.  FAKE_CUDA_JIT names a file that gets a line
   with the kernels of each PTX module, and makes compiling slow.  */

#include "backends/cuda/driver.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REQUIRE(condition)                                                     \
  ((condition)                                                                 \
       ? (void)0                                                               \
       : (fprintf (stderr, "misuse in %s: %s\n", __func__, #condition),        \
          abort ()))

enum
{
  GPUS = 2,
  MEMORY_BYTES = 1 << 30,
  MAX_ARGS = 4096 / 8,
  MANAGED = -1,      /* A type of memory.  */
  FRAME_BYTES = 2000 /* Of each kernel.  */
};

struct operation
{
  struct operation *next;
  void (*function) (void *);
  void *argument;
  struct cuda_copy_2d copy;
  int byte;
  CUstream other;
  long other_count;
  accplug_cpu_kernel *kernel;
  unsigned blocks, lanes;
  uint64_t captured[];
};

struct CUstream_st
{
  CUcontext context;
  struct operation *first, *last;
  long queued, done;
};

struct CUctx_st
{
  int references;
  bool is_destroyed;
  unsigned long long id;
  long objects;
  size_t limits[3];
  struct CUstream_st legacy;
};

struct CUmod_st
{
  CUcontext context;
  void *global; /* It stands for each variable.  */
  size_t bytes;
  char code[];
};

struct CUevent_st
{
  CUcontext context;
  CUstream stream;
  long count;
};

struct CUgraphNode_st
{
  struct cuda_kernel_node kernel;
  size_t bytes;
  uint64_t args[MAX_ARGS];
};

struct CUgraph_st
{
  int count, edges;
  struct CUgraphNode_st nodes[64];
};

struct memory
{
  struct range range;
  int type;
  CUcontext context;
  struct memory *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct CUctx_st contexts[GPUS];
static _Thread_local CUcontext current;
static struct memory *memories;
static CUresult sticky_error;

static CUresult
injected_error (const char *name, const void *caller)
{
  static long calls;
  static FILE *log;
  if (!log && getenv ("FAKE_CUDA_LOG"))
    log = fopen (getenv ("FAKE_CUDA_LOG"), "w");
  if (log)
    fprintf (log, "%s %p\n", name, caller);
  const char *plan = getenv ("FAKE_CUDA_FAIL");
  size_t length = strlen (name);
  long number;
  int code;
  if (plan && strncmp (plan, name, length) == 0
      && sscanf (plan + length, ":%ld:%d", &number, &code) == 2
      && ++calls == number)
    {
      if (code == CUDA_ERROR_ILLEGAL_ADDRESS)
        sticky_error = code;
      return code;
    }
  return sticky_error;
}

#define CALL(name, parameters, ...)                                            \
  CUresult name parameters                                                     \
  {                                                                            \
    pthread_mutex_lock (&lock);                                                \
    CUresult result = injected_error (#name, __builtin_return_address (0));    \
    if (!result)                                                               \
      {                                                                        \
        __VA_ARGS__;                                                           \
      }                                                                        \
    pthread_mutex_unlock (&lock);                                              \
    return result;                                                             \
  }

static CUcontext
context (void)
{
  REQUIRE (current && current->references && !current->is_destroyed);
  return current;
}

static int
stored_type (const void *start, size_t bytes)
{
  for (struct memory *memory = memories; memory; memory = memory->next)
    if (range_holds (memory->range, range_of (start, bytes)))
      return memory->type;
  return 0;
}

static int
memory_type (const void *start, size_t bytes)
{
  int type = stored_type (start, bytes);
  return type == MANAGED ? CU_MEMORYTYPE_DEVICE : type;
}

static CUstream
own_stream (CUstream stream)
{
  REQUIRE (!stream || stream->context == context ());
  return stream ? stream : &context ()->legacy;
}

static void
run_until (CUstream stream, long count)
{
  for (struct operation *work; stream->done < count; free (work))
    {
      work = stream->first;
      stream->first = work->next;
      stream->done++;
      if (work->other)
        run_until (work->other, work->other_count);
      if (work->function)
        work->function (work->argument);
      for (size_t row = 0; row < work->copy.rows; row++)
        {
          char *to = (char *)work->copy.to.device + row * work->copy.to.pitch;
          const char *from = work->copy.from.device;
          if (from)
            memmove (to, from + row * work->copy.from.pitch,
                     work->copy.row_bytes);
          else
            memset (to, work->byte, work->copy.row_bytes);
        }
      struct accplug_lane lane
          = { .threads = { work->lanes, 1 }, .blocks = { work->blocks, 1, 1 } };
      for (; lane.block[0] < work->blocks; lane.block[0]++)
        for (lane.thread[0] = 0; lane.thread[0] < work->lanes; lane.thread[0]++)
          work->kernel (work->captured, &lane);
    }
}

static struct operation *
enqueue (CUstream stream, const void *captured, size_t bytes)
{
  stream = own_stream (stream);
  struct operation *work = calloc (1, sizeof *work + bytes);
  if (bytes)
    memcpy (work->captured, captured, bytes);
  *(stream->first ? &stream->last->next : &stream->first) = work;
  stream->queued++;
  return stream->last = work;
}

/* Pageable memory is read or written before the call returns.  */
static struct operation *
enqueue_copy (void *to, const void *from, size_t bytes, CUstream stream)
{
  bool captures = from && !memory_type (from, bytes);
  REQUIRE (memory_type (to, bytes) == CU_MEMORYTYPE_DEVICE
           || memory_type (from, bytes) == CU_MEMORYTYPE_DEVICE);
  struct operation *work = enqueue (stream, from, captures ? bytes : 0);
  work->copy.to.device = to;
  work->copy.from.device = captures ? work->captured : from;
  work->copy.row_bytes = bytes;
  work->copy.rows = 1;
  if (!memory_type (to, bytes))
    run_until (own_stream (stream), own_stream (stream)->queued);
  return work;
}

static void
set_node (CUgraphNode node, const struct cuda_kernel_node *kernel)
{
  const unsigned *grid = kernel->grid;
  const unsigned *block = kernel->block;
  node->bytes = *(size_t *)kernel->extra[3];
  REQUIRE (grid[0] && grid[0] <= INT32_MAX && grid[1] == 1 && grid[2] == 1
           && block[0] && block[0] * block[1] * block[2] <= 64
           && kernel->shared_bytes <= 48 << 10 && !kernel->parameters
           && node->bytes <= sizeof node->args);
  REQUIRE (context ()->limits[CU_LIMIT_STACK_SIZE] >= FRAME_BYTES + 8192
           || getenv ("FAKE_CUDA_FAIL"));
  node->kernel = *kernel;
  memcpy (node->args, kernel->extra[1], node->bytes);
}

static void
enqueue_kernel (CUgraphNode node, CUstream stream)
{
  struct operation *work = enqueue (stream, node->args, node->bytes);
  work->kernel = (accplug_cpu_kernel *)node->kernel.function;
  work->blocks = node->kernel.grid[0];
  work->lanes = node->kernel.block[0];
}

static void
write_value (void *argument)
{
  const uint64_t *words = argument;
  __atomic_store_n ((uint32_t *)words[0], words[1], __ATOMIC_RELEASE);
}

/* The runtime's own kernel.  */
void
accplug_courier (const uint64_t *args, const struct accplug_lane *lane)
{
  if (lane->thread[0])
    return;
  REQUIRE (!args[2]
           || (memory_type ((void *)args[0], args[2])
               && memory_type ((void *)args[1], args[2])));
  if (args[2])
    memcpy ((void *)args[0], (void *)args[1], args[2]);
  write_value ((uint64_t[]){ args[3], 1 });
}

static CUresult
query (CUstream stream, long count)
{
  if (!stream || stream->done >= count)
    return CUDA_SUCCESS;
  run_until (stream, stream->done + 1);
  return CUDA_ERROR_NOT_READY;
}

static void *
allocate (size_t bytes, int type)
{
  REQUIRE (bytes);
  context ()->objects++;
  struct memory *memory = malloc (sizeof *memory);
  void *start = mmap (NULL, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *memory = (struct memory){ range_of (start, bytes), type, current, memories };
  memories = memory;
  return memory->range.start;
}

static void
release (void *start, int type)
{
  struct memory **link = &memories;
  while (*link && (*link)->range.start != start)
    link = &(*link)->next;
  struct memory *memory = *link;
  REQUIRE (memory && memory->type == type);
  context ()->objects--;
  *link = memory->next;
  munmap (start, memory->range.bytes);
  free (memory);
}

/* As cudaDeviceReset does.  Whoever still uses its memory faults.  */
static void
reset (CUcontext target)
{
  for (struct memory **link = &memories, *memory; (memory = *link);)
    if (memory->context == target)
      {
        mprotect (memory->range.start, memory->range.bytes, PROT_NONE);
        *link = memory->next;
      }
    else
      link = &memory->next;
  *target = (struct CUctx_st){ .references = target->references,
                               .is_destroyed = true,
                               .id = target->id + 1 };
}

/* The runtime asks before each directive, so these are neither logged nor
   failed.  */
#ifndef BEFORE_CUDA_12
CUresult
cuCtxGetId (CUcontext asked, unsigned long long *id)
{
  *id = asked->id;
  return asked->is_destroyed ? CUDA_ERROR_CONTEXT_IS_DESTROYED : CUDA_SUCCESS;
}
#endif

CUresult
cuDevicePrimaryCtxGetState (CUdevice device, unsigned *flags, int *is_active)
{
  *flags = 0;
  *is_active = !contexts[device].is_destroyed;
  return CUDA_SUCCESS;
}

static int
major_of (CUdevice device)
{
  const char *digits = getenv ("FAKE_CUDA_MAJORS");
  /* The first GPU is new enough to start a graph's kernels early.  */
  return (digits ? digits : "98")[device] - '0';
}

static _Atomic int compilations;

/* The driver's compiler may register such a handler during any compilation.  */
static void
destroy_compiler (void)
{
  REQUIRE (!compilations);
}

static void
note_compilation (const char *text)
{
  FILE *log = fopen (getenv ("FAKE_CUDA_JIT"), "a");
  fprintf (log, "%s", syscall (SYS_gettid) == getpid () ? "needed" : "ahead");
  for (const char *name = text; (name = strstr (name, ".entry "));)
    {
      name += strlen (".entry ");
      fprintf (log, " %.*s", (int)strcspn (name, " ("), name);
    }
  fprintf (log, "\n");
  fclose (log);
  compilations++;
  atexit (destroy_compiler);
  pthread_mutex_unlock (&lock);
  usleep (20000);
  compilations--;
  pthread_mutex_lock (&lock);
}

static CUmodule
new_module (const char *code)
{
  const Elf64_Ehdr *cubin
      = strncmp (code, ELFMAG, SELFMAG) ? NULL : (const void *)code;
  size_t bytes = cubin ? cubin->e_shoff : strlen (code);
  if (!cubin && getenv ("FAKE_CUDA_JIT"))
    note_compilation (code);
  CUmodule module = calloc (1, sizeof *module + bytes + 1);
  module->bytes = bytes;
  memcpy (module->code, code, bytes + 1);
  return module;
}

static CUmodule
place_module (CUmodule module)
{
  module->context = context ();
  module->global = allocate (sizeof (void *), CU_MEMORYTYPE_DEVICE);
  return module;
}

static void
free_module (CUmodule module)
{
  REQUIRE (!module->context || module->context == context ());
  if (module->context)
    release (module->global, CU_MEMORYTYPE_DEVICE);
  free (module);
}

static CUresult
find_name (CUmodule module, const char *name)
{
  REQUIRE (module->context == context ());
  return memmem (module->code, module->bytes, name, strlen (name))
             ? CUDA_SUCCESS
             : CUDA_ERROR_NOT_FOUND;
}

/* The kernel of a test that only counts compilations.  */
static void
idle_kernel (const uint64_t *args, const struct accplug_lane *lane)
{
  (void)args;
  (void)lane;
}

CUresult
cuGetErrorName (CUresult error, const char **text)
{
  *text = error == CUDA_ERROR_ILLEGAL_ADDRESS ? "ILLEGAL_ADDRESS" : "INJECTED";
  return CUDA_SUCCESS;
}

CUresult
cuGetErrorString (CUresult error, const char **text)
{
  return cuGetErrorName (error, text);
}

/* clang-format off */
CALL (cuInit, (unsigned flags), REQUIRE (!flags))
CALL (cuDriverGetVersion, (int *version), *version = 12040)
CALL (cuDeviceGetCount, (int *count), *count = GPUS)
CALL (cuDeviceGet, (CUdevice *device, int number),
      REQUIRE (number < GPUS); *device = number)
CALL (cuDeviceGetName, (char *name, int bytes), snprintf (name, bytes, "fake"))
CALL (cuDeviceTotalMem_v2, (size_t *bytes), *bytes = MEMORY_BYTES)
CALL (cuDeviceGetAttribute, (int *value, int which, CUdevice device),
      *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
                 ? major_of (device) : 8)
CALL (cuDevicePrimaryCtxRetain, (CUcontext *place, CUdevice device),
      *place = &contexts[device]; contexts[device].references++;
      if (contexts[device].is_destroyed) contexts[device].is_destroyed = false)
CALL (cuDevicePrimaryCtxReset_v2, (CUdevice device), reset (&contexts[device]))
CALL (cuDevicePrimaryCtxRelease_v2, (CUdevice device),
      REQUIRE (contexts[device].references-- && !contexts[device].objects))
CALL (cuCtxGetCurrent, (CUcontext *place), *place = current)
CALL (cuCtxSetCurrent, (CUcontext wanted), current = wanted)

CALL (cuMemGetInfo_v2, (size_t *free_bytes, size_t *total_bytes),
      context (); *free_bytes = *total_bytes = MEMORY_BYTES)
CALL (cuMemAlloc_v2, (void **memory, size_t bytes),
      *memory = allocate (bytes, CU_MEMORYTYPE_DEVICE))
CALL (cuMemAllocManaged, (void **memory, size_t bytes),
      *memory = allocate (bytes, MANAGED))
CALL (cuMemFree_v2, (void *memory), release (memory, CU_MEMORYTYPE_DEVICE))
CALL (cuMemHostAlloc, (void **memory, size_t bytes),
      *memory = allocate (bytes, CU_MEMORYTYPE_HOST))
CALL (cuMemFreeHost, (void *memory), release (memory, CU_MEMORYTYPE_HOST))
CALL (cuMemHostRegister_v2, (void *memory, size_t bytes),
      REQUIRE (context () && memory && bytes))
CALL (cuMemHostUnregister, (void *memory), REQUIRE (context () && memory))
CALL (cuCtxSynchronize, (void),
      run_until (own_stream (NULL), own_stream (NULL)->queued))
CALL (cuPointerGetAttributes,
      (unsigned count, int *which, void **values, const void *address),
      while (count--)
        *(int *)values[count] = which[count] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE
                                  ? memory_type (address, 1)
                                  : stored_type (address, 1) == MANAGED)
#define COPY(name)                                                             \
  CALL (name, (void *to, const void *from, size_t bytes, CUstream stream),     \
        enqueue_copy (to, from, bytes, stream))
COPY (cuMemcpyHtoDAsync_v2)
COPY (cuMemcpyDtoHAsync_v2)
COPY (cuMemcpyAsync)
CALL (cuMemcpyDtoH_v2, (void *to, const void *from, size_t bytes),
      enqueue_copy (to, from, bytes, NULL);
      run_until (own_stream (NULL), own_stream (NULL)->queued))
CALL (cuMemcpy2DAsync_v2, (const struct cuda_copy_2d *copy, CUstream stream),
      REQUIRE (copy->row_bytes <= copy->from.pitch
               && copy->row_bytes <= copy->to.pitch);
      enqueue (stream, NULL, 0)->copy = *copy)
CALL (cuMemsetD8Async,
      (void *to, unsigned char byte, size_t bytes, CUstream stream),
      enqueue_copy (to, NULL, bytes, stream)->byte = byte)

CALL (cuStreamCreate, (CUstream *stream),
      *stream = calloc (1, sizeof **stream);
      (*stream)->context = context (); current->objects++)
CALL (cuStreamDestroy_v2, (CUstream stream),
      REQUIRE (stream); run_until (own_stream (stream), stream->queued);
      stream->context = NULL; current->objects--)
CALL (cuStreamQuery, (CUstream stream),
      result = query (own_stream (stream), own_stream (stream)->queued))
CALL (cuStreamSynchronize, (CUstream stream),
      run_until (own_stream (stream), own_stream (stream)->queued))
CALL (cuStreamWaitEvent, (CUstream stream, CUevent event),
      struct operation *work = enqueue (stream, NULL, 0);
      work->other = event->stream; work->other_count = event->count)
CALL (cuLaunchHostFunc,
      (CUstream stream, void (*function) (void *), void *argument),
      struct operation *work = enqueue (stream, NULL, 0);
      work->function = function; work->argument = argument)
CALL (cuStreamWriteValue32_v2, (CUstream stream, void *address, uint32_t value),
      REQUIRE (memory_type (address, sizeof value));
      struct operation *work
        = enqueue (stream, (uint64_t[]){ (uintptr_t)address, value }, 16);
      work->function = write_value; work->argument = work->captured)
CALL (cuEventCreate, (CUevent *event),
      *event = calloc (1, sizeof **event);
      (*event)->context = context (); current->objects++)
CALL (cuEventDestroy_v2, (CUevent event), event->context->objects--; free (event))
CALL (cuEventRecord, (CUevent event, CUstream stream),
      REQUIRE (event->context == context ());
      event->stream = own_stream (stream); event->count = event->stream->queued)
CALL (cuEventQuery, (CUevent event), result = query (event->stream, event->count))
CALL (cuEventElapsedTime, (float *milliseconds, CUevent start, CUevent end),
      REQUIRE (!query (start->stream, start->count)
               && !query (end->stream, end->count));
      *milliseconds = 0)

CALL (cuModuleLoadDataEx, (CUmodule *module, const void *code),
      *module = place_module (new_module (code)))
CALL (cuModuleUnload, (CUmodule module), free_module (module))
#ifndef BEFORE_CUDA_12
/* A library is its own module.  Those of the second GPU fail, as they may where
   a machine has two kinds.  */
CALL (cuLibraryLoadData, (CUmodule *library, const void *code),
      if (current == contexts) *library = new_module (code);
      else result = CUDA_ERROR_NOT_FOUND)
CALL (cuLibraryGetModule, (CUmodule *module, CUmodule library),
      *module = place_module (library))
CALL (cuLibraryUnload, (CUmodule library), free_module (library))
#endif
CALL (cuModuleGetFunction,
      (CUfunction *function, CUmodule module, const char *name),
      result = find_name (module, name);
      *function = getenv ("FAKE_CUDA_JIT") ? (void *)idle_kernel
                                           : dlsym (RTLD_DEFAULT, name))
CALL (cuModuleGetGlobal_v2,
      (void **address, size_t *bytes, CUmodule module, const char *name),
      result = find_name (module, name);
      *address = module->global; *bytes = sizeof (void *))
CALL (cuCtxGetLimit, (size_t *value, int limit),
      *value = context ()->limits[limit])
CALL (cuCtxSetLimit, (int limit, size_t value), context ()->limits[limit] = value)
CALL (cuFuncGetAttribute, (int *value, int which),
      *value = which == CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES ? FRAME_BYTES : 64)
CALL (cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *blocks), *blocks = 2)
CALL (cuLaunchKernel,
      (CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
       unsigned block_x, unsigned block_y, unsigned block_z,
       unsigned shared_bytes, CUstream stream, void **parameters, void **extra),
      struct CUgraphNode_st node;
      set_node (&node, &(struct cuda_kernel_node){
        function, { grid_x, grid_y, grid_z }, { block_x, block_y, block_z },
        shared_bytes, parameters, extra });
      enqueue_kernel (&node, stream))

/* A graph is its own executable.  */
CALL (cuGraphCreate, (CUgraph *graph),
      *graph = calloc (1, sizeof **graph); context ()->objects++)
CALL (cuGraphDestroy, (CUgraph graph), free (graph); context ()->objects--)
CALL (cuGraphAddKernelNode,
      (CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
       size_t after_count, const struct cuda_kernel_node *kernel),
      REQUIRE (!after_count || *after == &graph->nodes[graph->count - 1]);
      graph->edges += after_count;
      set_node (*node = &graph->nodes[graph->count++], kernel))
CALL (cuGraphAddDependencies_v2,
      (CUgraph graph, const CUgraphNode *from, const CUgraphNode *to),
      REQUIRE (*to == *from + 1 && context () == contexts); graph->edges++)
CALL (cuGraphInstantiate_v2, (CUgraph *executable, CUgraph graph),
      REQUIRE (graph->edges == graph->count - 1); *executable = graph)
CALL (cuGraphExecKernelNodeSetParams,
      (CUgraph graph, CUgraphNode node, const struct cuda_kernel_node *kernel),
      REQUIRE (node >= graph->nodes && node < graph->nodes + graph->count);
      set_node (node, kernel))
CALL (cuGraphExecDestroy, (CUgraph graph), REQUIRE (graph))
CALL (cuGraphLaunch, (CUgraph graph, CUstream stream),
      for (int index = 0; index < graph->count; index++)
        enqueue_kernel (&graph->nodes[index], stream))
/* clang-format on */

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What a compiled compute construct asks of the runtime.

   The plugin turns each construct into a launcher and some kernels.  The
   launcher runs on the host and is the same for every device:

     accplug_region_begin     pick the device and the queue
     accplug_fetch ...        read the scalars and pointers that never change
     accplug_map_roots        turn host addresses into device addresses
     accplug_launch ...       one call for each kernel
     accplug_region_end       undo the implicit mappings; wait unless async

   Objects hold these layouts, so a change needs a new format version.  Every
   member is eight bytes wide, which lets the plugin write words.  */

#ifndef ACCPLUG_COMMON_ABI_COMPUTE_H
#define ACCPLUG_COMMON_ABI_COMPUTE_H

#include <stdint.h>

#define ACCPLUG_FORMAT_VERSION 3
#define ACCPLUG_OLDEST_FORMAT 2

/* A place in the user's source.  */
struct accplug_site
{
  const char *file;
  const char *function;
  uint64_t line;
};

/* The device code of one object file; see abi-image.h.  */
struct accplug_image;
struct accplug_routine;

/* One thread of a kernel that runs on the CPU.  On multicore a block is one
   thread and the grid is one row of blocks.  */
struct accplug_lane
{
  uint64_t thread[2]; /* x is the vector lane, y the worker.  */
  uint64_t threads[2];
  uint64_t block[3];
  uint64_t blocks[3];
  void *shared; /* The block's shared memory, aligned to 16 bytes.  */
};

typedef void accplug_cpu_kernel (const uint64_t *args,
                                 const struct accplug_lane *lane);

enum accplug_kernel_flag
{
  /* Calls a barrier or a shuffle, so sim needs a fiber for each lane.  */
  ACCPLUG_KERNEL_COOPERATES = 1,
  /* Writes through a pointer that is no base.  */
  ACCPLUG_KERNEL_WRITES_ANYWHERE = 2,
  /* Prints or stops: only a wait in the driver flushes its output.  */
  ACCPLUG_KERNEL_PRINTS = 4,
  /* Calls a routine that is not inlined; see abi-image.h.  */
  ACCPLUG_KERNEL_CALLS = 8,
  /* For a region and all its kernels: it stores no pointer in the program's
     data.  */
  ACCPLUG_KERNEL_KEEPS_POINTERS = 1 << 20,
  /* Calls a function of libgfortran that may allocate its result.  */
  ACCPLUG_KERNEL_GETS_RESULTS = 1 << 19
};

/* Static and writable.  A null member means that target was not built.  */
struct accplug_kernel
{
  struct accplug_site site;
  const char *ptx_name; /* An entry with ARG_COUNT .u64 parameters.  */
  accplug_cpu_kernel *sim;
  accplug_cpu_kernel *multicore;
  uint64_t arg_count;
  uint64_t flags;
  void *cache; /* The runtime's own; starts null.  */
};

enum accplug_target
{
  ACCPLUG_TARGET_NVPTX = 1,
  ACCPLUG_TARGET_MULTICORE = 2,
  ACCPLUG_TARGET_SIM = 4
};

/* Bits that a region's flags have beside its kernels'.  */
enum accplug_region_flag
{
  ACCPLUG_REGION_IS_KERNELS = 1 << 16,
  ACCPLUG_REGION_IS_SERIAL = 1 << 17
};

/* Static and writable; one for each construct.  */
struct accplug_region
{
  uint64_t version; /* ACCPLUG_FORMAT_VERSION.  */
  struct accplug_site site;
  struct accplug_image *image;
  uint64_t targets; /* The accplug_target bits that were built.  */
  uint64_t flags;   /* The union of its kernels' flags.  */
  void *cache;      /* The runtime's own; starts null.  */
  /* The globals and routines that its kernels reach, or null.  */
  const struct accplug_routine *needs;
};

/* One execution of a region: uninitialised space on the launcher's stack.  */
struct accplug_frame
{
  uint64_t opaque[64];
};

enum accplug_mode
{
  ACCPLUG_RUN_SEQUENTIAL, /* Call the host fallback; no accplug_region_end. */
  ACCPLUG_RUN_KERNELS,
  /* ACCPLUG_COMPARE: as RUN_KERNELS; after accplug_map_roots the launcher
     calls the host fallback between accplug_compare_begin and _end.  */
  ACCPLUG_RUN_BOTH
};

/* ASYNC is a queue number, acc_async_noval or acc_async_sync.  */
uint64_t accplug_region_begin (struct accplug_frame *frame,
                               struct accplug_region *region, int64_t async);
void accplug_region_end (struct accplug_frame *frame);
/* The accplug_target whose kernels this execution runs.  */
uint64_t accplug_region_target (struct accplug_frame *frame);
/* Zero if the host fallback must not run; accplug_compare_end is then left
   out as well.  */
uint64_t accplug_compare_begin (struct accplug_frame *frame);
void accplug_compare_end (struct accplug_frame *frame);

enum accplug_fetch_flag
{
  /* The region might never read this address, which may be invalid: the
     value is then zero.  */
  ACCPLUG_FETCH_SPECULATIVE = 1,
  /* The launcher can do without the value; see accplug_fetch.  */
  ACCPLUG_FETCH_LAZY = 2,
  /* The value is a pointer and is wanted as a host address.  The host's copy
     serves, unless what it points to is absent while the device's copy holds
     another value: that device address is then the result.  */
  ACCPLUG_FETCH_POINTER = 4,
  /* The host's copy always serves, as for the bounds in a descriptor.  */
  ACCPLUG_FETCH_HOST = 8
};

/* Store in VALUE the BYTES (at most 16) that device code would read at
   ADDRESS: the device's copy if it is present or a device address, else the
   host's.  Return null.  With FETCH_LAZY, where that would cost a transfer or
   a wait, return the device address instead and leave the read to a kernel. */
void *accplug_fetch (struct accplug_frame *frame, const void *address,
                     uint64_t bytes, void *value, uint64_t flags);

enum accplug_root_flag
{
  ACCPLUG_ROOT_COPY_IN = 1, /* If absent, its old value is needed.  */
  ACCPLUG_ROOT_WRITTEN = 2, /* If absent, it is copied back.  */
  ACCPLUG_ROOT_BOUNDED = 4, /* LOW and HIGH hold; else it must be present.  */
  /* The region surely touches both ends.  Without this the range is an upper
     bound: present data that it meets serves, and where it is absent it
     may run past the end of the user's allocation.  */
  ACCPLUG_ROOT_EXACT = 8,
  ACCPLUG_ROOT_MUST_BE_PRESENT = 16, /* default(present).  */
  ACCPLUG_ROOT_DEVICE_POINTER = 32,  /* deviceptr: BASE passes unchanged.  */
  /* A few bytes that one thread writes once, such as a reduction's result:
     if absent they may live in host memory that the device can reach.  */
  ACCPLUG_ROOT_RESULT = 64,
  /* If absent, BASE passes unchanged: no_create, and pointers that the region
     only compares or stores.  */
  ACCPLUG_ROOT_OPTIONAL = 128,
  /* firstprivate: only read, and always a fresh copy of the host's bytes as
     they are now, even if they are present.  */
  ACCPLUG_ROOT_HOST_VALUE = 256,
  /* Though perhaps not exact, the range lies within the user's array.  */
  ACCPLUG_ROOT_VALID = 512,
  /* If it cannot be copied, that is no error: it may never be followed.  */
  ACCPLUG_ROOT_MAY_BE_UNUSED = 1024,
  /* The region stores BASE, so it is not taken for the end of other data.  */
  ACCPLUG_ROOT_STORED = 2048,
  /* A callee might reach it.  It is dropped if their constraints can tell.  */
  ACCPLUG_ROOT_FOR_CALLEES = 4096,
  /* Two such bases in one array must keep their distance.  */
  ACCPLUG_ROOT_COMPARED = 8192,
  /* Only format 2 sets these two.  A scalar that is kept in a register, and so
     may lie in no dense base.  */
  ACCPLUG_ROOT_MUST_BE_ALONE = 16384,
  ACCPLUG_ROOT_DENSE = 32768 /* The region surely touches every byte.  */
};

/* Constant facts about a base.  */
struct accplug_root_info
{
  const char *name; /* As the user writes it.  */
  uint64_t element_bytes;
  uint64_t element_kind; /* 'i', 'u', 'f', or 0 for anything else.  */
  /* Offsets of the pointers in each element that device code follows.  Where
     the base is mapped here, attach those whose targets are present, and keep
     the host's values when copying back.  */
  uint64_t pointer_count;
  const uint64_t *pointer_offsets;
};

/* A pointer from which the region derives addresses.  A null BASE, or a device
   address, passes unchanged.  An empty range maps nothing.  Absent bases that
   overlap are mapped as one block.  */
struct accplug_root
{
  char *base;
  /* The bytes [BASE + LOW, BASE + HIGH).  Without ACCPLUG_ROOT_BOUNDED they are
     an output: all that the device has of its array, if that is known.  */
  int64_t low, high;
  uint64_t flags;
  char *device; /* Out: what stands for BASE on the device.  */
};

/* At most once in a frame.  Both arrays live until accplug_region_end.  */
void accplug_map_roots (struct accplug_frame *frame, uint64_t count,
                        struct accplug_root *bases,
                        const struct accplug_root_info *infos);

/* Whether the bytes [LOW, HIGH) from DEVICE, which stands for a base's address,
   are known to be all there.  */
uint64_t accplug_root_holds (struct accplug_frame *frame, const char *device,
                             int64_t low, int64_t high);

/* Whether kernels may read all of the mapped BASE's range, which may be only a
   bound.  */
uint64_t accplug_root_is_readable (struct accplug_frame *frame,
                                   const struct accplug_root *base);

/* Whether the BYTES at HOST lie in device memory that the data clause ITEM has
   made, that it will drop uncopied, and that nothing else holds.  */
struct accplug_item;
uint64_t accplug_is_scratch (struct accplug_frame *frame,
                             const struct accplug_item *item, char *host,
                             int64_t bytes);

/* The host's address for POINTER, which a kernel has given the launcher.  */
char *accplug_host_address (struct accplug_frame *frame, char *pointer);

enum accplug_shape_flag
{
  /* The user asked for this grid, and multicore runs that many gangs too.
     Without it, multicore runs one gang for each thread, or one in all if the
     grid is a single block with SHAPE_SINGLE.  */
  ACCPLUG_SHAPE_EXACT = 1,
  /* Launch no more blocks than the device holds at once.  The count must be
     the same on every run, since it fixes the order of a reduction.  */
  ACCPLUG_SHAPE_RESIDENT = 2,
  ACCPLUG_SHAPE_SINGLE = 4,
  /* The kernel has no result, and heeds ACCPLUG_ARG_REVERSED.  */
  ACCPLUG_SHAPE_REVERSIBLE = 8,
  /* Overrides SHAPE_RESIDENT for a kernel whose blocks each add a partial
     result: the count must not follow how the kernel was assembled either, so
     the blocks may not all run at once.  */
  ACCPLUG_SHAPE_COMBINES = 256,
  /* Without this, the shape may end before TRAFFIC_BYTES.  */
  ACCPLUG_SHAPE_HAS_TRAFFIC = 512
};

/* Kernels stride over the grid, so the runtime may shrink any dimension to
   fit the device or its memory, unless SHAPE_EXACT.  The block is at most 1024
   threads, and the runtime may halve it (y first, keeping whole warps) if the
   kernel's registers demand that.  */
struct accplug_shape
{
  uint64_t grid[3];
  uint64_t block[2];
  uint64_t flags;
  uint64_t shared_bytes;      /* Dynamic shared memory; at most 48 KB.  */
  uint64_t slab_block_bytes;  /* Private storage for each block...  */
  uint64_t slab_worker_bytes; /* ...for each row of its threads...  */
  uint64_t slab_thread_bytes; /* ...and for each thread.  */
  uint64_t result_bytes;      /* At most 1024; see accplug_launch.  */
  /* For ACCPLUG_TIME: about what the launch reads and writes, and how much of
     that is uncoalesced.  */
  uint64_t traffic_bytes, scattered_bytes;
};

/* The first words of ARGS, which accplug_launch fills.  */
enum accplug_reserved_arg
{
  /* Uninitialised, aligned to 256 bytes, and this launch's alone: the sum of
     the three workspace sizes over the grid and the block that really run.  */
  ACCPLUG_ARG_SLAB,
  /* ACCPLUG_TICKETS 32-bit counters, or one on multicore.  They are zero at
     launch, and the kernel leaves them zero.  */
  ACCPLUG_ARG_TICKET,
  ACCPLUG_ARG_RESULT, /* RESULT_BYTES that the kernel writes.  */
  ACCPLUG_RESERVED_ARGS,
  /* Not zero if the kernel had better go through its data backwards.  */
  ACCPLUG_ARG_REVERSED = ACCPLUG_ARG_RESULT
};

#define ACCPLUG_TICKETS 256

/* Queue KERNEL.  With RESULT_BYTES, wait for it and copy them to RESULT.  */
void accplug_launch (struct accplug_frame *frame, struct accplug_kernel *kernel,
                     const struct accplug_shape *shape, uint64_t *args,
                     void *result);

/* Read device memory, after the work queued so far.  */
void accplug_read (struct accplug_frame *frame, const void *device,
                   uint64_t bytes, void *value);
/* Write at most 16 bytes of device memory, in queue order.  */
void accplug_write (struct accplug_frame *frame, void *device, uint64_t bytes,
                    const void *value);
/* Device memory that lives until it is freed or the region's work is done.  */
void *accplug_scratch (struct accplug_frame *frame, uint64_t bytes);
void *accplug_zeroed_scratch (struct accplug_frame *frame, uint64_t bytes);
void accplug_scratch_free (struct accplug_frame *frame, void *device);

/* Atomic additions on the CPU; each returns the old value.  */
float accplug_atomic_add_float (float *address, float value);
double accplug_atomic_add_double (double *address, double value);

/* What a sim kernel calls where a GPU has an instruction.  Warps are 32
   consecutive threads, x fastest; MASK names the lanes that take part.  */
const struct accplug_lane *accplug_sim_lane (void);
void accplug_sim_sync_block (void);
void accplug_sim_sync_warp (uint32_t mask);
uint32_t accplug_sim_shuffle (uint32_t mask, uint32_t value, uint32_t source);

#endif

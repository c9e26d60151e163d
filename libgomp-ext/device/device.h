/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The four kinds of device behind one table, and which one a thread uses.

   A device's lock guards its present table, pool and queues.  It is recursive.
   Devices and queues keep their addresses for the life of the process.  */

#ifndef ACCPLUG_DEVICE_DEVICE_H
#define ACCPLUG_DEVICE_DEVICE_H

#include "common/abi-compute.h"
#include "include/openacc.h"
#include "support/range-map.h"

#include <pthread.h>
#include <stdatomic.h>

#define WARP 32

struct accplug_global;
struct device;
struct queue;

/* One launch, as it really runs.  */
struct launch
{
  struct accplug_region *region;
  struct accplug_kernel *kernel;
  struct accplug_shape shape;
  uint64_t *args;
  bool is_urgent; /* The host is about to wait for it, or may do so unseen.  */
  int registers, local_bytes; /* Of a thread, if the device tells.  */
};

/* The workspace that SHAPE needs; SIZE_MAX if that overflows.  */
size_t workspace_bytes (const struct accplug_shape *shape);

/* Shrink the grid to at most MOST blocks, the later axes first.  */
void shape_limit_blocks (struct accplug_shape *shape, uint64_t most);

/* Called once a queued download has arrived, perhaps on another thread.  It
   may call neither the device nor its driver.  */
struct completion
{
  void (*run) (struct completion *self);
};

/* Set while the program's end waits for queued work: the memory that a download
   was meant for may be gone, like the variables of main.  */
extern atomic_bool downloads_are_abandoned;

/* What the calling thread is doing to a device.  PHASE_DISCARD is the closing
   of one that was reset: its memory, queues and code are gone already.  */
enum device_phase
{
  PHASE_USE,
  PHASE_OPEN,
  PHASE_CLOSE,
  PHASE_DISCARD
};

extern _Thread_local enum device_phase device_phase;

/* Whether a download that completes now must leave the host's memory alone.  */
static inline bool
download_is_dropped (void)
{
  return downloads_are_abandoned || device_phase == PHASE_DISCARD;
}

/* BYTES from each of COUNT rows that lie a pitch apart.  */
struct rows
{
  size_t bytes, count;
  size_t to_pitch, from_pitch;
};

/* Every failure but that of allocate is fatal.  A device that shares the host's
   memory has only count and describe.  The caller holds the device's lock, but
   for wait, catch_up, test, and follow's OTHER.  */
struct device_ops
{
  acc_device_t type;
  const char *name;
  uint64_t target; /* Its accplug_target bit; 0 for the host.  */
  bool shares_memory;
  bool runs_alone; /* Queued work proceeds while the host does not wait.  */

  /* How many there are; if none, *WHY says why.  */
  int (*count) (const char **why);
  /* The first from NUMBER on, wrapping around, that can run our code.  Null if
     all can.  */
  int (*next_usable) (int number);
  /* Fill the device's model, vendor, driver and memory_bytes.  */
  void (*describe) (struct device *);
  void (*open) (struct device *);
  void (*close) (struct device *);
  /* Whether the program's own code has reset it since it was opened.  Null if
     that cannot happen.  Needs no lock.  */
  bool (*is_reset) (struct device *);
  /* Have the calling thread's own CUDA calls use it, if this kind has such.  */
  void (*bind) (struct device *);
  void (*open_queue) (struct queue *);
  void (*close_queue) (struct queue *);

  void *(*allocate) (struct device *, size_t bytes); /* Null if full.  */
  void (*release) (struct device *, void *memory);
  size_t (*free_bytes) (struct device *);
  bool (*owns) (struct device *, const void *address);
  /* Whether the host can use ADDRESS too.  Null if it never can.  */
  bool (*shares) (struct device *, const void *address);
  /* Have the host's own accesses to MEMORY reach host_access_explain.  */
  void (*fence) (struct range memory);
  int poison; /* The byte that fills new memory, or 0 for none.  */

  /* The caller may change HOST as soon as this returns.  */
  void (*upload) (struct queue *, void *device, const void *host, size_t bytes);
  /* Without DONE, return when the bytes have arrived.  */
  void (*download) (struct queue *, void *host, const void *device,
                    size_t bytes, struct completion *done);
  /* FROM may lie on another device of this kind.  */
  void (*copy) (struct queue *, void *to, const void *from, struct rows);
  void (*fill) (struct queue *, void *device, int byte, size_t bytes);

  /* Shrink the launch's shape to what the device can run.  */
  void (*fit) (struct queue *, struct launch *);
  void (*launch) (struct queue *, const struct launch *);
  /* Start the launches that are being held back, if this kind holds any.  */
  void (*submit) (struct device *);
  /* Have IMAGE's code find GLOBAL at ADDRESS, in REGION's later launches.  */
  void (*bind_global) (struct queue *, const struct accplug_region *region,
                       const struct accplug_image *image,
                       const struct accplug_global *global, void *address);

  void (*wait) (struct queue *);
  /* Wait at least for the work from before the last wait or call of this.  Only
     a device that runs alone has it.  */
  void (*catch_up) (struct queue *);
  bool (*test) (struct queue *);
  /* Hold later work until OTHER's work so far is done.  */
  void (*follow) (struct queue *, struct queue *other);

  /* Note when the queue gets here.  mark_time waits for that, frees the mark,
     and gives the moment as clock_now would have.  */
  void *(*mark) (struct queue *);
  int64_t (*mark_time) (struct queue *, void *mark);
};

enum fault_hint
{
  HINT_EXTENT, /* It is absent, and its extent is not known.  */
  FAULT_HINTS
};

struct device
{
  const struct device_ops *ops;
  int number;     /* As the user counts: from 0, within its kind.  */
  char label[24]; /* For messages: "nvidia device 0".  */
  pthread_mutex_t lock;
  atomic_bool is_open;
  bool was_open, was_reset;
  /* The user's own code has had some of its addresses or streams.  */
  bool is_exposed;

  char model[128], driver[32];
  const char *vendor;
  size_t memory_bytes;

  struct present_table *table;
  struct pool *pool;
  struct queue *sync_queue; /* The head of the list of all its queues.  */
  uint64_t clock;           /* Counts the work given to all its queues.  */
  uint64_t epoch;           /* See host_cache_forget_reachable.  */
  struct unread *unread;    /* Work that ACCPLUG_TIME has yet to time.  */
  unsigned unread_count;
  /* See note_fault_hint: for each cause, the last name and its region's line.
   */
  struct
  {
    char name[64];
    uint64_t line;
  } fault_hints[FAULT_HINTS];
  void *backend;  /* The operations' own.  */
  void *images;   /* The image loader's own.  */
  void *declared; /* The declare directive's own.  */
};

/* The calling thread's device; it need not be open.  */
struct device *device_current (const struct accplug_site *site);

/* The same, but a program that has not chosen yet gets the best device among
   TARGETS, a set of accplug_target bits.  */
struct device *device_current_among (const struct accplug_site *site,
                                     uint64_t targets);

/* The kind that TYPE stands for, or null if accplug has none such.  */
const struct device_ops *device_kind (const struct accplug_site *site,
                                      acc_device_t type);
int device_count (const struct device_ops *kind);

/* Device NUMBER of KIND, or if NUMBER is negative the one that this thread
   would use.  An absent device is fatal.  */
struct device *device_get (const struct accplug_site *site,
                           const struct device_ops *kind, int64_t number);

/* The number of KIND's device that a program gets if it chooses none.  */
int device_default_number (const struct device_ops *kind);

/* Make DEVICE the calling thread's.  */
void device_select (struct device *device);
/* The same, for one that the program names by its number: the program's own
   CUDA calls go there too, from now on.  */
void device_select_numbered (struct device *device,
                             const struct accplug_site *site);

/* After work on USED, leave the thread's own CUDA calls to its current
   device.  */
void device_rebind (const struct device *used);

/* Each does nothing if the device is in that state already.  Closing waits for
   its work, and drops all its data.  */
void device_open (struct device *device, const struct accplug_site *site);
void device_close (struct device *device, const struct accplug_site *site);

/* Whether DEVICE is open.  One that the program has reset is closed first.  */
bool device_is_open (struct device *device);

/* Whether DEVICE can use ADDRESS as it is.  */
bool device_owns (struct device *device, const void *address);
/* Whether the host can use it too: it is managed memory.  Needs the lock.  */
bool device_shares (struct device *device, const void *address);

/* Wait for all of DEVICE's work.  */
void device_finish (struct device *device);

/* Call VISIT for each open device.  */
void devices_visit (void (*visit) (struct device *device));

extern _Thread_local unsigned device_locks_held;

static inline void
device_lock (struct device *device)
{
  device_locks_held++;
  pthread_mutex_lock (&device->lock);
}

static inline void
device_unlock (struct device *device)
{
  pthread_mutex_unlock (&device->lock);
  device_locks_held--;
}

#endif

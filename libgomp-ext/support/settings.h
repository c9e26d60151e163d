/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The environment variables, read once when the runtime is loaded.  */

#ifndef ACCPLUG_SUPPORT_SETTINGS_H
#define ACCPLUG_SUPPORT_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_DEVICES 64

enum notify_flag
{
  NOTIFY_LAUNCHES = 1,
  NOTIFY_TRANSFERS = 2,
  NOTIFY_REGIONS = 4,
  NOTIFY_WAITS = 8,
  NOTIFY_MEMORY = 16
};

struct settings
{
  const char *device_type; /* Null if unset, as are the other texts.  */
  int device_number;       /* -1 if unset.  */
  long node_ranks;         /* How many MPI ranks share this machine.  */
  const char *profile_libraries;
  int cores; /* For multicore; 0 leaves it to OpenMP.  */

  unsigned notify;
  bool time;
  const char *timeline;
  bool compare;
  double tolerance; /* Negative if each type has its own.  */
  bool synchronous; /* Wait after everything, async clause or not.  */
  bool pool, graphs;
  int copy_threads;               /* 0 if it follows from the cores.  */
  size_t heap_bytes, stack_bytes; /* Of a GPU; 0 for the default.  */

  int sim_devices;
  size_t sim_memory;
  uint64_t sim_seed;
  bool sim_guard;
};

extern struct settings settings;

void settings_read (void);

#endif

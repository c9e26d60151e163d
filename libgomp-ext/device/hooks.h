/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What this folder asks of the layers above it.  api/start.c fills it in when
   the runtime is loaded.  */

#ifndef ACCPLUG_DEVICE_HOOKS_H
#define ACCPLUG_DEVICE_HOOKS_H

#include "device/trace.h"

enum device_kind
{
  KIND_CUDA,
  KIND_MULTICORE,
  KIND_HOST,
  KIND_SIM,
  KIND_COUNT
};

struct hooks
{
  const struct device_ops *kinds[KIND_COUNT];

  /* Before any device opens.  */
  void (*start) (void);
  /* For a device with memory of its own: it has opened; its queues are idle;
     it is about to close; an action is about to use it.  */
  void (*open) (struct device *);
  void (*idle) (struct device *);
  void (*close) (struct device *);
  void (*refresh) (struct device *);
  void (*reclaim) (void); /* Free the memory that only saves time.  */
  void (*out_of_memory) (const struct action *, const char *name, size_t bytes);
  void (*event) (const struct action *, struct span *, bool ends);
};

extern struct hooks hooks;

#endif

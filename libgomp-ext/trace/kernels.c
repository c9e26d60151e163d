/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* ACCPLUG_TIME: choose the launches to time, and say how each region's slowest
   kernel used the GPU.

   To time a launch keeps it out of a graph and can triple its cost.  So ever
   fewer are timed, at random, and each stands for those since the last.  */

#include "trace/kernels.h"
#include "support/checked.h"

#include <stdio.h>

enum
{
  /* About this many are timed each time that their number doubles.  */
  SAMPLES = 32,
  /* Fewer threads than this leave most of any recent GPU idle.  */
  FEW_THREADS = 8192,
  /* A launch that is shorter, in nanoseconds, has nothing to gain.  */
  SHORT_LAUNCH = 20000
};

static uint64_t
threads_of (const struct accplug_shape *shape)
{
  return shape->grid[0] * shape->grid[1] * shape->grid[2] * shape->block[0]
         * shape->block[1];
}

struct launch_class *
kernels_count (struct launch_class **classes, const struct launch *launch)
{
  const struct accplug_shape *shape = &launch->shape;
  int bits = __builtin_clzl (threads_of (shape) | shape->traffic_bytes | 1);
  struct launch_class *class = *classes;
  while (class && (class->kernel != launch->kernel || class->size_bits != bits))
    class = class->next;
  if (!class)
    {
      class = checked_malloc (sizeof *class);
      *class = (struct launch_class){ .next = *classes,
                                      .kernel = launch->kernel,
                                      .size_bits = bits };
      *classes = class;
    }
  class->latest = *launch;
  class->count++;
  class->bytes += (double)shape->traffic_bytes;
  class->scattered_bytes += (double)shape->scattered_bytes;
  return class;
}

uint64_t
kernels_sample (struct launch_class *class, bool all)
{
  if (!all && class->count < class->next_timed)
    return 0;
  uint64_t weight = class->count - class->last_timed;
  uint64_t noise = class->count * UINT64_C (0x9e3779b97f4a7c15) >> 32;
  class->last_timed = class->count;
  class->next_timed = class->count + 1 + noise % (class->count / SAMPLES + 1);
  class->weight += weight;
  return weight;
}

static double
class_time (const struct launch_class *class)
{
  return class->weighted_time * (double)class->count / (double)class->weight;
}

int64_t
kernels_time (const struct launch_class *classes)
{
  double time = 0;
  for (; classes; classes = classes->next)
    time += class_time (classes);
  return (int64_t)time;
}

static const struct launch_class *
slowest (const struct launch_class *classes)
{
  const struct launch_class *found = classes;
  for (; classes; classes = classes->next)
    if (class_time (classes) > class_time (found))
      found = classes;
  return found;
}

void
kernels_print_heading (void)
{
  fprintf (stderr,
           "accplug: slowest kernel of each region\n"
           "%9s %7s %9s %11s %9s  %s\n",
           "blocks", "threads", "registers", "local bytes", "GB/s", "region");
}

/* Print NUMBER in WIDTH columns if IS_KNOWN, and else a dash.  */
static void
print_cell (int width, bool is_known, double number)
{
  if (is_known)
    fprintf (stderr, "%*.0f ", width, number);
  else
    fprintf (stderr, "%*s ", width, "-");
}

void
kernels_print_shape (const struct launch_class *classes, const char *file,
                     uint64_t line)
{
  const struct launch_class *class = slowest (classes);
  const struct launch *launch = &class->latest;
  uint64_t block = launch->shape.block[0] * launch->shape.block[1];
  fprintf (stderr, "%9lu %7lu ", threads_of (&launch->shape) / block, block);
  print_cell (9, launch->registers, launch->registers);
  print_cell (11, launch->registers, launch->local_bytes);
  print_cell (9, class->bytes > 0 && class_time (class) > 0,
              class->bytes / class_time (class));
  fprintf (stderr, " %s:%lu\n", file, line);
}

void
kernels_print_advice (const struct launch_class *classes, const char *file,
                      uint64_t line)
{
  const struct launch_class *class = slowest (classes);
  uint64_t threads = threads_of (&class->latest.shape);
  if (class_time (class) < (double)class->count * SHORT_LAUNCH)
    return;
  if (threads < FEW_THREADS)
    fprintf (stderr,
             "%s:%lu: accplug: this region leaves most of the GPU idle, with "
             "%lu %s\n  let more of its loops run in parallel; "
             "-fplugin-arg-accplug-info says why they do not\n",
             file, line, threads, threads == 1 ? "thread" : "threads");
  if (2 * class->scattered_bytes > class->bytes)
    fprintf (stderr,
             "%s:%lu: accplug: most of this region's accesses are "
             "uncoalesced\n  lay its arrays out so that neighbouring "
             "iterations of the parallel loop use neighbouring elements\n",
             file, line);
}

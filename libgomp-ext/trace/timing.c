/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* ACCPLUG_TIME: add up launches and transfers by directive, and print a table
   when the program ends.

   Work is timed by marks on its own queue, which are read much later, so that
   timing changes neither its order nor its overlap.  */

#include "support/checked.h"
#include "support/clock.h"
#include "support/message.h"
#include "support/settings.h"
#include "trace/kernels.h"
#include "trace/timeline.h"
#include "trace/timing.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum work
{
  KERNEL,
  UPLOAD,
  DOWNLOAD,
  WORK_KINDS
};

static const char *const work_names[WORK_KINDS]
    = { "kernel", "upload", "download" };

enum
{
  MOST_UNREAD = 4096,
  /* A region gets advice if it takes this part of the kernels' time.  */
  LEAST_SHARE = 20,
  /* What counts as data that is copied again and again.  */
  MANY_COPIES = 10,
  LEAST_REPEATED_BYTES = 1024
};

struct total
{
  uint64_t count, bytes;
  int64_t time;
};

/* What one directive did; with a NAME, what it did to that variable.  */
struct row
{
  const char *file, *name, *function;
  uint64_t line;
  bool is_update;
  struct total totals[WORK_KINDS];
  const void *last_copied[WORK_KINDS];
  uint64_t repeats[WORK_KINDS];
  struct launch_class *classes; /* Of its launches on a queue.  */
};

/* Work whose marks have not been read.  */
struct unread
{
  struct row *row;
  enum work work;
  struct launch_class *class; /* If not null, it stands for WEIGHT launches.  */
  uint64_t weight;
  struct timeline_slice slice;
  struct queue *queue;
  void *start_mark, *end_mark;
  struct unread *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *row_tree;
static struct row **rows;
static size_t row_count;
static pid_t timed_process;

static int
compare_rows (const void *left, const void *right)
{
  const struct row *one = left;
  const struct row *other = right;
  int order = strcmp (one->file, other->file);
  if (!order)
    order = (one->line > other->line) - (one->line < other->line);
  return order ? order : strcmp (one->name, other->name);
}

static struct row *
find_row (const struct action *action, const char *name)
{
  const struct accplug_site *site = action->site;
  struct row key = { .file = site ? site->file : "(runtime routines)",
                     .line = site ? site->line : 0,
                     .name = name };
  struct row **found = tfind (&key, &row_tree, compare_rows);
  if (found)
    return *found;
  struct row *row = checked_malloc (sizeof *row);
  *row = (struct row){ .file = lasting_text (key.file),
                       .line = key.line,
                       .name = lasting_text (name),
                       .function = lasting_text (site ? site->function : ""),
                       .is_update = action->construct == acc_construct_update };
  tsearch (row, &row_tree, compare_rows);
  return ARRAY_PUSH (rows, row_count, row);
}

static void
add_time (struct unread *work)
{
  if (work->slice.end < work->slice.start)
    work->slice.end = work->slice.start;
  pthread_mutex_lock (&lock);
  int64_t time = work->slice.end - work->slice.start;
  if (work->class)
    work->class->weighted_time += (double)time * (double)work->weight;
  else
    work->row->totals[work->work].time += time;
  timeline_add (&work->slice);
  pthread_mutex_unlock (&lock);
  free (work);
}

void
trace_collect (struct device *device)
{
  for (struct unread *work; (work = device->unread); add_time (work))
    {
      device->unread = work->next;
      work->slice.start
          = device->ops->mark_time (work->queue, work->start_mark);
      work->slice.end = device->ops->mark_time (work->queue, work->end_mark);
    }
  device->unread_count = 0;
}

static void
count_copy (const struct action *action, const struct span *span,
            enum work work, const char **name)
{
  struct row *variable = find_row (action, span->name);
  variable->totals[work].count++;
  variable->totals[work].bytes += span->host.bytes;
  variable->repeats[work] += variable->last_copied[work] == span->host.start
                             || variable->last_copied[work] == span->device;
  variable->last_copied[work]
      = action->implicit ? span->device : span->host.start;
  *name = variable->name;
}

/* Count SPAN, and start to time it; null if it is not to be timed.  */
static struct unread *
start_work (const struct action *action, const struct span *span,
            enum work kind)
{
  struct queue *queue = action->queue;
  struct unread work = { .work = kind, .weight = 1, .queue = queue };
  pthread_mutex_lock (&lock);
  struct row *row = work.row = find_row (action, "");
  const char *name = row->function;
  row->totals[kind].count++;
  row->totals[kind].bytes += span->host.bytes;
  if (kind != KERNEL)
    count_copy (action, span, kind, &name);
  else if (queue)
    {
      work.class = kernels_count (&row->classes, span->launch);
      work.weight = kernels_sample (work.class, settings.timeline);
    }
  pthread_mutex_unlock (&lock);
  if (!work.weight)
    return NULL;
  work.start_mark = queue ? action->device->ops->mark (queue) : NULL;
  work.slice = (struct timeline_slice){ action->device,
                                        queue ? queue->number : acc_async_sync,
                                        work_names[kind],
                                        name,
                                        row->file,
                                        row->line,
                                        span->host.bytes,
                                        clock_now (),
                                        0 };
  return memcpy (checked_malloc (sizeof work), &work, sizeof work);
}

void
timing_event (const struct action *action, struct span *span, bool ends)
{
  enum work kind = span->event == acc_ev_enqueue_launch_start     ? KERNEL
                   : span->event == acc_ev_enqueue_upload_start   ? UPLOAD
                   : span->event == acc_ev_enqueue_download_start ? DOWNLOAD
                                                                  : WORK_KINDS;
  if (kind != WORK_KINDS && !ends)
    span->timing = start_work (action, span, kind);
  struct unread *work = span->timing;
  if (!ends || !work)
    return;
  struct device *device = action->device;
  if (!work->queue)
    {
      work->slice.end = clock_now ();
      add_time (work);
      return;
    }
  work->end_mark = device->ops->mark (work->queue);
  work->next = device->unread;
  device->unread = work;
  if (++device->unread_count == MOST_UNREAD)
    trace_collect (device);
}

static int64_t
row_time (const struct row *row)
{
  return row->totals[KERNEL].time + row->totals[UPLOAD].time
         + row->totals[DOWNLOAD].time;
}

static int
compare_times (const void *left, const void *right)
{
  const struct row *one = *(struct row *const *)left;
  const struct row *other = *(struct row *const *)right;
  int order = (row_time (one) < row_time (other))
              - (row_time (one) > row_time (other));
  return order ? order : compare_rows (one, other);
}

static void
print_totals (const struct total *totals)
{
  fprintf (stderr, "%9lu %11.3f %13lu %13lu %11.3f  ", totals[KERNEL].count,
           (double)totals[KERNEL].time / 1e6, totals[UPLOAD].bytes,
           totals[DOWNLOAD].bytes,
           (double)(totals[UPLOAD].time + totals[DOWNLOAD].time) / 1e6);
}

static void
print_repeats (const struct row *row)
{
  for (enum work work = UPLOAD; work <= DOWNLOAD; work++)
    {
      const struct total *total = &row->totals[work];
      if (row->repeats[work] + 1 >= MANY_COPIES
          && total->bytes / total->count >= LEAST_REPEATED_BYTES)
        fprintf (stderr,
                 "%s:%lu: accplug: '%s' is copied %s again and again: "
                 "%lu times, %s in all\n  %s\n",
                 row->file, row->line, row->name,
                 work == UPLOAD ? "to the device" : "to the host", total->count,
                 bytes_phrase (total->bytes).text,
                 row->is_update
                     ? "update less often, or only the part that is needed"
                     : "keep it on the device with a data construct around "
                       "the outer loop");
    }
}

/* TOTAL is the time of all kernels.  */
static void
print_kernels (int64_t total)
{
  bool has_heading = false;
  for (struct row **row = rows; row < rows + row_count; row++)
    if ((*row)->classes)
      {
        if (!has_heading)
          kernels_print_heading ();
        has_heading = true;
        kernels_print_shape ((*row)->classes, (*row)->file, (*row)->line);
      }
  for (struct row **row = rows; row < rows + row_count; row++)
    if ((*row)->classes && (*row)->totals[KERNEL].time >= total / LEAST_SHARE)
      kernels_print_advice ((*row)->classes, (*row)->file, (*row)->line);
}

__attribute__ ((destructor)) static void
print_table (void)
{
  if (timed_process != getpid ())
    return;
  pthread_mutex_lock (&lock);
  for (size_t index = 0; index < row_count; index++)
    rows[index]->totals[KERNEL].time += kernels_time (rows[index]->classes);
  if (row_count)
    qsort (rows, row_count, sizeof (struct row *), compare_times);
  fprintf (stderr, "accplug: time by region\n%9s %11s %13s %13s %11s  %s\n",
           "launches", "kernel ms", "bytes up", "bytes down", "copy ms",
           "region");
  struct total sums[WORK_KINDS] = { 0 };
  for (size_t index = 0; index < row_count; index++)
    {
      const struct row *row = rows[index];
      if (*row->name)
        continue;
      print_totals (row->totals);
      fprintf (stderr, "%s:%lu %s\n", row->file, row->line, row->function);
      for (enum work work = KERNEL; work < WORK_KINDS; work++)
        {
          sums[work].count += row->totals[work].count;
          sums[work].bytes += row->totals[work].bytes;
          sums[work].time += row->totals[work].time;
        }
    }
  print_totals (sums);
  fputs ("total\n", stderr);
  print_kernels (sums[KERNEL].time);
  for (size_t index = 0; index < row_count; index++)
    print_repeats (rows[index]);
  timeline_close ();
  pthread_mutex_unlock (&lock);
}

void
timing_start (void)
{
  if (settings.timeline)
    timeline_open (settings.timeline);
  timed_process = getpid ();
}

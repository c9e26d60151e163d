/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Write the timeline as it grows.  */

#include "trace/timeline.h"
#include "support/clock.h"
#include "support/message.h"

#include <errno.h>
#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>
#include <unistd.h>

static FILE *file;
static int64_t origin;
static const char *separator = "";
static void *named_tracks; /* A tree whose keys are numbers.  */

/* A child must not write what its parent has yet to.  */
static void
leave_to_parent (void)
{
  if (file)
    __fpurge (file);
  file = NULL;
}

void
timeline_open (const char *pattern)
{
  char path[PATH_MAX];
  const char *mark = strstr (pattern, "%p");
  if (mark)
    snprintf (path, sizeof path, "%.*s%d%s", (int)(mark - pattern), pattern,
              getpid (), mark + 2);
  file = fopen (mark ? path : pattern, "we");
  if (!file)
    fatal (NULL,
           "ACCPLUG_TIME: cannot write '%s': %s\n"
           "  name another file, or set it to 1 for the table alone",
           pattern, strerror (errno));
  pthread_atfork (NULL, NULL, leave_to_parent);
  origin = clock_now ();
  fputs ("{\"traceEvents\":[", file);
  fflush (file);
}

void
timeline_close (void)
{
  if (!file)
    return;
  fputs ("\n]}\n", file);
  if (fclose (file) != 0)
    inform (NULL, "ACCPLUG_TIME: the timeline is incomplete: %s",
            strerror (errno));
  file = NULL;
}

static void
print_string (const char *key, const char *text)
{
  fprintf (file, "\"%s\":\"", key);
  for (; *text; text++)
    if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
      fprintf (file, "\\u%04x", *text);
    else
      fputc (*text, file);
  fputc ('"', file);
}

static void
begin_event (char phase, long process, long thread, const char *name)
{
  fprintf (file, "%s\n{\"ph\":\"%c\",\"pid\":%ld,\"tid\":%ld,", separator,
           phase, process, thread);
  print_string ("name", name);
  separator = ",";
}

static void
name_track (const struct timeline_slice *slice, long process, long thread)
{
  void *key = (void *)(process << 32 | thread);
  if (tfind (key, &named_tracks, address_compare))
    return;
  tsearch (key, &named_tracks, address_compare);
  begin_event ('M', process, thread, "process_name");
  fprintf (file, ",\"args\":{\"name\":\"%s\"}}", slice->device->label);
  begin_event ('M', process, thread, "thread_name");
  if (slice->queue >= 0 && slice->queue != DEFAULT_QUEUE)
    fprintf (file, ",\"args\":{\"name\":\"queue %ld\"}}", slice->queue);
  else
    fprintf (file, ",\"args\":{\"name\":\"%s\"}}",
             slice->queue == acc_async_sync ? "synchronous" : "default queue");
}

void
timeline_add (const struct timeline_slice *slice)
{
  if (!file)
    return;
  long process = slice->device->ops->type * 100L + slice->device->number;
  long thread = process * 10000 + slice->queue - acc_async_sync;
  name_track (slice, process, thread);
  begin_event ('X', process, thread, slice->name);
  /* No %f: the user's locale may write a decimal comma.  */
  int64_t start = slice->start > origin ? slice->start - origin : 0;
  int64_t length = slice->end - slice->start;
  fprintf (file,
           ",\"cat\":\"%s\",\"ts\":%ld.%03ld,\"dur\":%ld.%03ld,\"args\":{",
           slice->category, start / 1000, start % 1000, length / 1000,
           length % 1000);
  print_string ("file", slice->file);
  fprintf (file, ",\"line\":%lu,\"bytes\":%zu}}", slice->line, slice->bytes);
}

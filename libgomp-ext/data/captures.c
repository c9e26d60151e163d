/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Give data a second copy on a device that shares the host's memory.

   Code for such a device uses the host's addresses, however it comes by them.
   So a copy changes places with its original while a compute construct
   runs.  */

#include "data/captures.h"
#include "support/checked.h"
#include "support/message.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct capture
{
  struct range host;
  char *other; /* The copy, or while it is shown the host's own values.  */
  size_t uses;
  struct capture *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct capture *_Atomic captures;
static size_t viewers; /* The threads that are in a compute construct.  */
/* This thread's constructs, counted from the first that showed the copies.  */
static _Thread_local size_t depth;

bool
captures_exist (void)
{
  return captures;
}

static struct capture *find (struct range host)
{
  struct capture *each = captures;
  while (each && !range_meets (each->host, host))
    each = each->next;
  return each;
}

/* Bytes that agree are not written, since a constant's may be read-only.  */
static void
exchange (struct capture *capture)
{
  char *host = capture->host.start, *other = capture->other;
  for (size_t at = 0; at < capture->host.bytes; at++)
    if (host[at] != other[at])
      {
        char kept = host[at];
        host[at] = other[at];
        other[at] = kept;
      }
}

void
capture_hold (const struct accplug_site *site, const char *name,
              struct range host, bool is_zero)
{
  pthread_mutex_lock (&lock);
  struct capture *capture = find (host);
  bool is_partial = capture && !range_holds (capture->host, host);
  if (!capture)
    {
      capture = checked_malloc (sizeof *capture);
      *capture = (struct capture){ host, checked_calloc (1, host.bytes), 0,
                                   captures };
      if (!is_zero)
        memcpy (capture->other, host.start, host.bytes);
      if (viewers)
        exchange (capture);
      captures = capture;
    }
  capture->uses++;
  pthread_mutex_unlock (&lock);
  if (is_partial)
    fatal (site,
           "only a part of '%s' is captured already\n"
           "  widen the section of the outer clause",
           name);
}

bool capture_is_last (struct range host)
{
  pthread_mutex_lock (&lock);
  struct capture *capture = find (host);
  bool is_last = capture && capture->uses == 1;
  pthread_mutex_unlock (&lock);
  return is_last;
}

void capture_release (struct range host)
{
  pthread_mutex_lock (&lock);
  struct capture *capture = find (host);
  if (capture && !--capture->uses)
    {
      if (viewers)
        exchange (capture);
      if (captures == capture)
        captures = capture->next;
      for (struct capture *each = captures; each; each = each->next)
        if (each->next == capture)
          each->next = capture->next;
      free (capture->other);
      free (capture);
    }
  pthread_mutex_unlock (&lock);
}

static void
copy_elements (char *target, const char *source, size_t bytes, uint64_t rank,
               const int64_t *extents)
{
  if (!rank && memcmp (target, source, bytes) != 0)
    memcpy (target, source, bytes);
  for (int64_t index = 0; rank && index < extents[2 * rank - 1]; index++)
    copy_elements (target + index * extents[2 * rank],
                   source + index * extents[2 * rank], extents[0], rank - 1,
                   extents);
}

void
capture_transfer (struct range span, uint64_t rank, const int64_t *extents,
                  bool to_copy)
{
  pthread_mutex_lock (&lock);
  for (struct capture *each = captures; each; each = each->next)
    if (range_meets (each->host, span))
      {
        struct range part = range_intersection (span, each->host);
        char *other = each->other + (part.start - each->host.start);
        bool to_other = to_copy == !viewers;
        copy_elements (to_other ? other : part.start,
                       to_other ? part.start : other, part.bytes,
                       part.bytes == span.bytes ? rank : 0, extents);
      }
  pthread_mutex_unlock (&lock);
}

static void
count_viewer (bool arrives)
{
  pthread_mutex_lock (&lock);
  if (arrives ? !viewers++ : !--viewers)
    for (struct capture *each = captures; each; each = each->next)
      exchange (each);
  pthread_mutex_unlock (&lock);
}

void
captures_show (void)
{
  if ((depth || captures) && !depth++)
    count_viewer (true);
}

void
captures_hide (void)
{
  if (depth && !--depth)
    count_viewer (false);
}

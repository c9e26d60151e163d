/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The helper threads.  The caller works too, and pieces go to whoever is free,
   so a helper that is asleep or has lost its core delays nobody for long.  */

#include "support/copy-threads.h"
#include "support/polling.h"
#include "support/service.h"
#include "support/settings.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum
{
  PIECE_BYTES = 32 << 10,
  SMALLEST_SHARED = 4 * PIECE_BYTES,
  MOST_THREADS = 12,
  /* How long a helper looks for more work, in nanoseconds.  */
  AWAKE_TIME = 300000
};

static struct crew
{
  pthread_mutex_t caller; /* One job at a time.  */
  bool started;
  void (*work) (void *, size_t, size_t);
  void *context;
  size_t bytes, pieces;
  _Alignas(64) atomic_size_t unclaimed;
  _Alignas(64) atomic_size_t unfinished;
  pthread_mutex_t lock;
  pthread_cond_t wake;
} crew = { .caller = PTHREAD_MUTEX_INITIALIZER,
           .lock = PTHREAD_MUTEX_INITIALIZER,
           .wake = PTHREAD_COND_INITIALIZER };

/* Do pieces until none is left; return whether there was any.  */
static bool
take_pieces (void)
{
  bool worked = false;
  for (size_t left = crew.unclaimed; left;)
    if (atomic_compare_exchange_weak (&crew.unclaimed, &left, left - 1))
      {
        size_t offset = (crew.pieces - left) * PIECE_BYTES;
        size_t bytes = crew.bytes - offset;
        crew.work (crew.context, offset,
                   bytes < PIECE_BYTES ? bytes : PIECE_BYTES);
        crew.unfinished--;
        worked = true;
        left = crew.unclaimed;
      }
  return worked;
}

static void *
help (void *unused)
{
  for (struct polling idle = polling_begin ();;)
    if (take_pieces ())
      idle = polling_begin ();
    else if (idle.now - idle.start < AWAKE_TIME)
      polling_pause (&idle);
    else
      {
        pthread_mutex_lock (&crew.lock);
        if (!crew.unclaimed)
          pthread_cond_wait (&crew.wake, &crew.lock);
        pthread_mutex_unlock (&crew.lock);
        idle = polling_begin ();
      }
  return unused;
}

static long
thread_count (void)
{
  return settings.copy_threads ? settings.copy_threads
                               : MIN (own_core_count (), MOST_THREADS);
}

static void
forget_helpers (void)
{
  crew = (struct crew){ .caller = PTHREAD_MUTEX_INITIALIZER,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .wake = PTHREAD_COND_INITIALIZER };
}

static void
start_helpers (void)
{
  crew.started = true;
  pthread_atfork (NULL, NULL, forget_helpers);
  for (long count = thread_count (); count > 1; count--)
    start_service_thread ("accplug-copy", help, NULL);
}

void
copy_without_helpers (void)
{
  pthread_mutex_lock (&crew.caller);
  crew.started = true;
  pthread_mutex_unlock (&crew.caller);
}

void
run_in_parallel (void (*work) (void *, size_t, size_t), void *context,
                 size_t bytes)
{
  if (bytes < SMALLEST_SHARED)
    {
      work (context, 0, bytes);
      return;
    }
  pthread_mutex_lock (&crew.caller);
  if (!crew.started)
    start_helpers ();
  crew.work = work;
  crew.context = context;
  crew.bytes = bytes;
  crew.pieces = (bytes + PIECE_BYTES - 1) / PIECE_BYTES;
  crew.unfinished = crew.pieces;
  pthread_mutex_lock (&crew.lock);
  crew.unclaimed = crew.pieces;
  pthread_mutex_unlock (&crew.lock);
  pthread_cond_broadcast (&crew.wake);
  take_pieces ();
  for (struct polling polling = polling_begin (); crew.unfinished;)
    polling_pause (&polling);
  pthread_mutex_unlock (&crew.caller);
}

struct copy
{
  char *to;
  const char *from;
};

static void
copy_piece (void *context, size_t offset, size_t bytes)
{
  const struct copy *copy = context;
  memcpy (copy->to + offset, copy->from + offset, bytes);
}

/* These stores do not first read the line that they overwrite.  */
static void
stream_piece (void *context, size_t offset, size_t bytes)
{
#ifdef __SSE2__
  const struct copy *copy = context;
  size_t end = offset + bytes;
  size_t head = -(uintptr_t)(copy->to + offset) % 64;
  if (head < bytes)
    {
      copy_piece (context, offset, head);
      char *to = copy->to;
      const char *from = copy->from;
      for (offset += head; offset + 64 <= end; offset += 64)
#pragma GCC unroll 4
        for (size_t part = 0; part < 64; part += sizeof (__m128i))
          _mm_stream_si128 (
              (__m128i *)(to + offset + part),
              _mm_loadu_si128 ((const __m128i *)(from + offset + part)));
      _mm_sfence ();
      bytes = end - offset;
    }
#endif
  copy_piece (context, offset, bytes);
}

void
copy_in_parallel (void *to, const void *from, size_t bytes, bool bypass_cache)
{
  run_in_parallel (bypass_cache ? stream_piece : copy_piece,
                   &(struct copy){ to, from }, bytes);
}

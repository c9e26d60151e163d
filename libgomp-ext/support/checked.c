/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Allocate on the host, or end the program with an error.  */

#include "support/checked.h"
#include "support/message.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

void
memory_exhausted (void)
{
  fatal (NULL, "the host is out of memory");
}

static void *
checked (void *memory, size_t bytes)
{
  if (!memory && bytes)
    fatal (NULL, "the host is out of memory: %s asked",
           bytes_phrase (bytes).text);
  return memory;
}

void *
checked_calloc (size_t count, size_t bytes)
{
  return checked (calloc (count, bytes), count * bytes);
}

void *
checked_malloc (size_t bytes)
{
  return checked (malloc (bytes), bytes);
}

void *
checked_realloc (void *memory, size_t bytes)
{
  return checked (realloc (memory, bytes), bytes);
}

static int
compare_texts (const void *left, const void *right)
{
  return strcmp (left, right);
}

const char *
lasting_text (const char *text)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static void *texts;
  pthread_mutex_lock (&lock);
  const char **node = tfind (text, &texts, compare_texts);
  if (!node)
    node = memory_require (
        tsearch (memory_require (strdup (text)), &texts, compare_texts));
  const char *lasting = *node;
  pthread_mutex_unlock (&lock);
  return lasting;
}

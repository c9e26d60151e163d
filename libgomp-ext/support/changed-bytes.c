/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Compare two copies in parallel, and store where they differ.  */

#include "support/changed-bytes.h"
#include "support/copy-threads.h"

#include <string.h>

enum
{
  STRIDE = 64 /* Bytes are compared this many at a time.  */
};

struct changes
{
  char *host;
  const char *before, *after;
};

static void
store_changes_in (void *context, size_t offset, size_t bytes)
{
  const struct changes *changes = context;
  char *host = changes->host + offset;
  const char *before = changes->before + offset;
  const char *after = changes->after + offset;
  for (size_t start = 0; start < bytes; start += STRIDE)
    {
      size_t end = bytes - start < STRIDE ? bytes : start + STRIDE;
      if (memcmp (before + start, after + start, end - start) == 0)
        continue;
      for (size_t index = start; index < end; index++)
        {
          /* An unchanged byte is stored elsewhere, which needs no branch.  */
          char unused;
          char *volatile place
              = before[index] != after[index] ? &host[index] : &unused;
          *place = after[index];
        }
    }
}

void
store_changed_bytes (char *host, const char *before, const char *after,
                     size_t bytes)
{
  run_in_parallel (store_changes_in, &(struct changes){ host, before, after },
                   bytes);
}

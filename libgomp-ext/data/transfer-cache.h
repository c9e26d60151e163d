/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* A write-back cache of the host's arrays, in the device's memory.

   A thread has one while it runs a loop whose every access to the host's memory
   is announced; see accplug_cache_switch.  A transfer is then a copy within the
   device.  These functions need the device's lock, and do nothing while the
   thread has no cache.  */

#ifndef ACCPLUG_DATA_TRANSFER_CACHE_H
#define ACCPLUG_DATA_TRANSFER_CACHE_H

#include "device/action.h"

/* Whether elements of this size and kind are numbers, so that neither the
   runtime nor a library takes them for pointers or text.  */
static inline bool
transfer_cache_takes (uint64_t element_bytes, uint64_t element_kind)
{
  return element_kind && element_bytes > 1;
}

/* Stand in for a transfer of HOST, which is part of an array of such numbers;
   or return false.  With MAY_HAVE_GAPS, the program did not name HOST, so the
   bytes that the device left alone may be another thread's.  */
bool transfer_cache_upload (struct action *action, const char *name,
                            void *device, struct range host);
bool transfer_cache_download (struct action *action, const char *name,
                              struct range host, const void *device,
                              bool may_have_gaps);

/* HOST is about to be read; or for the second, written.  */
void transfer_cache_flush (struct range host);
void transfer_cache_evict (struct range host);

/* Give back all the memory that the cache holds.  */
void transfer_cache_empty (void);

#endif

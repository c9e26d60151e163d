/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Copies between the host and a device, on an action's queue.

   An upload reads the host's bytes before it returns.  A download on an
   asynchronous queue writes them later.  All need the device's lock.  */

#ifndef ACCPLUG_DATA_TRANSFER_H
#define ACCPLUG_DATA_TRANSFER_H

#include "data/present.h"

/* Plain device memory.  NAME is for the trace.  */
void transfer_upload (struct action *action, const char *name, void *device,
                      const void *host, size_t bytes);
void transfer_download (struct action *action, const char *name, void *host,
                        const void *device, size_t bytes);
void transfer_copy (struct action *action, void *to, const void *from,
                    struct rows rows);
void transfer_fill (struct action *action, void *device, int byte,
                    size_t bytes);

/* Download and wait, on any queue.  */
void transfer_read (struct action *action, const char *name, void *host,
                    const void *device, size_t bytes);

/* Download BYTES into a buffer, and let APPLY spread them over HOST.  APPLY
   frees CONTEXT, and may call nothing of the device's.  */
typedef void download_filter (struct range host, const char *arrived,
                              void *context);
void transfer_download_through (struct action *action, const char *name,
                                struct range host, const void *device,
                                size_t bytes, download_filter *apply,
                                void *context);

/* Finish the downloads, queued on any device or cached, that write to HOST.  */
void transfer_settle (struct range host);

/* Whether QUEUE has any such download.  */
bool transfer_is_pending (const struct queue *queue);

/* PART of a mapping, but for its attached pointers.  */
void mapping_upload (struct action *action, const char *name,
                     struct mapping *mapping, struct range part);
void mapping_download (struct action *action, const char *name,
                       struct mapping *mapping, struct range part);

/* Set the device's copy of PART to BYTES, attached or not.  */
void mapping_store (struct action *action, const char *name,
                    struct mapping *mapping, struct range part,
                    const void *bytes);
void mapping_zero (struct action *action, struct mapping *mapping,
                   struct range part);

#endif

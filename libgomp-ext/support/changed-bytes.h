/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Write back a copy of memory whose other bytes may be someone else's.  */

#ifndef ACCPLUG_SUPPORT_CHANGED_BYTES_H
#define ACCPLUG_SUPPORT_CHANGED_BYTES_H

#include <stddef.h>

/* Store in HOST each of the BYTES of AFTER that differs from that of BEFORE. */
void store_changed_bytes (char *host, const char *before, const char *after,
                          size_t bytes);

#endif

/* What the driver needs of a peer: somewhere to keep arrays, and a wait.  */

#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C"
{
#endif

  /* Make room for the array on the device; return what to pass to works.  */
  void *peer_create (char *host, size_t bytes);
  void peer_delete (char *host, void *handle, size_t bytes);
  void peer_upload (char *host, void *handle, size_t bytes);
  void peer_download (char *host, void *handle, size_t bytes);
  void peer_wait (void);

#ifdef __cplusplus
}
#endif

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */

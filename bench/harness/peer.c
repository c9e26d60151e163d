/* The OpenACC peers.  Without -fopenacc, this is the peer of OpenMP.  */

#include "peer.h"

#ifdef STOCK
#include <openacc.h>
#endif

void *
peer_create (char *host, size_t bytes)
{
#pragma acc enter data create(host [0:bytes])
#ifdef STOCK /* Its regions take a C pointer as it is.  */
  return acc_deviceptr (host);
#else
  return host;
#endif
}

void
peer_delete (char *host, void *handle, size_t bytes)
{
#pragma acc exit data delete (host [0:bytes])
}

void
peer_upload (char *host, void *handle, size_t bytes)
{
#pragma acc update device(host [0:bytes])
}

void
peer_download (char *host, void *handle, size_t bytes)
{
#pragma acc update self(host [0:bytes])
}

void
peer_wait (void)
{
#pragma acc wait
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

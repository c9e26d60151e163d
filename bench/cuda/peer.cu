/* The peer of the CUDA versions.  */

#include <cstdio>
#include <cstdlib>

#include "../harness/peer.h"

static void
check (cudaError_t status)
{
  if (status == cudaSuccess)
    return;
  fprintf (stderr, "CUDA: %s\n", cudaGetErrorString (status));
  exit (EXIT_FAILURE);
}

void *
peer_create (char *, size_t bytes)
{
  void *device;
  check (cudaMalloc (&device, bytes));
  return device;
}

void
peer_delete (char *, void *device, size_t)
{
  check (cudaFree (device));
}

void
peer_upload (char *host, void *device, size_t bytes)
{
  check (cudaMemcpy (device, host, bytes, cudaMemcpyHostToDevice));
}

void
peer_download (char *host, void *device, size_t bytes)
{
  check (cudaMemcpy (host, device, bytes, cudaMemcpyDeviceToHost));
}

void
peer_wait ()
{
  check (cudaGetLastError ());
  check (cudaDeviceSynchronize ());
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

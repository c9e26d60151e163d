/* Host code that reads through host_data's address gets a message, also after a
   kernel has used that address.
   { dg-devices sim nvidia } { dg-shouldfail }
   { dg-output "host-touches-device.c:25: accplug: host code touched 'halo' on .* host_data gave\n.*CUDA-aware" } */

#include <stdio.h>

static double halo[100];

static void
send (const double *buffer)
{
  double sum = 0;
#pragma acc parallel loop deviceptr(buffer) reduction(+ : sum)
  for (int index = 0; index < 100; index++)
    sum += buffer[index];
  if (sum == 0)
    printf ("%g\n", buffer[50]);
}

int
main (void)
{
#pragma acc enter data copyin(halo)
#pragma acc host_data use_device(halo)
  send (halo);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

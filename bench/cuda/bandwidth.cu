/* Print the card's peak memory bandwidth, in bytes a second.  */

#include <cstdio>

int
main ()
{
  int kilohertz = 0, bits = 0;
  cudaDeviceGetAttribute (&kilohertz, cudaDevAttrMemoryClockRate, 0);
  cudaDeviceGetAttribute (&bits, cudaDevAttrGlobalMemoryBusWidth, 0);
  printf ("%g\n", 2e3 * kilohertz * bits / 8);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

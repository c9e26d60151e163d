/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The generator behind random_number in device code: Philox4x32-10, of Salmon,
   Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (SC11).

   The runtime and the GPU's library each include this once.  */

#ifndef ACCPLUG_COMMON_RANDOM_H
#define ACCPLUG_COMMON_RANDOM_H

#include <stdint.h>

/* The first half of the block for KEY and the counter (LOW, HIGH).  */
uint64_t accplug_random (uint64_t key, uint64_t low, uint64_t high);

uint64_t
accplug_random (uint64_t key, uint64_t low, uint64_t high)
{
  uint32_t keys[] = { (uint32_t)key, (uint32_t)(key >> 32) };
  uint32_t block[] = { (uint32_t)low, (uint32_t)(low >> 32), (uint32_t)high,
                       (uint32_t)(high >> 32) };
#pragma GCC unroll 10
  for (int round = 0; round < 10; round++)
    {
      uint64_t left = (uint64_t)0xd2511f53 * block[0];
      uint64_t right = (uint64_t)0xcd9e8d57 * block[2];
      block[0] = (uint32_t)(right >> 32) ^ block[1] ^ keys[0];
      block[1] = (uint32_t)right;
      block[2] = (uint32_t)(left >> 32) ^ block[3] ^ keys[1];
      block[3] = (uint32_t)left;
      keys[0] += 0x9e3779b9;
      keys[1] += 0xbb67ae85;
    }
  return (uint64_t)block[1] << 32 | block[0];
}

#endif

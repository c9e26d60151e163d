/* Arrays that a cache directive names, where they fit shared memory and where
   they do not.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include "support/check.h"

static void
look_up (int n, int size, long *restrict out, long *restrict table)
{
#pragma acc parallel loop copyin(table[1:size]) if (offload)
  for (int i = 0; i < n; i++) /* { dg-message "caches 'table'" } */
    {
#pragma acc cache(table [1:size])
      out[i] = table[1 + (out[i] * 131 + i) % size];
    }
}

/* Odd bytes, and an array that changes and so is left alone.  */
static void
filter (int n, int taps, char *out, char *in, char *weights)
{
#pragma acc parallel loop if (offload)
  for (int i = 0; i < n; i++) /* { dg-message "caches 'weights'" } */
    {
#pragma acc cache(weights[:taps], in [i:taps], out [i:1])
      int sum = 0;
      for (int tap = 0; tap < taps; tap++)
        sum += weights[tap] * in[i + tap];
      out[i] += (char)(sum % 50);
    } /* { dg-bogus "caches 'out'" "" { target *-*-* } .-7 } */
}

int
main (void)
{
  for (int size = 1; size < 5000; size += 1 + 3 * size)
    CHECK (long, 6000, look_up (3001, size, A, B));
  CHECK (long, 300000, look_up (300000, 2048, A, B));
  CHECK (long, 6000, look_up (5000, 2049, A, B));
  for (int taps = 0; taps < 40; taps += 13)
    {
      CHECK (char, 1001, filter (900, taps, A, B, C));
      CHECK (char, 20001, filter (19000, taps, A, B, C));
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Compare a nest on the device with the same nest in order.  The nests under
   test have the clause "if (offload)".  Data are small integers, so that sums
   are exact in any order.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int offload;
static size_t part;

/* Four arrays of COUNT elements of TYPE, named A to D.  */
#define CHECK(type, count, call)                                  \
  do                                                              \
    {                                                             \
      size_t bytes = 4 * (part = (count)) * sizeof (type);        \
      type *A = malloc (bytes), *expected = malloc (bytes);       \
      type *B = A + part, *C = B + part, *D = C + part;           \
      (void)D;                                                    \
      for (offload = 0; offload < 2; offload++)                   \
        {                                                         \
          for (size_t at = 0; at < 4 * part; at++)                \
            A[at] = (at * 7919 + at / 13) % 7;                    \
          call;                                                   \
          if (!offload)                                           \
            memcpy (expected, A, bytes);                          \
        }                                                         \
      if (memcmp (expected, A, bytes) != 0)                       \
        exit (printf ("line %d: %s differs\n", __LINE__, #call)); \
      free (A), free (expected);                                  \
    }                                                             \
  while (0)

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The overlap test keeps its bounds where a routine names a global.  */
/* { dg-additional-sources support/callees.c } { dg-devices sim nvidia } */

#include <assert.h>

enum
{
  COUNT = 1000
};

#pragma acc routine seq
long scaled (long value);

/* Only the runtime knows how far TABLE reaches.  */
__attribute__ ((noipa)) static void
check_gather (long *results, const long *table, const long *places)
{
#pragma acc data copy(results[0:COUNT]) copyin(table[0:COUNT], places[0:COUNT])
  /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int index = 0; index < COUNT; index++)
    results[index] = scaled (table[places[index]]);
  for (int index = 0; index < COUNT; index++)
    assert (results[index] == 3 * table[places[index]]);
}

int
main (void)
{
  static long results[COUNT], places[COUNT];
  for (int index = 0; index < COUNT; index++)
    places[index] = index * 7 % COUNT;
  check_gather (results, places, places);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A pointer that a clause names without a section is itself data, which a
   region may write.  One with a section is each gang's own copy.  */

#include <assert.h>

/* The end of present data is also the start of absent data.  */
static void
neighbours (void)
{
  static int both[8];
  int *first = both, *next = both + 4, *stored[2];
  long length = 0;
#pragma acc data copy(first[0:4])
  {
#pragma acc serial copyout(stored)
    {
      stored[0] = first;
      stored[1] = next;
    }
#pragma acc serial copy(length)
    length = next - first;
#pragma acc serial
    for (int *place = first; place != next; place++)
      *place = 7;
  }
  assert (stored[1] == next && length == 4 && both[3] == 7 && both[4] == 0);

  /* The same beside data that the region copies by itself.  */
#pragma acc serial copyout(stored)
  {
    for (int i = 0; i < 4; i++)
      first[i]++;
    stored[0] = stored[1] = next;
  }
  assert (stored[0] == next && both[3] == 8);
}

int
main (void)
{
  int values[4] = { 1, 2, 3, 4 }, *walker = values, sum = 0;
  char *token = (char *)0x120, *result = 0;
#pragma acc serial copyout(result) deviceptr(token) copy(walker[0:4], sum)
  {
    result = token + 3;
    for (int i = 0; i < 4; i++)
      sum += *walker++;
  }
  assert (result == (char *)0x123 && sum == 10 && walker == values);

  /* A pointer into absent data stays the host's; one into present data becomes
     the device's.  */
  int *second = 0, *rows[2];
#pragma acc serial copyout(second)
  second = walker + 1;
  assert (second == &values[1]);
#pragma acc data copy(values) create(rows)
  {
#pragma acc parallel loop
    for (int i = 0; i < 2; i++)
      rows[i] = walker + 2 * i;
#pragma acc serial
    rows[sum - 9][1] = 40;
  }
  assert (values[3] == 40);
  neighbours ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

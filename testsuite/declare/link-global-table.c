/* A global table in declare link gets device storage only inside a data region;
   a device routine must see the current contents in each of two such regions. */
#define SLOTS 64
#define N 1024

int table[SLOTS];
#pragma acc declare link(table)

#pragma acc routine seq
int
look_up (int key)
{
  return table[key % SLOTS];
}

int
main (void)
{
  int found[N];

  for (int round = 1; round <= 2; round++)
    {
      for (int s = 0; s < SLOTS; s++)
        table[s] = 100 * round + s;
#pragma acc data copyin(table)
      {
#pragma acc parallel loop copyout(found)
        for (int i = 0; i < N; i++)
          found[i] = look_up (i);
      }
      for (int i = 0; i < N; i++)
        if (found[i] != 100 * round + i % SLOTS)
          return round;
    }
  return 0;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */

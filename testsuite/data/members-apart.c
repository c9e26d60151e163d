/* A record's members are present each by itself, or not at all, and the region
   reaches them in ways that hide which is which.  { dg-all-parallel }  */

#include <assert.h>

enum
{
  N = 500
};

struct fields
{
  double first[N], second[N], absent[N];
};

__attribute__ ((noinline)) static double
both (const struct fields *all, int index)
{
  return all->first[index] + all->absent[index];
}

static void
add (struct fields *all)
{
#pragma acc data copyin(all->first[0:N]) copy(all->second[0:N])
  {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      all->second[i] = both (all, i);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      ((double *)all)[N + i] += ((double *)all)[i];
  }
}

int
main (void)
{
  static struct fields all;
  for (int i = 0; i < N; i++)
    {
      all.first[i] = i;
      all.absent[i] = 7;
    }
  add (&all);
  for (int i = 0; i < N; i++)
    assert (all.second[i] == 2 * i + 7);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

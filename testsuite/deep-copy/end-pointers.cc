/* A pointer that is only compared stays at its distance from the data that it
   bounds, however deep it lies and whatever is present.  { dg-all-parallel } */

#include <cassert>
#include <list>
#include <vector>

enum
{
  N = 200,
  LENGTH = 6000
};

struct range
{
  double *begin, *end;
};

static double pool[N * LENGTH];

static void
ranges ()
{
  static range all[N], *reached[N];
  static double *begins[N], *ends[N], **tables[2] = { begins, ends };
  for (int i = 0; i < N; i++)
    {
      begins[i] = pool + (long)i * LENGTH;
      ends[i] = begins[i] + LENGTH;
      *begins[i] = 1;
      reached[i] = &(all[i] = { begins[i], ends[i] });
    }
  for (int is_present = 0; is_present < 2; is_present++)
    {
      double sum = 0;
#pragma acc parallel loop reduction(+:sum)
      for (int i = 0; i < N; i++)
        for (double *at = reached[i]->begin; at < reached[i]->end; at += 100)
          sum += *at;
      assert (sum == N);

      long total = 0;
#pragma acc parallel loop reduction(+:total)
      for (int i = 0; i < N; i++)
        total += all[i].end - all[i].begin + (long)all[i].begin[0];
      assert (total == N * (LENGTH + 1L));

      total = 0;
#pragma acc parallel loop reduction(+:total)
      for (int i = 0; i < N; i++)
        total += reached[i]->end - reached[i]->begin;
      assert (total == (long)N * LENGTH);

      total = 0;
#pragma acc parallel loop reduction(+:total) if (!is_present)
      for (int i = 0; i < N; i++)
        total += tables[1][i] - tables[0][i] + (long)tables[0][i][0];
      assert (total == N * (LENGTH + 1L));

      /* Each row's end is now the start of another mapping.  */
      for (int i = 0; i < N && !is_present; i++)
        {
#pragma acc enter data copyin(pool[i * LENGTH:LENGTH])
        }
    }
}

static void
vectors ()
{
  typedef std::vector<double> row;
  std::vector<std::vector<row>> cube (N, std::vector<row> (3, row (5, 1)));
  double sum = 0;
#pragma acc parallel loop reduction(+:sum)
  for (int i = 0; i < N; i++)
    for (const row &each : cube[i])
      for (double value : each)
        sum += value;
  assert (sum == 15 * N);

  row values (50, 2), *reached[N];
  for (row *&each : reached)
    each = &values;
  for (int is_present = 0; is_present < 2; is_present++)
    {
      sum = 0;
#pragma acc parallel loop reduction(+:sum)
      for (int i = 0; i < N; i++)
        sum += (double)reached[i]->size () + reached[i]->back ();
      assert (sum == 52 * N);
#pragma acc enter data copyin(values[0:50])
    }
}

/* A list ends at its own head, which lies inside another object.  */
static void
lists ()
{
  std::vector<std::list<int>> all (4, { 1, 2, 3 });
  int sum = 0;
#pragma acc parallel loop reduction(+:sum)
  for (int i = 0; i < N; i++)
    for (int value : all[3])
      sum += value;
  assert (sum == 6 * N);
}

int
main ()
{
  ranges ();
  vectors ();
  lists ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

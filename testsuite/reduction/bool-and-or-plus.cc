// Reductions over one-byte bool variables with &&, || and +, where a single
// element decides the result.
const int n = 3000;
static int level[n];

static int
probe (bool plant)
{
  for (int i = 0; i < n; i++)
    level[i] = i % 50;
  if (plant)
    level[2345] = -1;

  bool all_valid = true, any_bad = false, bad_sum = false;
#pragma acc parallel loop gang vector copyin(level) \
    reduction(&&:all_valid) reduction(||:any_bad) reduction(+:bad_sum)
  for (int i = 0; i < n; i++)
    {
      all_valid = all_valid && level[i] >= 0;
      any_bad = any_bad || level[i] < 0;
      bad_sum += level[i] < 0;
    }
  return all_valid == plant || any_bad != plant || bad_sum != plant;
}

int
main ()
{
  if (probe (false))
    return 1;
  return probe (true) ? 2 : 0;
}

// { dg-all-parallel }

/* SPDX-License-Identifier: GPL-3.0-or-later */

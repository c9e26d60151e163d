// An override that calls its members' own twice, on objects that lie side by side.
// One's member then has the place of its neighbour's table.  { dg-all-parallel }

#include <cassert>

struct state
{
  virtual double pressure (double density) const = 0;
  virtual double
  slope (double density) const
  {
    return pressure (density + .5) - pressure (density - .5);
  }
};

template <int factor>
struct ideal : state
{
  double
  pressure (double density) const override
  {
    return factor * density;
  }
};

struct mixture : state
{
  const state *first, *second;
  mixture (const state *first, const state *second)
      : first (first), second (second)
  {
  }
  double
  pressure (double density) const override
  {
    return (first->pressure (density) + second->pressure (density)) / 2;
  }
};

int
main ()
{
  struct
  {
    ideal<1> light;
    ideal<2> middle;
    ideal<5> heavy;
  } gases;
  mixture two (&gases.light, &gases.heavy), three (&two, &gases.middle);
  const state *all[] = { &gases.light, &gases.middle, &two, &three };
  double slopes[200];
#pragma acc parallel loop
  for (int i = 0; i < 200; i++)
    slopes[i] = all[i % 4]->slope (i);
  for (int i = 0; i < 200; i++)
    assert (slopes[i] == all[i % 4]->slope (0));
  assert (slopes[3] == 2.5);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

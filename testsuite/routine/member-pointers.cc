// Calls through pointers to members, virtual or not, whoever made the pointer.
// { dg-all-parallel }

#include <cassert>

struct fluid
{
  int base = 1;
  virtual int
  density (int heat) const
  {
    return base + heat;
  }
  virtual int
  capacity (int heat) const
  {
    return 2 * heat;
  }
#pragma acc routine seq
  int
  offset (int heat) const
  {
    return heat - base;
  }
};

struct named
{
  virtual int
  id () const
  {
    return 7;
  }
};

// Its second base is reached through a thunk.
struct water : named, fluid
{
  int factor = 3;
  int
  density (int heat) const override
  {
    return factor * heat;
  }
};

using property = int (fluid::*) (int) const;

int
main ()
{
  static fluid air;
  static water sea;
  const fluid *cells[] = { &air, &sea };
  const property all[] = { &fluid::density, &fluid::capacity, &fluid::offset };
  const int n = 60;
  int found[n];
  for (property chosen : all)
    {
#pragma acc parallel loop copyout(found)
      for (int i = 0; i < n; i++)
        found[i] = (cells[i % 2]->*chosen) (i);
      for (int i = 0; i < n; i++)
        assert (found[i] == (cells[i % 2]->*chosen) (i));
    }

#pragma acc parallel loop copyout(found)
  for (int i = 0; i < n; i++)
    {
      property chosen = i % 3 == 0   ? &fluid::density
                        : i % 3 == 1 ? &fluid::capacity
                                     : &fluid::offset;
      found[i] = (cells[i % 2]->*chosen) (i);
    }
  for (int i = 0; i < n; i++)
    assert (found[i] == (cells[i % 2]->*all[i % 3]) (i));
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

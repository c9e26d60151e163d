// Virtual calls on objects that differ from one iteration to the next, whoever
// built them.  { dg-additional-sources support/virtual-each.cc }
// { dg-all-parallel }

#include "support/virtual-each.h"

#include <cassert>
#include <new>

struct named
{
  int name = 7;
  virtual int
  id () const
  {
    return name;
  }
};

// Its second base is reached through a thunk.
struct square : named, shape
{
  int
  area (int scale) const override
  {
    return scale * side * side + id ();
  }
};

struct framed : virtual shape
{
  int border = 1;
  int
  area (int scale) const override
  {
    return scale * (side + border);
  }
};

// NOLINTBEGIN(misc-no-recursion)
static int
total (const shape &item, int count)
{
  return count < 2 ? item.area (1)
                   : total (item, count / 2) + total (item, count - count / 2);
}
// NOLINTEND(misc-no-recursion)

int
main ()
{
  const int n = 200;
  static shape plain[n / 4];
  static square squares[n / 4];
  static framed frames[n / 4];
  static shape far[n / 4];
  shape *all[n];
  for (int i = 0; i < n; i++)
    {
      all[i] = i % 4 == 0   ? &plain[i / 4]
               : i % 4 == 1 ? &squares[i / 4]
               : i % 4 == 2 ? (shape *)&frames[i / 4]
                            : make_at (&far[i / 4], i % 8 == 3);
      all[i]->side = i;
    }
#pragma acc enter data copyin(plain, squares, frames, far, all)
  for (int i = 0; i < n; i++)
    {
#pragma acc enter data attach(all[i])
    }

  int found[n];
#pragma acc parallel loop present(all) copyout(found)
  for (int i = 0; i < n; i++)
    found[i] = all[i]->area (2) + total (*all[i], 3) + measure (*all[i & ~3]);
  for (int i = 0; i < n; i++)
    assert (found[i] == all[i]->area (2) + 3 * all[i]->area (1) + measure (*all[i & ~3]));

  // The host can use objects that the device has built, and the other way round.
  alignas (shape) static char room[n][sizeof (shape)];
#pragma acc parallel loop copyout(room, found)
  for (int i = 0; i < n; i++)
    {
      shape *made = i % 2 ? new (room[i]) shape : new (room[i]) line;
      made->side = i;
      found[i] = made->area (3);
    }
  for (int i = 0; i < n; i++)
    assert (found[i] == (i % 2 ? 3 * i : -3 * i)
            && ((shape *)room[i])->area (3) == found[i]);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

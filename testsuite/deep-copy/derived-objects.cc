/* A member function reaches the parts of a derived object that lie outside its
   own class.  { dg-all-parallel } */

#include <cassert>
#include <vector>

enum
{
  N = 2000
};

struct root
{
  double factor = 2, seen[N] = {};
  std::vector<double> list = std::vector<double> (N);
};

struct branch : virtual root
{
  double values[N] = {};

  void
  fill ()
  {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      {
        values[i] = factor * i;
        seen[i] = i;
        list[i] = 2 * i;
      }
  }
};

struct leaf : branch
{
  double padding[10] = {};
};

template <typename whole>
struct mixin
{
  int order[N];

  void
  scatter (int every)
  {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      if (order[i] % every == 0)
        static_cast<whole *> (this)->cells[order[i]] = i;
  }
};

struct grid : mixin<grid>
{
  int cells[N] = {};
};

static void
scale (branch &part)
{
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    part.values[i] *= part.factor;
}

int
main ()
{
  leaf on_stack, *on_heap = new leaf;
  leaf *both[] = { &on_stack, on_heap };
  for (leaf *each : both)
    {
      each->fill ();
      scale (*each);
      assert (each->values[5] == 20 && each->seen[N - 1] == N - 1 && each->list[7] == 14);
    }
  delete on_heap;

  grid mesh;
  for (int i = 0; i < N; i++)
    mesh.order[i] = N - 1 - i;
  mesh.scatter (2);
  assert (mesh.cells[0] == N - 1 && mesh.cells[1] == 0
          && mesh.cells[N - 2] == 1);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

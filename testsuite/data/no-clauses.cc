/* Code written for managed memory: containers, members and pointers in
   structures, with no data clause.  */
/* { dg-options "-std=c++20" } */
/* { dg-all-parallel } */
#include <array>
#include <cassert>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

const int n = 3000;

struct mesh
{
  std::vector<double> x, y;
  std::vector<int> map;
  double scale = 2;

  mesh () : x (n), y (n), map (n)
  {
    std::iota (x.begin (), x.end (), 0);
    std::iota (map.rbegin (), map.rend (), 0);
  }

  double &
  at (size_t i)
  {
    return y[i];
  }

  void
  gather ()
  {
#pragma acc parallel loop
    for (size_t i = 0; i < x.size (); i++)
      at (i) = scale * x[map[i]];
  }
};

__attribute__ ((noipa)) static void
gather (std::span<double> to, std::span<const double> from,
        std::span<const int> map)
{
#pragma acc parallel loop
  for (size_t i = 0; i < to.size (); i++)
    to[i] = from[map[i]];
}

struct sparse
{
  int rows;
  int *start, *column;
};

__attribute__ ((noipa)) static void
multiply (const sparse *matrix, const double *x, double *y)
{
#pragma acc parallel loop
  for (int i = 0; i < matrix->rows; i++)
    {
      double sum = 0;
#pragma acc loop reduction(+ : sum)
      for (int j = matrix->start[i]; j < matrix->start[i + 1]; j++)
        sum += x[matrix->column[j]];
      y[i] = sum;
    }
}

struct table
{
  int rows, columns;
  std::unique_ptr<float[]> cells;

  float &
  operator() (int i, int j)
  {
    return cells[i * columns + j];
  }
};

struct particle
{
  float mass;
  std::array<float, 3> force;
};

int
main ()
{
  auto grid = std::make_shared<mesh> ();
  grid->gather ();
  assert (grid->y[0] == 2 * (n - 1));
  gather (grid->y, grid->x, grid->map);
  assert (grid->y[1] == n - 2);

  std::vector<int> start (n / 2 + 1);
  for (int i = 0; i <= n / 2; i++)
    start[i] = 2 * i;
  sparse matrix = { n / 2, start.data (), grid->map.data () };
  multiply (&matrix, grid->x.data (), grid->y.data ());
  assert (grid->y[1] == 2 * n - 7);

  table sums = { 50, 60, std::make_unique<float[]> (n) };
#pragma acc kernels
  for (int i = 0; i < sums.rows; i++)
    for (int j = 0; j < sums.columns; j++)
      sums (i, j) = (float)(i + j);
  assert (sums (49, 59) == 108);

  std::vector<particle> particles (n);
  std::array<float, 3> field = { 1, 2, 3 };
#pragma acc parallel loop
  for (particle &each : particles)
    for (int axis = 0; axis < 3; axis++)
      each.force[axis] += field[axis];
  assert (particles[n - 1].force[2] == 3);

  double total = 0;
  auto value = [&] (int i) { return grid->x[i]; };
#pragma acc parallel loop reduction(+ : total)
  for (int i = 0; i < n; i++)
    total += value (i);
  assert (2 * total == n * (n - 1));
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

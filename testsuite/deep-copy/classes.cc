// Rows in a class template, three levels of pointers, members without their
// parent, pointers that are swapped, and declared data read by a routine.
// { dg-all-parallel }
#include <cassert>
#include <utility>

constexpr int size = 40;

struct series
{
  int count;
  double *value;
} samples;
double **rows;
#pragma acc declare create(samples, rows[0:2])

#pragma acc routine seq
static double
sample (int index)
{
  if (index < 0)
    return sample (-index) + sample (index + 1);
  return samples.value[index] + rows[1][index];
}

static void
declared ()
{
  samples = { size, new double[size]() };
  rows = new double *[2] { new double[size](), new double[size]() };
  samples.value[3] = 100;
  rows[1][3] = 1000;
#pragma acc update device(samples)
#pragma acc enter data copyin(samples.value[0:size], rows[0:2][0:size])
  double got[size];
#pragma acc parallel loop copyout(got)
  for (int index = 0; index < samples.count; index++)
    got[index] = sample (index);
  assert (got[3] == 1100 && got[4] == 0);
}

template <typename Value>
struct matrix
{
  int order;
  Value **cell;

  explicit matrix (int order) : order (order), cell (new Value *[order])
  {
    for (int row = 0; row < order; row++)
      cell[row] = new Value[order]();
#pragma acc enter data copyin(this, cell[0:order][0:order])
  }

  ~matrix (){
#pragma acc exit data delete(cell[0:order][0:order], this)
  }

  Value &
  operator() (int row, int column)
  {
    return cell[row][column];
  }
};

static void
levels ()
{
  matrix<int> table (size);
  int **planes[2] = { table.cell, table.cell + 2 };
#pragma acc parallel loop collapse(2) present(table)
  for (int row = 0; row < table.order; row++)
    for (int column = 0; column < table.order; column++)
      table (row, column) = row * column;
#pragma acc parallel loop collapse(3) copy(planes[:][0:2][0:size])
  for (int plane = 0; plane < 2; plane++)
    for (int row = 0; row < 2; row++)
      for (int column = 0; column < size; column++)
        planes[plane][row][column] += plane;
#pragma acc update self(table.cell[3:1][0:size])
  assert (table (3, 9) == 28);
}

static void
members ()
{
  struct
  {
    int from[size], between[size], to[size];
  } apart = { { 1, 2, 3 }, { 7 }, {} };
#pragma acc parallel loop copyin(apart.from) copyout(apart.to)
  for (int index = 0; index < size; index++)
    apart.to[index] = apart.from[index];
  assert (apart.to[2] == 3 && apart.between[0] == 7);

  struct
  {
    int *now, *next;
  } state = { apart.from, apart.to };
#pragma acc enter data copyin(state, state.now[0:size], state.next[0:size])
  for (int step = 0; step < 3; step++)
    {
#pragma acc parallel loop present(state)
      for (int index = 0; index < size; index++)
        state.next[index] = state.now[index] + 1;
#pragma acc exit data detach(state.now, state.next)
      std::swap (state.now, state.next);
#pragma acc enter data attach(state.now, state.next)
    }
#pragma acc exit data copyout(state.now[0:size]) delete(state.next, state)
  assert (state.now == apart.to && apart.to[2] == 6);
}

int
main ()
{
  declared ();
  levels ();
  members ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

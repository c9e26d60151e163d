/* Rows behind pointers, nested members in either order, attach and detach.
   { dg-all-parallel } */
#include <assert.h>
#include <stdlib.h>

enum
{
  N = 40,
  M = 70
};

struct vector
{
  int size;
  long *cell;
};

struct system
{
  struct vector left, *right;
};

static long *
ramp (long step)
{
  long *cell = malloc (M * sizeof *cell);
  for (int index = 0; index < M; index++)
    cell[index] = step * index;
  return cell;
}

static void
rows (void)
{
  long **from = malloc (N * sizeof *from), *to[N];
  for (int row = 0; row < N; row++)
    from[row] = ramp (row), to[row] = ramp (-1);
#pragma acc data copyin(from[0:N][0:M]) copyout(to[:][2:M - 2])
#pragma acc parallel loop collapse(2) present(from, to)
  for (int row = 0; row < N; row++)
    for (int column = 2; column < M; column++)
      to[row][column] = from[row][column] + 1;
  for (int row = 0; row < N; row++)
    for (int column = 0; column < M; column++)
      assert (to[row][column] == (column < 2 ? -column : row * column + 1));
}

static void
members (void)
{
  struct vector right = { M, ramp (3) };
  struct system whole = { { M, ramp (2) }, &right }, *all = &whole;
#pragma acc data copy(all->left.cell[0:M]) copyin(all->right->cell[0:M]) \
                                                      copy(all->right[0:1], all[0:1])
#pragma acc parallel loop default(present)
  for (int index = 0; index < all->left.size; index++)
    all->left.cell[index] += all->right->cell[index];
  assert (whole.right == &right && whole.left.cell[M - 1] == 5 * (M - 1));
}

static void
array_of_records (void)
{
  struct vector list[N];
  for (int row = 0; row < N; row++)
    {
      list[row] = (struct vector){ M, ramp (row) };
#pragma acc enter data copyin(list[row].cell[0:M])
    }
#pragma acc enter data copyin(list)
  for (int row = 0; row < N; row++)
    {
#pragma acc enter data attach(list[row].cell)
      list[row].size = row;
    }
#pragma acc update device(list)
#pragma acc parallel loop present(list)
  for (int row = 0; row < N; row++)
    list[row].cell[1] += list[row].size;
  for (int row = 0; row < N; row++)
    {
#pragma acc exit data detach(list[row].cell)
    }
#pragma acc exit data copyout(list)
  for (int row = 0; row < N; row++)
    {
#pragma acc exit data copyout(list[row].cell[0:M])
      assert (list[row].cell[1] == 2 * row);
    }
}

int
main (void)
{
  rows ();
  members ();
  array_of_records ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pointers that only routines follow need no clause, and no attaching.  */
/* { dg-additional-sources support/follow.c } */

#include "support/follow.h"

#include <assert.h>
#include <openacc.h>
#include <stdlib.h>

enum
{
  COUNT = 1000,
  ROWS = 40
};

struct tree
{
  struct tree *children[2];
  long value;
};

static struct tree *
new_tree (int depth)
{
  if (!depth)
    return NULL;
  struct tree *tree = malloc (sizeof *tree);
  *tree = (struct tree){ { new_tree (depth - 1), new_tree (depth - 1) }, depth };
  return tree;
}

static long
total (const struct tree *tree)
{
  long sum = tree ? tree->value : 0;
  for (long side = 0; tree && side < (tree->value > 0) + 1; side++)
    sum += total (tree->children[side]);
  return sum;
}

static double *
new_ramp (double first)
{
  double *ramp = malloc (COUNT * sizeof *ramp);
  for (int index = 0; index < COUNT; index++)
    ramp[index] = first + index;
  return ramp;
}

static void
check_members (struct mesh *mesh)
{
  double sum = 0;
  /* { dg-parallel .+1 } */
#pragma acc parallel loop
  for (int index = 0; index < COUNT; index++)
    square (mesh, index);
  for (int index = 0; index < COUNT; index++)
    assert (mesh->area[index] == mesh->width[index] * mesh->width[index]);

    /* { dg-parallel .+1 } */
#pragma acc parallel loop reduction(+:sum)
  for (int index = 0; index < COUNT; index++)
    sum += width_of (*mesh, index) - index;
  assert (sum == COUNT * mesh->width[0]);

  struct cell cells[COUNT];
  double areas[COUNT];
  for (int index = 0; index < COUNT; index++)
    cells[index] = (struct cell){ index, mesh };
    /* { dg-parallel .+1 } */
#pragma acc parallel loop
  for (int index = 0; index < COUNT; index++)
    areas[index] = cell_area (&cells[index], index) + copied_width (&cells[index], 0);
  for (int index = 0; index < COUNT; index++)
    assert (areas[index] == mesh->area[index] + index + mesh->width[0]);

  double *best = NULL;
#pragma acc kernels
  best = widest (mesh);
  assert (best == &mesh->width[COUNT - 1]);
}

static void
check_rows (void)
{
  double **rows = grid = malloc (ROWS * sizeof *rows), sum = 0;
  for (int row = 0; row < ROWS; row++)
    rows[row] = new_ramp (row);
    /* { dg-parallel .+1 } */
#pragma acc parallel loop
  for (int row = 0; row < ROWS; row++)
    row_of (rows, row)[1] = -row;
    /* { dg-parallel .+1 } */
#pragma acc parallel loop gang
  for (int row = 0; row < ROWS; row++)
    scale_row (rows, row, COUNT);
    /* { dg-parallel .+1 } */
#pragma acc parallel loop reduction(+:sum)
  for (int row = 0; row < ROWS; row++)
    sum += grid_at (row, 1) + grid_at (row, COUNT - 1);
  assert (sum == 2 * ROWS * (COUNT - 1) && rows[3][1] == -6);

  struct entry entries[ROWS];
  for (int row = 0; row < ROWS; row++)
    entries[row] = (struct entry){ 'r', rows[row] };
  sum = 0;
  /* { dg-parallel .+1 } */
#pragma acc parallel loop reduction(+:sum)
  for (int row = 0; row < ROWS; row++)
    sum += entry_value (entries, row);
  assert (sum == ROWS * (ROWS - 1));
}

static void
check_unknown_types (void)
{
  struct opaque *handle = opaque_new (COUNT);
  struct tree *tree = new_tree (6);
  long sums[COUNT];
  /* { dg-parallel .+1 } */
#pragma acc parallel loop
  for (int index = 0; index < COUNT; index++)
    sums[index] = opaque_item (handle, index) + total (tree);
  for (int index = 0; index < COUNT; index++)
    assert (sums[index] == 3 * index + 120);

  struct tree *leaf = tree;
#pragma acc kernels
  while (leaf->children[1]) /* { dg-warning "no loop of this" } */
    leaf = leaf->children[1];
  while (tree->children[1])
    tree = tree->children[1];
  assert (leaf == tree);
}

static void
check_stores (struct mesh *mesh)
{
  double *width = current = mesh->width, *area = next = mesh->area;
#pragma acc serial
  swap_arrays (mesh);
  assert (mesh->width == area && mesh->area == width && width[0] == -1);
#pragma acc serial
  set_spare (mesh, width);
  assert (mesh->spare == width + 1 && width[0] == 0);
#pragma acc serial
  advance ();
  assert (current == area && next == width && area[0] == 1);
}

static void
check_clauses (struct mesh mesh)
{
  mesh.width[1] = 3;
#pragma acc serial firstprivate(mesh)
  square (&mesh, 1);
  assert (mesh.area[1] == 9);

  /* One pointer is the device's own, and one is at first only compared.  */
  int is_same = 1;
  mesh.width[1] = 4;
  mesh.width = acc_copyin (mesh.width, COUNT * sizeof (double));
#pragma acc data copyin(mesh)
  {
#pragma acc serial copy(is_same)
    is_same = is_in_place (&mesh);
#pragma acc serial
    square (&mesh, 1);
  }
  assert (!is_same && mesh.area[1] == 16);
}

int
main (void)
{
  struct mesh mesh = { COUNT, new_ramp (0), new_ramp (1), new_ramp (0), "mesh" };
  check_members (&mesh);
  mesh.width = new_ramp (5);
#pragma acc data copyin(mesh)
  check_members (&mesh);

  check_stores (&mesh);
  check_clauses (mesh);

  check_rows ();
  check_unknown_types ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

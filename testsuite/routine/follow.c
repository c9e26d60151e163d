/* Pointers that only routines follow need no clause, and no attaching.  */
/* { dg-additional-sources support/follow.c } */

#include "support/follow.h"

#include <assert.h>
#include <stdlib.h>

enum
{
  COUNT = 1000,
  ROWS = 40
};

struct tree
{
  struct tree *left;
  long value;
  struct tree *right;
};

static struct tree *
new_tree (int depth)
{
  if (!depth)
    return NULL;
  struct tree *tree = malloc (sizeof *tree);
  *tree = (struct tree){ new_tree (depth - 1), depth, new_tree (depth - 1) };
  return tree;
}

static long
total (const struct tree *tree)
{
  return tree ? total (tree->left) + tree->value + total (tree->right) : 0;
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
    areas[index] = cell_area (&cells[index], index);
  for (int index = 0; index < COUNT; index++)
    assert (areas[index] == mesh->area[index] + index);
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
}

int
main (void)
{
  struct mesh mesh = { COUNT, new_ramp (0), new_ramp (1), new_ramp (0), "mesh" };
  check_members (&mesh);
  mesh.width = new_ramp (5);
#pragma acc data copyin(mesh)
  check_members (&mesh);

  double *width = mesh.width, *area = mesh.area;
#pragma acc serial
  swap_arrays (&mesh);
  assert (mesh.width == area && mesh.area == width && width[0] == -1);

  check_rows ();
  check_unknown_types ();
  return 0;
}

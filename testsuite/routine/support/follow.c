#include "follow.h"

#include <stdlib.h>

struct opaque
{
  long padding[3];
  int *items;
};

double **grid;

struct opaque *
opaque_new (int count)
{
  struct opaque *made = malloc (sizeof *made);
  made->items = malloc (count * sizeof (int));
  for (int index = 0; index < count; index++)
    made->items[index] = 3 * index;
  return made;
}

void
square (struct mesh *mesh, int index)
{
  mesh->area[index] = mesh->width[index] * mesh->width[index];
}

double
width_of (struct mesh mesh, int index)
{
  return mesh.width[index];
}

double
cell_area (const struct cell *cell, int index)
{
  return cell->mesh->area[index] + (double)cell->key;
}

double *
row_of (double **rows, int index)
{
  return rows[index];
}

int
opaque_item (const void *handle, int index)
{
  return ((const struct opaque *)handle)->items[index];
}

double
grid_at (int row, int column)
{
  return grid[row][column];
}

void
swap_arrays (struct mesh *mesh)
{
  double *width = mesh->width;
  mesh->width = mesh->area;
  mesh->area = width;
  mesh->area[0] = -1;
}

void
scale_row (double **rows, int row, int count)
{
#pragma acc loop vector
  for (int column = 0; column < count; column++)
    rows[row][column] *= 2;
}

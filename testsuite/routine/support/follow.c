#include "follow.h"

#include <stdlib.h>
#include <string.h>

struct opaque
{
  long padding[3];
  int *items;
};

double **grid, *current, *next;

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
set_spare (struct mesh *mesh, double *values)
{
  values[0]++;
  mesh->spare = values + 1;
}

void
advance (void)
{
  double *old = current;
  next[0] = current[0] + 1;
  current = next;
  next = old;
}

int
is_in_place (const struct mesh *mesh)
{
  return mesh->width == mesh->area;
}

double
copied_width (const struct cell *cell, int index)
{
  struct cell copy;
  const double *width;
  memcpy (&copy, cell, sizeof copy);
  memcpy (&width, &copy.mesh->width, sizeof width);
  return width[index];
}

double *
widest (const struct mesh *mesh)
{
  double *best = mesh->width;
  for (int index = 0; index < mesh->count; index++)
    best = mesh->width[index] > *best ? &mesh->width[index] : best;
  return best;
}

double
entry_value (const struct entry *entries, int index)
{
  return entries[index].values[0];
}

void
scale_row (double **rows, int row, int count)
{
#pragma acc loop vector
  for (int column = 0; column < count; column++)
    rows[row][column] *= 2;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

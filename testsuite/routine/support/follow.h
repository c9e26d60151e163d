/* Routines that follow the pointers in what they are given.  */

struct mesh
{
  int count;
  double *spare, *width, *area;
  const char *name;
};

struct __attribute__ ((packed)) entry
{
  char tag;
  double *values;
};

struct cell
{
  long key;
  struct mesh *mesh;
};

struct opaque;
struct opaque *opaque_new (int count);

extern double **grid, *current, *next;

#pragma acc routine seq
void square (struct mesh *mesh, int index);
#pragma acc routine seq
double width_of (struct mesh mesh, int index);
#pragma acc routine seq
double cell_area (const struct cell *cell, int index);
#pragma acc routine seq
double *row_of (double **rows, int index);
#pragma acc routine seq
int opaque_item (const void *handle, int index);
#pragma acc routine seq
double grid_at (int row, int column);
#pragma acc routine seq
void swap_arrays (struct mesh *mesh);
#pragma acc routine seq
void set_spare (struct mesh *mesh, double *values);
#pragma acc routine seq
void advance (void);
#pragma acc routine seq
int is_in_place (const struct mesh *mesh);
#pragma acc routine seq
double copied_width (const struct cell *cell, int index);
#pragma acc routine seq
double *widest (const struct mesh *mesh);
#pragma acc routine seq
double entry_value (const struct entry *entries, int index);
#pragma acc routine vector
void scale_row (double **rows, int row, int count);

/* SPDX-License-Identifier: GPL-3.0-or-later */

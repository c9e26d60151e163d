/* clang-format off */
/* Wrong nesting, and branches across the edge of a construct.  */
/* { dg-do compile } */
/* { dg-options "-fopenmp" } */

#define EACH(index) for (int index = 0; index < 8; index++)
double a[8][8];

void
levels (void)
{
#pragma acc parallel loop vector
  EACH (i)
#pragma acc loop gang /* { dg-error "a .gang. loop cannot be nested in a .vector. loop" } */
    EACH (j) a[i][j] = 0;
#pragma acc parallel loop gang(dim:1)
  EACH (i)
#pragma acc loop gang(dim:2) /* { dg-error "a .gang. loop cannot be nested in a .gang. loop" } */
    EACH (j) a[i][j] = 0;
#pragma acc serial
  {
#pragma acc update self(a) /* { dg-error ".update. cannot stand inside a .serial. construct" } */
#pragma acc data copy(a) /* { dg-error ".data. cannot stand inside a .serial. construct" } */
    a[0][0] = 0;
  }
}

#pragma acc routine vector
void
routine (void)
{
#pragma acc loop worker /* { dg-error "a .worker. loop cannot stand in a .vector. routine" } */
  EACH (i) a[i][0] = 0;
}

void
branches (int n)
{
#pragma acc parallel
  if (n)
    return; /* { dg-error "cannot branch out of a .parallel. construct" } */
  while (n--)
#pragma acc kernels
    if (a[n][0] > 0)
      break; /* { dg-error "cannot branch out of a .kernels. construct" } */
  if (n)
    goto ahead; /* { dg-error "cannot branch into a .serial. construct" } */
#pragma acc serial
  ahead: a[0][0] = 1;
#pragma acc data copy(a)
  behind: a[0][0] = 1;
  if (n)
    goto behind; /* { dg-error "cannot branch into a .data. construct" } */
}

void
defaults (double *pointer, int count)
{
#pragma acc parallel loop default(none) /* { dg-error ".a. is in no data clause" } */
  EACH (i)
    a[i][0] = 1;
#pragma acc data copy(a) default(none)
#pragma acc serial /* { dg-error ".pointer. is in no data clause" } */
  *pointer = a[0][0];
#pragma acc serial copy(a) default(none) /* { dg-warning ".count. is in no data clause" } */
  a[0][0] = count;
}

void
openmp (void)
{
#pragma acc kernels
#pragma omp for /* { dg-error "OpenMP construct cannot stand inside a .kernels." } */
  EACH (i)
    a[i][0] = 1;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the report says of each loop, and of each implicit clause.
   { dg-do compile }
   { dg-options "-fplugin-arg-accplug-info -fplugin-arg-accplug-disable=fusion" } */

struct field
{
  int n;
  double *values;
  struct point
  {
    double x, y;
  } * points;
};

double table[100];
#pragma acc routine seq
void unknown (double *);

void
sections (int n, int m, int low, double *a, double *b, int *index,
          double (*rows)[40], double square[n][m], struct field *f, double **t)
{
  /* { dg-message {implicit copyout\(a\[1:n - 2\]\), unless it is present} .+2 }
     { dg-message {implicit copyin\(b\[0:n\]\)} .+1 } */
#pragma acc kernels
  for (int i = 1; i < n - 1; i++)
    a[i] = b[i - 1] + b[i + 1];

    /* { dg-message {implicit copy\(a\[2\*low:2\*n - 2\*low \+ 1\]\)} .+3 }
     { dg-message {implicit copyin\(index\[low:n - low \+ 1\]\)} .+2 }
     { dg-message {implicit copyin\(b\) of all the memory that holds it} .+1 } */
#pragma acc parallel loop
  for (int i = low; i <= n; i++)
    a[2 * i] = b[index[i]];

    /* { dg-message {implicit copyin\(rows\[1:n\]\)} .+2 }
     { dg-message {\(square\[0:\(8\*n\*m - 1\) / sizeof \*square \+ 1\]\)} .+1 } */
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m - 1; j++)
      square[i][j + 1] = rows[i + 1][j];

      /* { dg-message {implicit copy\(f->values\[0:f->n\]\)} .+3 }
     { dg-message {implicit copyin\(f->points\[0:f->n\]\)} .+2 }
     { dg-message {implicit copyin\(table\)} .+1 } */
#pragma acc kernels
  for (int i = 0; i < f->n; i++)
    if (table[i] > 0)
      f->values[i] = f->points[i].y;

      /* { dg-message {implicit copy\(a\[0:n\]\)} .+2 }
     { dg-message {implicit copyin of each 't\[i\]'} .+1 } */
#pragma acc kernels
  for (int i = 0; i < n; i++)
    a[i] += t[i][2];

    /* { dg-message {implicit present\(b\[0:n\]\)} .+2 }
     { dg-bogus {implicit.*\(a} .+1 } */
#pragma acc kernels copyout(a[:n]) default(present)
  for (int i = 0; i < n; i++)
    a[i] = b[i];
}

double
parallel_loops (int n, int m, double *restrict a, double *b, double *c)
{
  double sum = 0, most = 0, scratch[2];
#pragma acc kernels
  for (int i = 0; i < n; i++) /* { dg-message {runs in parallel: gang, worker, vector.*reduction\(\+:sum\); reduction\(max:most\)} } */
    sum += a[i], most = b[i] > most ? b[i] : most;
#pragma acc kernels
  for (int i = 0; i < n; i++) /* { dg-message "in parallel.*if its arrays do not overlap, which is tested at run time" } */
    b[i] = c[i];
#pragma acc kernels
  for (int i = 0; i < n; i++)   /* { dg-message "in parallel.*if its subscripts stay within their dimensions" } */
    for (int j = 0; j < n; j++) /* { dg-message "in parallel.*collapsed" } */
      a[i * m + j]++;
#pragma acc kernels
  for (int i = 0; i < n; i++) /* { dg-message {in parallel.*private\(scratch\)} } */
    {
      scratch[0] = scratch[1] = a[i];
      a[i] = scratch[i % 2];
    }
#pragma acc parallel loop gang num_gangs(1) vector_length(32)
  for (int i = 0; i < n; i++) /* { dg-message "runs in parallel: gang" } */
#pragma acc loop vector
    for (int j = 0; j < m; j++) /* { dg-message "runs in parallel: vector" } */
      a[i * m + j]++;
  return sum + most;
}

void
sequential_loops (int n, double *a, double *restrict b, int *index, double x)
{
#pragma acc kernels
  {
    /* { dg-warning "no loop of this 'kernels' nest runs in parallel: the write" .+1 } */
    for (int i = 1; i < n; i++) /* { dg-message {sequentially: the write to 'a\[i\]' at line \d+ conflicts with the read of 'a\[i - 2\]' at line \d+ in another iteration(?!; if)} } */
      a[i] = a[i - 2];
    for (int i = 0; i < n; i++) /* { dg-warning {'a\[index\[i\]\]' at line \d+ may conflict with itself} } */
      a[index[i]] = i;
    for (int i = 0; i < n; i++) /* { dg-warning "reads the value of 'x' that the one before wrote; compute it" } */
      b[i] = x = x * x;
    for (int i = 0; i < n; i++) /* { dg-warning {the call at line \d+ may touch} } */
      unknown (a + i);
    for (int i = 0; i < n; i++) /* { dg-warning {another exit at line \d+} } */
      if (a[i] * x++ > 9)       /* { dg-bogus "loop" } */
        break;
    for (int i = 0; b[i] > 0; i++) /* { dg-warning "trip count is not known" } */
      a[i] = 0;
    for (int i = 0; i < 3; i++) /* { dg-message "sequentially: it is too short" } */
      a[i] *= 2;
    for (int i = 0; i < n; i++) /* { dg-message "sequentially: it was optimised away" } */
      ;
#pragma acc loop seq
    for (int i = 0; i < n; i++) /* { dg-message "sequentially: it has a 'seq' clause" } */
      a[i] *= 2;
  }
#pragma acc serial loop
  for (int i = 0; i < n; i++) /* { dg-message "sequentially: it is in a 'serial' construct" } */
    a[i] = 0;
}

/* Each pair of subscripts is a question of its own for isl.  */
#define ONE(k) a[(i * k + 1) / k] = a[(i * k + 2) / k] * j;
#define EIGHT(k) ONE (k##0) ONE (k##1) ONE (k##2) ONE (k##3) ONE (k##4) ONE (k##5) ONE (k##6) ONE (k##7)

void
costly (double *a, int j)
{
#pragma acc kernels
  for (int i = 0; i < 3000; i++) /* { dg-warning "ran out of its budget" } */
    {
      EIGHT (1)
      EIGHT (2)
      EIGHT (3)
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

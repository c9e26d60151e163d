/* clang-format off */
/* A directive that is wrong gets one error at its line, naming the clause.  */
/* { dg-do compile } */

#define WRONG _Pragma ("acc parallel vector_length")

double table[8];
#pragma acc declare copy(table) /* { dg-error ".copy. clause of .declare. is allowed only in a function" } */
#pragma acc declare create(nowhere) /* { dg-error ".nowhere. in the .create. clause is not a declared" } */
#pragma acc routine(table) seq /* { dg-error ".table. in the .routine. directive is not a function" } */
#pragma acc routine(missing) seq /* { dg-error ".missing. in the .routine. directive is not declared" } */
#pragma acc routine gang
void twice (void);
#pragma acc routine(twice) vector /* { dg-error "both a .vector. and a .gang. routine" } */

void
clauses (double *a, int n)
{
#pragma acc paralel /* { dg-error "unknown OpenACC directive .paralel." } */
#pragma acc parallel copyn(a) /* { dg-error "unknown clause 'copyn' on 'parallel'" } */
#pragma acc serial num_gangs(2) /* { dg-error "'num_gangs' clause is not allowed on 'serial'" } */
#pragma acc data copy(a[0:n) /* { dg-error "in 'copy': brackets do not match" } */
  WRONG /* { dg-error "in 'vector_length': expected '.' at the end" } */
#pragma acc update self(a[0:0.5]) /* { dg-error ".0.5. in the .self. clause is not an integer" } */
#pragma acc update device(clauses) /* { dg-error ".clauses. in the .device. clause is not a variable" } */
#pragma acc parallel loop collapse(n) /* { dg-error ".collapse. clause needs a constant" } */
  for (int i = 0; i < n; i++)
    a[i] = 0;
}

void
undeclared (void)
{
#pragma acc update device(nothing) /* { dg-error ".nothing. undeclared" } */
}

void
loops (double *a, int n)
{
#pragma acc parallel loop /* { dg-error ".parallel loop. must be followed by one .for. loop" } */
  while (n--)
    a[n] = 0;
#pragma acc kernels loop tile(2, 2) /* { dg-error ".tile. clause needs 2 nested" } */
  for (int i = 0; i < n; i++)
    a[i] = 0;
#pragma acc data copy(n)
  break; /* { dg-error ".break. is not within a loop" } */
  switch (n)
    {
    case 0:
#pragma acc serial
      {
      case 1: /* { dg-error "cannot branch into a .serial. construct" } */
        a[0] = 1;
      }
    }
}

#pragma acc routine seq /* { dg-error "must be followed by a function" } */

/* SPDX-License-Identifier: GPL-3.0-or-later */

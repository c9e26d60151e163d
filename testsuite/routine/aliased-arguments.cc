/* A routine sees through a reference to const what it writes by another way.
   { dg-additional-sources support/aliased.cc } { dg-all-parallel }  */

#include <cassert>

#pragma acc routine seq
double bump (const double &seen, double &changed);
#pragma acc routine seq
double bump (const double &seen, double *const *changed);

int
main ()
{
  double direct[100], stored[100];
#pragma acc parallel loop
  for (int i = 0; i < 100; i++)
    {
      double one = i, other = i, *pointer = &other;
      direct[i] = bump (one, one);
      stored[i] = bump (other, &pointer);
    }
  assert (direct[5] == 6 && stored[5] == 6);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Directives work in all that runs after main, also where that was set up before
   the device opened.
   { dg-all-parallel } { dg-output "handler 2.*destructor 3.*last 4" }  */

#include <cstdio>
#include <cstdlib>

static double values[5000];

/* Each STAGE has a kernel of its own, which is compiled only then.  */
template <int STAGE>
static void
step (const char *who)
{
#pragma acc parallel loop present(values)
  for (double &value : values)
    value = value == STAGE - 1 ? STAGE : -1;
#pragma acc update self(values)
  printf ("%s %g\n", who, values[4999]);
}

static struct owner
{
  ~owner () { step<3> ("destructor"); }
} first_made;

__attribute__ ((destructor)) static void
last ()
{
  step<4> ("last");
#pragma acc exit data delete(values)
}

int
main ()
{
  atexit ([] { step<2> ("handler"); });
#pragma acc enter data copyin(values)
  step<1> ("main");
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

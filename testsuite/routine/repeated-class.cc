/* Two files each spell out a base class, and only the other has its override.
   { dg-additional-sources support/repeated-class.cc } { dg-all-parallel }  */

#include <cassert>

struct state_law
{
#pragma acc routine seq
  virtual double pressure (double density) const = 0;
};

state_law *make_law ();

int
main ()
{
  double results[100];
  const state_law *law = make_law ();
#pragma acc parallel loop
  for (int i = 0; i < 100; i++)
    results[i] = law->pressure (i);
  assert (results[99] == 198);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

// A virtual call that can lead to no routine.  { dg-do compile }

struct shape
{
  virtual double area () const;
};

void
measure (shape **shapes, double *areas)
{
#pragma acc parallel loop
  for (int index = 0; index < 100; index++)
    areas[index] = shapes[index]->area (); // { dg-error "virtual call" }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

// A virtual call on an object that is the same throughout the construct.
// { dg-all-parallel }

#include <accel.h>
#include <cassert>

struct law
{
  double factor = 2;
#pragma acc routine seq
  virtual double
  pressure (double density) const
  {
    return factor * density;
  }
};

struct stiff : law
{
#pragma acc routine seq
  double
  pressure (double density) const override
  {
    return factor * density * density;
  }
};

static double __attribute__ ((noipa))
total (const law *given)
{
  double sum = 0;
#pragma acc parallel loop copyin(given[0:1]) reduction(+:sum)
  for (int cell = 0; cell < 100; cell++)
    sum += given->pressure (cell);
  return sum;
}

int
main ()
{
  acc_init (acc_get_device_type ());
  law plain;
  stiff other;
  assert (total (&plain) == 9900 && total (&other) == 656700);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

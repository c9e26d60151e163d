struct state_law
{
#pragma acc routine seq
  virtual double pressure (double density) const = 0;
};

struct linear_law : state_law
{
#pragma acc routine seq
  double
  pressure (double density) const override
  {
    return 2 * density;
  }
};

state_law *
make_law ()
{
  return new linear_law;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

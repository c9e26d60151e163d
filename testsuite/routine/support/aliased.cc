#pragma acc routine seq
double
bump (const double &seen, double &changed)
{
  changed += 1;
  return seen;
}

#pragma acc routine seq
double
bump (const double &seen, double *const *changed)
{
  return bump (seen, **changed);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

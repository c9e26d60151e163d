/* Routines for ../pointers.c.  */

#pragma acc routine seq
double
sum_of (double (*term) (double), int count)
{
  double sum = 0;
  for (int index = 0; index < count; index++)
    sum += term (index);
  return sum;
}

#pragma acc routine seq
double
halved (double value)
{
  return value / 2;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

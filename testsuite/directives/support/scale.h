/* A directive in a header, with clauses from the includer's macros.  */

static inline void
scale (double *values, int count)
{
#pragma acc parallel loop LEVELS copy(values[0:count])
  for (int i = 0; i < count; i++)
    values[i] *= 2;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

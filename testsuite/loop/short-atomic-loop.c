/* A short inner loop whose atomic updates all go to one element stays in the
   thread that has the element.  */

int
main (void)
{
  unsigned bits[100], seen[100][6];
  for (int row = 0; row < 100; row++)
    bits[row] = row;
#pragma acc parallel loop copy(bits) copyout(seen) /* { dg-parallel } */
  for (int row = 0; row < 100; row++)
#pragma acc loop
    for (int step = 0; step < 6; step++)
#pragma acc atomic capture
      seen[row][step] = bits[row] <<= 1;
  for (int row = 0; row < 100; row++)
    for (int step = 0; step < 6; step++)
      if (seen[row][step] != (unsigned)row << (step + 1))
        return 1;
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Two sweeps whose clauses put the lanes a plane apart become two whole nests.
   { dg-options "-fplugin-arg-accplug-info" } { dg-all-parallel }  */

#include <assert.h>

enum
{
  SIDE = 21
};

static void
sweep (int n, int (*restrict face)[SIDE], int (*restrict change)[SIDE])
{
#pragma acc parallel loop gang worker
  for (int i = 0; i < SIDE; i++) /* { dg-message "distributed into 2" } */
    {
#pragma acc loop vector
      for (int k = 0; k < n - 1; k++) /* { dg-message "collapsed" } */
        face[k][i] = i * k * k;
#pragma acc loop vector
      for (int k = 1; k < n - 1; k++) /* { dg-message "collapsed" } */
        change[k][i] = face[k][i] - face[k - 1][i];
    }
}

int
main (void)
{
  static int face[SIDE][SIDE], change[SIDE][SIDE];
  sweep (SIDE, face, change);
  for (int k = 1; k < SIDE - 1; k++)
    for (int i = 0; i < SIDE; i++)
      assert (change[k][i] == i * (2 * k - 1));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

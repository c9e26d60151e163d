/* Fortified functions on strings work as the plain ones do.
   { dg-options "-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2" }  */

#include <stdio.h>
#include <string.h>

int
main (int count, char **arguments)
{
  (void)arguments;
  int lengths[100];
#pragma acc parallel loop copyout(lengths) /* { dg-parallel } */
  for (int i = 0; i < 100; i++)
    {
      char text[40], copy[40];
      snprintf (text, sizeof text, "cell %d", i);
      memcpy (copy, text, 8 + count);
      lengths[i] = (int)strlen (copy);
    }
  return lengths[9] != 6 || lengths[99] != 7;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GCC turns a short memcpy into one integer, and takes the pointer from that.
   The pointer must still lead to the device's data.  { dg-parallel .+17 }  */

#include <assert.h>
#include <string.h>

static struct view
{
  int count;
  float *values;
} views[2], copies[2];
static float data[300];

static float
first_doubled (void)
{
  float first = 0;
  views[0].values = data;
#pragma acc kernels
  {
    for (int i = 0; i < 300; i++)
      data[i] = 7;
    memcpy (copies, views, sizeof *views);
    first = 2 * copies[0].values[0];
  }
  return first;
}

int
main (void)
{
  assert (first_doubled () == 14 && copies[0].values == data);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

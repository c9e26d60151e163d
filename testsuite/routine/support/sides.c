/* Routines for ../sides.c.  */

#include <openacc.h>

int
negated (int value)
{
  return -value;
}

#pragma acc routine seq nohost
static int
shifted (int value)
{
  return value + 1000;
}

#pragma acc routine seq bind(shifted)
int
bound_elsewhere (int value)
{
  return value;
}

#pragma acc routine seq nohost
static int
lane (void)
{
  int number;
  __asm__("mov.u32 %0, %%tid.x;"
          : "=r"(number));
  return number;
}

#pragma acc routine seq
int
lane_or_zero (void)
{
  return acc_on_device (acc_device_nvidia) ? lane () : 0;
}

#pragma acc routine seq nohost
int
twofold (void)
{
  return 2;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

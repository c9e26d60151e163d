/* Routines for across-files.c and linking.sh.  */

#include <math.h>
#include <openacc.h>

int calls[64];
double gain = 1, *profile;
static const char digits[] = "31415926";
static int bias = 5;

#pragma acc routine seq
int is_odd (int number);

#pragma acc routine seq
int
is_even (int number)
{
  return number == 0 || is_odd (number - 1);
}

#pragma acc routine seq
double
shaped (int index)
{
  calls[index]++;
  return gain * profile[index] + digits[index % 8] - '0' + bias
         + floor (exp (index / 64.));
}

void
set_bias (int value)
{
  bias = value;
}

#pragma acc routine seq
int
on_device (acc_device_t type)
{
  return acc_on_device (type);
}

#pragma acc routine vector
long
row_sum (const int *row, int count)
{
  long sum = 0;
#pragma acc loop vector reduction(+:sum)
  for (int index = 0; index < count; index++)
    sum += row[index];
  return sum;
}

#pragma acc routine gang
void
bump (int *data, int count)
{
#pragma acc loop gang
  for (int index = 0; index < count; index++)
    data[index]++;
#pragma acc loop
  for (int index = 0; index < count; index++)
    data[index] += 10;
}

#pragma acc routine seq nohost
int
tuned (int value)
{
  return value + 1000;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

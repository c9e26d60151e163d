/* Has no OpenACC, and is built without the plugin.  */
enum
{
  COUNT = 100000
};
static double values[COUNT] = { [7] = 7 };

void scale (double *values, int count);

int
main (void)
{
  scale (values, COUNT);
  return values[7] != 15 || values[COUNT - 1] != 1;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

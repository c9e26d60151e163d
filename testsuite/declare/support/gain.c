/* A shared library with declared data.  */
int gain = 3;
#pragma acc declare copyin(gain)

int
amplified_sum (int count)
{
  int total = 0;
#pragma acc parallel loop reduction(+:total) present(gain)
  for (int index = 0; index < count; index++)
    total += gain;
  return total;
}

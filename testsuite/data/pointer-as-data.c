/* A pointer that a clause names without a section is itself data, which a
   region may write.  One with a section is each gang's own copy.  */

#include <assert.h>

int
main (void)
{
  int values[4] = { 1, 2, 3, 4 }, *walker = values, sum = 0;
  char *token = (char *)0x120, *result = 0;
#pragma acc serial copyout(result) deviceptr(token) copy(walker[0:4], sum)
  {
    result = token + 3;
    for (int i = 0; i < 4; i++)
      sum += *walker++;
  }
  assert (result == (char *)0x123 && sum == 10 && walker == values);

  /* A pointer into absent data stays the host's; one into present data becomes
     the device's.  */
  int *second = 0, *rows[2];
#pragma acc serial copyout(second)
  second = walker + 1;
  assert (second == &values[1]);
#pragma acc data copy(values) create(rows)
  {
#pragma acc parallel loop
    for (int i = 0; i < 2; i++)
      rows[i] = walker + 2 * i;
#pragma acc serial
    rows[sum - 9][1] = 40;
  }
  assert (values[3] == 40);
  return 0;
}

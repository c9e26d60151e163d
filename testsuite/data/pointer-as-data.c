/* A pointer that a clause names without a section is itself data, which a
   region may write.  One with a section is each gang's own copy.  */

#include <assert.h>

int
main (void)
{
  int values[4] = { 1, 2, 3, 4 }, *walker = values, sum = 0;
  char *token = (char *) 0x120, *result = 0;
#pragma acc serial copyout(result) deviceptr(token) copy(walker[0:4], sum)
  {
    result = token + 3;
    for (int i = 0; i < 4; i++)
      sum += *walker++;
  }
  assert (result == (char *) 0x123 && sum == 10 && walker == values);
  return 0;
}

/* Load, use and unload the library, twice.  */
#include <assert.h>
#include <dlfcn.h>
#include <openacc.h>

static int
sum (const int *gain)
{
  int total = 0;
#pragma acc parallel loop reduction(+:total) present(gain[0:1])
  for (int index = 0; index < 100; index++)
    total += *gain;
  return total;
}

int
main (void)
{
  for (int round = 0; round < 2; round++)
    {
      void *library = dlopen ("./libgain.so", RTLD_NOW);
      assert (library);
      int *gain = dlsym (library, "gain");
      assert (sum (gain) == 300);
      *gain = 7;
#pragma acc update device(gain[0:1])
      assert (sum (gain) == 700);
      dlclose (library);
      assert (acc_is_present (gain, sizeof *gain)
              == acc_is_present (&round, sizeof round));
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

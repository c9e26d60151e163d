/* Load, use and unload the library, twice.  */
#include <assert.h>
#include <dlfcn.h>

int
main (void)
{
  for (int round = 0; round < 2; round++)
    {
      void *library = dlopen ("./libgain.so", RTLD_NOW);
      assert (library);
      int (*amplified_sum) (int) = dlsym (library, "amplified_sum");
      int *gain = dlsym (library, "gain");
      assert (amplified_sum (100) == 300);
      *gain = 7;
#pragma acc update device(gain[0:1])
      assert (amplified_sum (100) == 700);
      dlclose (library);
    }
  return 0;
}

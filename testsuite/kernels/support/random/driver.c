/* This includes generated files, so it is not for clang-tidy.  */
/* Run each generated nest as a plain program and on the device, with arguments
   that are apart, shifted and the same, and compare all that it leaves.
   Usage: driver FIRST, the place in the table at which to start.  */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  ROW = 128,
  ARRAY = ROW * ROW + 1024,
  CENTRE = 48 * ROW + 48 + 512,
  POOL = 3 * ARRAY,
  INDICES = 1000,
  RESULTS = 16,
  TRIALS = 6
};

typedef void nest_function (int *pool, int *places, int *sizes, int *indices,
                            int *results);

#define NEST(seed, ...) nest_function plain##seed, offloaded##seed;
#include "nests.def"
#undef NEST

static const struct nest
{
  int seed;
  nest_function *plain, *offloaded;
  int largest_size;
  bool may_overlap, needs_data;
} nests[] = {
#define NEST(seed, ...) { seed, plain##seed, offloaded##seed, __VA_ARGS__ },
#include "nests.def"
};

static int start[POOL], wanted[POOL], found[POOL], indices[INDICES];

static bool
same (const char *name, const int *expected, const int *actual, int count)
{
  for (int index = 0; index < count; index++)
    if (expected[index] != actual[index])
      {
        fprintf (stderr, "wrong: %s[%d] is %d, not %d; ", name, index,
                 actual[index], expected[index]);
        return false;
      }
  return true;
}

/* The first trial is the usual call: sizeable, and with no overlap.  */
static void
run_trial (const struct nest *nest, int trial)
{
  int least = trial == 0 ? nest->largest_size / 2 : 0;
  int most = trial % 3 == 2 ? 3 : nest->largest_size;
  int sizes[] = { least + rand () % (most - least + 1),
                  least + rand () % (most - least + 1), rand () % 4 };
  const int shifts[] = { 0, 0, 1, -1, 2, ROW, sizes[0] % ROW, -sizes[1] % ROW };
  int places[3];
  for (int array = 0; array < 3; array++)
    places[array] = nest->may_overlap && trial >= 2 && rand () % 4
                        ? CENTRE + shifts[rand () % 8]
                        : CENTRE + array * ARRAY;

  int expected[RESULTS] = { 0 };
  int actual[RESULTS] = { 0 };
  memcpy (wanted, start, sizeof start);
  memcpy (found, start, sizeof start);
  nest->plain (wanted, places, sizes, indices, expected);
  bool is_present = nest->needs_data || trial % 4 == 1;
  fprintf (stderr, "trial %d %d\n", nest->seed, trial);
#pragma acc data copy(found) copyin(indices) if (is_present)
  nest->offloaded (found, places, sizes, indices, actual);
  if (!same ("out", expected, actual, RESULTS)
      || !same ("pool", wanted, found, POOL))
    fprintf (stderr, "n=%d m=%d k=%d a=%d b=%d c=%d present=%d\n", sizes[0],
             sizes[1], sizes[2], places[0], places[1], places[2], is_present);
}

int
main (int argc, char **argv)
{
  for (int index = 0; index < POOL; index++)
    start[index] = rand () % 256;
  for (int index = 0; index < INDICES; index++)
    indices[index] = rand () % 36;
  for (size_t index = argc > 1 ? atoi (argv[1]) : 0;
       index < sizeof nests / sizeof *nests; index++)
    {
      srand (nests[index].seed);
      for (int trial = 0; trial < TRIALS; trial++)
        run_trial (&nests[index], trial);
    }
  return 0;
}

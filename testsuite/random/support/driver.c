/* This includes generated files, so it is not for clang-tidy.  */
/* Run each generated case several times, and print all that it leaves.
   Usage: driver FIRST, the place in the table at which to start.  */

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum
{
  ROW = 128,
  ARRAY = ROW * ROW + 1024,
  CENTRE = 48 * ROW + 48 + 512,
  POOL = 3 * ARRAY,
  INDICES = 1000,
  RESULTS = 16,
  TRIALS = 6,
  SECONDS_FOR_A_CASE = 120
};

typedef void nest_function (int *pool, int *places, int *sizes, int *indices,
                            int *results);
typedef void program_function (int n, int on);

#define NEST(seed, ...) nest_function nest##seed;
#define PROGRAM(seed, ...) program_function program##seed;
#include "cases.def"
#undef NEST
#undef PROGRAM

static const struct entry
{
  int seed;
  program_function *program;
  nest_function *nest;
  int largest_size;
  bool may_overlap, needs_data;
} entries[] = {
#define NEST(seed, ...) { seed, NULL, nest##seed, __VA_ARGS__ },
#define PROGRAM(seed, ...) { seed, program##seed, NULL, __VA_ARGS__ },
#include "cases.def"
};

static int start[POOL], pool[POOL], indices[INDICES];
/* The line that is being put together, so that no trace splits it.  */
static char line[1 << 20];
static int length, last_label;

static void
end_line (void)
{
  if (length)
    printf ("%s\n", line);
  length = 0;
}

/* Values that follow each other under one LABEL share a line.  */
void
note (int label, double value)
{
  if (label != last_label || length > (int)sizeof line - 64)
    end_line ();
  if (!length)
    length = sprintf (line, "note %d:", label);
  last_label = label;
  length += sprintf (line + length, " %.17g", isnan (value) ? NAN : value);
}

/* The first trial is the usual call: sizeable, and with no overlap.  The
   others have arguments that are apart, shifted and the same.  */
static void
run_nest (const struct entry *entry, int trial)
{
  int least = trial == 0 ? entry->largest_size / 2 : 0;
  int most = trial % 3 == 2 ? 3 : entry->largest_size;
  int sizes[] = { least + rand () % (most - least + 1),
                  least + rand () % (most - least + 1), rand () % 4 };
  const int shifts[] = { 0, 0, 1, -1, 2, ROW, sizes[0] % ROW, -sizes[1] % ROW };
  int places[3];
  for (int array = 0; array < 3; array++)
    places[array] = entry->may_overlap && trial >= 2 && rand () % 4
                        ? CENTRE + shifts[rand () % 8]
                        : CENTRE + array * ARRAY;

  int results[RESULTS] = { 0 };
  memcpy (pool, start, sizeof start);
  bool is_present = entry->needs_data || trial % 4 == 1;
  printf ("trial %d %d n=%d m=%d k=%d a=%d b=%d c=%d present=%d\n", entry->seed,
          trial, sizes[0], sizes[1], sizes[2], places[0], places[1], places[2],
          is_present);
#pragma acc data copy(pool) copyin(indices) if (is_present)
  entry->nest (pool, places, sizes, indices, results);
  for (int index = 0; index < RESULTS; index++)
    note (0, results[index]);
  /* Each element that changed: its place, then its value.  */
  for (int index = 0; index < POOL; index++)
    if (pool[index] != start[index])
      {
        note (1, index);
        note (1, pool[index]);
      }
}

static void
run_program (const struct entry *entry, int trial)
{
  int largest = entry->largest_size;
  const int sizes[TRIALS] = { largest, largest, largest - 3, 5, 1, 0 };
  int on = trial % 2 == 0;
  printf ("trial %d %d n=%d on=%d\n", entry->seed, trial, sizes[trial], on);
  entry->program (sizes[trial], on);
}

int
main (int argc, char **argv)
{
  setlinebuf (stdout);
  for (int index = 0; index < POOL; index++)
    start[index] = rand () % 256;
  for (int index = 0; index < INDICES; index++)
    indices[index] = rand () % 36;
  for (size_t index = argc > 1 ? atoi (argv[1]) : 0;
       index < sizeof entries / sizeof *entries; index++)
    {
      const struct entry *entry = &entries[index];
      alarm (SECONDS_FOR_A_CASE);
      srand (entry->seed);
      for (int trial = 0; trial < TRIALS; trial++)
        {
          (entry->nest ? run_nest : run_program) (entry, trial);
          end_line ();
        }
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

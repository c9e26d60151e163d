/* Time works for one peer.  Usage: driver PEER.so

   Reads commands, one to a line, and answers each with a line after "=":
     has LIBRARY NAME               "yes" or "no"
     array TYPE COUNT PLACE CHECKED FILL PARAMETER
                                    adds an argument for the next runs
     run LIBRARY NAME N M SECONDS   a sketch of each checked array after one
                                    call, then the median time of a call
     clear                          drops the arguments

   A work is "void NAME (int n, int m, pointers...)".  NAME_setup, where there
   is one, is called first and is not timed.  */

#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "peer.h"

enum
{
  MAX_ARRAYS = 8,
  MAX_CALLS = 301,
  PROJECTIONS = 3,
  ROW_LENGTH = 32, /* The mean, in a sparse matrix.  */
  LONGEST_PERIOD = 4096,
  TIME_LIMIT = 20
};

struct array
{
  char type;  /* 'd'ouble, 'f'loat or 'i'nt.  */
  char place; /* 'd'evice, or 'h'ost if the work itself moves it.  */
  char fill;  /* See initial_value.  */
  int checked;
  long count, parameter;
  size_t bytes;
  char *host;
  void *handle;
};

typedef void work_function (int, int, void *, void *, void *, void *, void *,
                            void *, void *, void *);

static struct array arrays[MAX_ARRAYS];
static int array_count;
static void *peer;

#define PEER(name) ((__typeof__ (&(name)))dlsym (peer, #name))

static void
die (const char *problem)
{
  fprintf (stderr, "driver: %s\n", problem);
  exit (EXIT_FAILURE);
}

static void *
open_library (const char *path)
{
  void *library = dlopen (path, RTLD_NOW);
  if (!library)
    die (dlerror ());
  return library;
}

static double
now (void)
{
  struct timespec time;
  clock_gettime (CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static inline uint64_t
scramble (uint64_t value)
{
  value = (value + 1) * 0x9e3779b97f4a7c15;
  value = (value ^ value >> 32) * 0xd6e8feb86659fd93;
  return value ^ value >> 32;
}

static inline double
initial_value (const struct array *array, long index)
{
  int64_t random = scramble (index * MAX_ARRAYS + (array - arrays)) >> 33;
  switch (array->fill)
    {
    case 'k': /* Keys below the parameter.  */
      return (double)(random * array->parameter >> 31);
    case 'r': /* Where each row of a sparse matrix starts.  */
      return (double)(index * ROW_LENGTH + random % ROW_LENGTH);
    case 's': /* The same, where each eighth row is about eight times longer. */
      {
        long start = 0;
        for (long period = 1; period <= LONGEST_PERIOD; period *= 8)
          start += 4 * (index - index % period);
        return (double)start;
      }
    case 'c': /* Its columns: near the diagonal, and below the parameter.  */
      {
        long row = index / ROW_LENGTH;
        return (double)((row + random % 2048) % array->parameter);
      }
    default:
      return 0.5 + (double)random * 0x1p-31;
    }
}

static void
fill (struct array *array)
{
#pragma omp parallel for
  for (long index = 0; index < array->count; index++)
    {
      double value = initial_value (array, index);
      if (array->type == 'd')
        ((double *)array->host)[index] = value;
      else if (array->type == 'f')
        ((float *)array->host)[index] = (float)value;
      else
        ((int *)array->host)[index] = (int)value;
    }
  if (array->place == 'd')
    PEER (peer_upload) (array->host, array->handle, array->bytes);
}

/* Print the array's norm, and its sums under random signs.  Two arrays' sums
   differ by about the norm of their difference.  */
static void
print_sketch (struct array *array)
{
  if (array->place == 'd')
    PEER (peer_download) (array->host, array->handle, array->bytes);

  double squares = 0, sums[PROJECTIONS] = { 0 };
#pragma omp parallel for reduction(+ : squares, sums)
  for (long index = 0; index < array->count; index++)
    {
      double value = array->type == 'd'   ? ((double *)array->host)[index]
                     : array->type == 'f' ? ((float *)array->host)[index]
                                          : (double)((int *)array->host)[index];
      uint64_t signs = scramble (index);
      squares += value * value;
      for (int bit = 0; bit < PROJECTIONS; bit++)
        sums[bit] += value * (1 - 2 * (int)(signs >> bit & 1));
    }

  printf (" | %.17g", sqrt (squares));
  for (int bit = 0; bit < PROJECTIONS; bit++)
    printf (" %.17g", sums[bit]);
}

static void
add_array (const char *description)
{
  if (array_count == MAX_ARRAYS)
    die ("too many arrays");
  struct array *array = &arrays[array_count++];
  if (sscanf (description, " %c %ld %c %d %c %ld", &array->type, &array->count,
              &array->place, &array->checked, &array->fill, &array->parameter)
      != 6)
    die ("bad array");
  array->bytes = array->count * (array->type == 'd' ? 8 : 4);
  array->handle = array->host = malloc (array->bytes);
  if (!array->host)
    die ("out of memory");
  if (array->place == 'd')
    array->handle = PEER (peer_create) (array->host, array->bytes);
  if (!array->checked)
    fill (array);
}

static void
clear_arrays (void)
{
  for (struct array *array = arrays; array < arrays + array_count; array++)
    {
      if (array->place == 'd')
        PEER (peer_delete) (array->host, array->handle, array->bytes);
      free (array->host);
    }
  array_count = 0;
}

/* The addresses that the running work gets.  */
static void *given[MAX_ARRAYS];

static double
time_call (work_function *work, int size_n, int size_m)
{
  void (*wait) (void) = PEER (peer_wait);
  double start = now ();
  work (size_n, size_m, given[0], given[1], given[2], given[3], given[4],
        given[5], given[6], given[7]);
  wait ();
  return now () - start;
}

static int
compare_times (const void *left, const void *right)
{
  double difference = *(const double *)left - *(const double *)right;
  return (difference > 0) - (difference < 0);
}

/* Three calls at least, unless one alone takes ten times the budget.  */
static double
median_time (work_function *work, int size_n, int size_m, double budget)
{
  double times[MAX_CALLS], spent = 0;
  int calls = 0;
  do
    spent += times[calls++] = time_call (work, size_n, size_m);
  while (calls < MAX_CALLS && spent < (calls < 3 ? 10 * budget : budget));
  qsort (times, calls, sizeof *times, compare_times);
  return times[(calls - 1) / 2];
}

static void
run (void *library, bool is_fortran, const char *name, int size_n, int size_m,
     double budget)
{
  char setup_name[128];
  snprintf (setup_name, sizeof setup_name, "%s_setup", name);
  work_function *setup = (work_function *)dlsym (library, setup_name);
  work_function *work = (work_function *)dlsym (library, name);

  for (int index = 0; index < array_count; index++)
    if (arrays[index].checked)
      fill (&arrays[index]);
  /* A Fortran array is always found by its host address.  */
  for (int index = 0; index < array_count; index++)
    given[index] = is_fortran ? arrays[index].host : arrays[index].handle;
  if (setup)
    time_call (setup, size_n, size_m);
  time_call (work, size_n, size_m);
  for (int index = 0; index < array_count; index++)
    if (arrays[index].checked)
      print_sketch (&arrays[index]);
  printf (" | %.9g", median_time (work, size_n, size_m, budget));
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    die ("usage: driver PEER.so");
  peer = open_library (argv[1]);

  char line[512], path[256], name[100];
  while (fgets (line, sizeof line, stdin))
    {
      int size_n, size_m;
      double budget;
      alarm (getenv ("RUN_UNDER") ? 0 : TIME_LIMIT);
      putchar ('=');
      if (sscanf (line, "has %255s %99s", path, name) == 2)
        fputs (dlsym (open_library (path), name) ? "yes" : "no", stdout);
      else if (strncmp (line, "array", 5) == 0)
        add_array (line + 5);
      else if (sscanf (line, "run %255s %99s %d %d %lf", path, name, &size_n,
                       &size_m, &budget)
               == 5)
        run (open_library (path), strstr (path, ".F90"), name, size_n, size_m,
             budget);
      else
        clear_arrays ();
      putchar ('\n');
      fflush (stdout);
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

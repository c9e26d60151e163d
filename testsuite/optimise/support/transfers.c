/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Time loops with no data construct around them.  Each prints a sum, which has
   to be that of a build without the plugin.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  N = 3000,
  STEPS = 20
};

static double table[N], field[N], change[N];

static double
total (const double *values)
{
  double sum = 0;
  for (int i = 0; i < N; i++)
    sum += values[i] * (i % 7 + 1);
  return sum;
}

__attribute__ ((noinline)) static void
step (double *now, const double *weights, double *gain)
{
#pragma acc parallel loop copy(now[0 : N]) copyin(weights[0 : N]) copyout(gain[0 : N])
  for (int i = 0; i < N; i++)
    now[i] += gain[i] = weights[i] + (now[i] > 9);
}

static void
clauses (void)
{
  for (int time = 0; time < STEPS; time++)
    {
      step (field, table, change);
      printf ("%d ", time);
    }
}

static void
swaps (void)
{
  double *now = field, *next = change;
  for (int time = 0; time < STEPS; time++)
    {
      double largest = 0;
#pragma acc parallel loop reduction(max : largest)
      for (int i = 1; i < N - 1; i++)
        {
          next[i] = now[i - 1] > now[i + 1] ? now[i - 1] : now[i] + 1;
          largest = largest > next[i] ? largest : next[i];
        }
      double *old = now;
      now = next, next = old;
      printf ("%g ", largest);
    }
}

/* The host reads and writes single elements, and now and then all.  */
static void
watched (void)
{
  for (int time = 0; time < STEPS; time++)
    {
      step (field, table, change);
      if (time == 3)
        printf ("%g ", field[time]);
      if (time == 6)
        table[time] = 5;
      if (time == 9)
        printf ("%g ", total (change));
      if (time == 12)
        memset (field, 0, sizeof field / 2);
      if (time == 15)
        for (int i = 0; i < N; i++)
          table[i] = change[i];
      if (time == 18)
        break;
    }
}

/* Inside the construct the host has the values of the step before, and a
   kernel spoils an array that is only copied in.  */
static void
stale (void)
{
  for (int time = 0; time < STEPS; time++)
    {
      double before = time % 8 ? 0 : field[5];
#pragma acc data copy(field) copyin(table)
      {
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
          {
            field[i] += table[i];
#ifdef _OPENACC
            table[i] = -1;
#endif
          }
#ifdef _OPENACC
        before = time % 8 ? 0 : field[5];
#endif
      }
      printf ("%g ", before);
    }
}

__attribute__ ((noinline)) static void
through_local (void)
{
  double local[N];
#pragma acc parallel loop copyout(local)
  for (int i = 0; i < N; i++)
    local[i] = field[i] + 1;
#pragma acc parallel loop copyin(local)
  for (int i = 0; i < N; i++)
    field[i] = local[N - 1 - i];
}

static void
locals (void)
{
  for (int time = 0; time < STEPS; time++)
    through_local ();
}

struct block
{
  double values[N];
};

__attribute__ ((noipa)) static double
first_of (struct block whole)
{
  return whole.values[0];
}

/* The host's statements name whole variables.  */
static void
wholes (void)
{
  static struct block now, kept;
  for (int time = 0; time < STEPS; time++)
    {
#pragma acc parallel loop copy(now.values)
      for (int i = 0; i < N; i++)
        now.values[i] += time;
      if (time == 3)
        kept = now;
      if (time == 6)
        now = kept;
      if (time == 9)
        printf ("%g ", first_of (now));
      if (time == 12)
        now = (struct block){ { 0 } };
    }
  printf ("%g %g ", total (now.values), total (kept.values));
}

static void *way_on;

static void
jumps (void)
{
  for (int time = 0;; time++)
    {
      step (field, table, change);
      way_on = time == STEPS ? &&done : &&next;
      goto *way_on;
    next:;
    }
done:
  printf ("%g ", field[1]);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (void);
  } loops[] = { { "clauses", clauses },
                { "swaps", swaps },
                { "watched", watched },
                { "stale", stale },
                { "locals", locals },
                { "wholes", wholes },
                { "jumps", jumps } };
  for (int i = 0; i < N; i++)
    table[i] = field[i] = i % 5;
  for (size_t index = 0; index < sizeof loops / sizeof *loops; index++)
    if (argc > 1 && strcmp (argv[1], loops[index].name) == 0)
      loops[index].run ();
  printf ("%g %g %g\n", total (table), total (field), total (change));
  return EXIT_SUCCESS;
}

/* A loop that calls another file's routines runs in parallel only where they
   keep to their arguments.  */
/* { dg-additional-sources support/callees.c } */

#include <assert.h>

enum
{
  COUNT = 1000
};

struct handle
{
  long *items;
};

extern long history[COUNT], waves[2][COUNT];

#pragma acc routine seq
long scaled (long value);
#pragma acc routine seq
void split (long value, long *parts);
#pragma acc routine seq
long before (int index);
#pragma acc routine seq
long next_ticket (void);
#pragma acc routine seq
long behind (const struct handle *handle, int index);
#pragma acc routine seq
__attribute__ ((pure)) long behind_purely (const struct handle *handle, int index);
#pragma acc routine seq
void advance (int step, int index);

static void
check_contained (long *results)
{
  /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int index = 0; index < COUNT; index++)
    {
      long parts[2];
      split (index, parts);
      results[index] = scaled (parts[0]) + parts[1];
    }
  for (long index = 0; index < COUNT; index++)
    assert (results[index] == 3 * (index / 7 + index % 7));
}

static void
check_in_order (long *results)
{
  results[0] = 0;
  /* { dg-sequential .+1 } */
#pragma acc kernels
  for (int index = 1; index < COUNT; index++)
    results[index] = before (index) + 1;
  assert (results[COUNT - 1] == COUNT - 1);

  /* { dg-sequential .+1 } */
#pragma acc kernels
  for (int index = 0; index < COUNT; index++)
    results[index] = next_ticket ();
  for (int index = 0; index < COUNT; index++)
    assert (results[index] == index);

  struct handle alias = { results };
  /* { dg-sequential .+1 } */
#pragma acc kernels
  for (int index = 1; index < COUNT; index++)
    results[index] = behind (&alias, index) + 2;
  assert (results[COUNT - 1] == 2L * (COUNT - 1));
}

/* A pointer that is based on a restrict one may reach the same data.  */
__attribute__ ((noipa)) static void
check_based (long *restrict results)
{
  struct handle alias = { results };
  /* { dg-sequential .+1 } */
#pragma acc kernels
  for (int index = 1; index < COUNT; index++)
    results[index] = behind_purely (&alias, index) + 3;
  assert (results[COUNT - 1] == 3L * (COUNT - 1));
}

/* The steps must stay outside, though the nest shows no access at all.  */
static void
check_steps (int steps)
{
  for (int index = 0; index < COUNT; index++)
    waves[0][index] = index;
    /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int step = 0; step < steps; step++)
#pragma acc loop independent
    for (int index = 0; index < COUNT; index++)
      advance (step, index);
  for (int index = 0; index < COUNT; index++)
    assert (waves[0][index] == (index + steps) % COUNT + steps);
}

int
main (void)
{
  long results[COUNT];
  check_contained (results);
  check_in_order (history);
  check_based (history);
  check_steps (10);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

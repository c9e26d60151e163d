/* A random small model, and a record of everything that it does when run.  */

#ifndef ACCPLUG_ANALYSIS_WORLD_H
#define ACCPLUG_ANALYSIS_WORLD_H

#include "analysis/model.h"

enum
{
  MAX_LOOPS = 8,
  MAX_SYMBOLS = 32,
  MAX_BASES = 3,
  MAX_ACCESSES = 10,
  MAX_EVENTS = 600
};

/* One execution of an access, or the start of a loop.  */
struct event
{
  int access; /* -1 for a loop.  */
  int loop;
  int64_t counters[MAX_LOOPS];
  int64_t address, start, end; /* ADDRESS is that of its base.  */
};

struct world
{
  struct model *model;
  uint64_t random;
  /* The truth, of which the model may know less.  */
  const struct expr *counts[MAX_LOOPS];
  struct model_access accesses[MAX_ACCESSES];
  int first_access[MAX_LOOPS]; /* How many come before the loop.  */
  /* The present run.  */
  uint64_t salt;
  int64_t values[MAX_SYMBOLS];
  struct event events[MAX_EVENTS];
  int event_count;
};

void world_build (struct world *world, uint64_t seed);
/* Run with new values of the symbols; false if there were too many events.  */
bool world_run (struct world *world);
int64_t world_evaluate (const struct world *world, const struct expr *expr,
                        const int64_t *counters);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */

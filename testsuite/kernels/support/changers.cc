#include "changers.h"

#include <utility>

int total;

watcher::watcher (const int &value) : watched (&value) {}

void
set_hundred (int *count)
{
  *count = 100;
}

void
step_inner (const counter *outer)
{
  outer->inner->count++;
}

void
step_total ()
{
  total++;
}

void
swap_buffers (buffers *both)
{
  std::swap (both->current, both->next);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

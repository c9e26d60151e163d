/* Routines that change what their callers read.  */

struct counter
{
  int count;
  counter *inner;
};

struct buffers
{
  int *current, *next;
};

struct watcher
{
#pragma acc routine seq
  explicit watcher (const int &value);
  const int *watched;
};

extern int total;

#pragma acc routine seq
void set_hundred (int *count);
#pragma acc routine seq
void step_inner (const counter *outer);
#pragma acc routine seq
void step_total ();
#pragma acc routine seq
void swap_buffers (buffers *both);

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The routines of calls.c.  */

struct handle
{
  long *items;
};

long history[1000], scale = 3, waves[2][1000];

#pragma acc routine seq
long
scaled (long value)
{
  return scale * value;
}

#pragma acc routine seq
void
split (long value, long *parts)
{
  parts[0] = value / 7;
  parts[1] = scaled (value % 7);
}

#pragma acc routine seq
long
before (int index)
{
  return history[index - 1];
}

#pragma acc routine seq
long
next_ticket (void)
{
  static long tickets;
  return tickets++;
}

#pragma acc routine seq
long
behind (const struct handle *handle, int index)
{
  return handle->items[index - 1];
}

#pragma acc routine seq
long
behind_purely (const struct handle *handle, int index)
{
  return behind (handle, index);
}

#pragma acc routine seq
void
advance (int step, int index)
{
  waves[~step & 1][index] = waves[step & 1][(index + 1) % 1000] + 1;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

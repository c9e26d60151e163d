/* What differs between a GPU and the host's cores: bind, nohost and
   device_type.  { dg-additional-sources support/sides.c }
   { dg-devices nvidia sim multicore host }  */

#include <assert.h>
#include <openacc.h>

enum
{
  N = 64
};

int __pgi_gangidx (void);
#pragma acc routine seq
int bound_elsewhere (int);
#pragma acc routine seq
int lane_or_zero (void);
int twofold (void);

#pragma acc routine seq nohost
static int
on_gpu (int value)
{
  return value + 100;
}

#pragma acc routine seq
static int
on_cores (int value)
{
  return value + 200;
}

#pragma acc routine seq bind(on_gpu)
static int
plain (int value)
{
  return value;
}

#pragma acc routine seq device_type(nvidia) bind(on_gpu) device_type(multicore) bind("on_cores")
static int
each (int value)
{
  return value;
}

/* The host has the first of these, in another file, but not the second.  */
#pragma acc routine seq bind(on_gpu)
int negated (int);
#pragma acc routine seq bind(on_gpu)
int undefined (int);

static int
indirectly (int value)
{
  return plain (value);
}

static void
binds (int is_gpu, int enabled)
{
  int found[N][5];
#pragma acc parallel loop copyout(found) if (enabled)
  for (int i = 0; i < N; i++)
    {
      found[i][0] = indirectly (i);
      found[i][1] = each (i);
      found[i][2] = negated (i);
      found[i][3] = undefined (i);
      found[i][4] = bound_elsewhere (i);
    }
  for (int i = 0; i < N; i++)
    assert (found[i][0] == i + 100 * is_gpu
            && found[i][1] == i + (is_gpu ? 100 : 200)
            && found[i][2] == (is_gpu ? i + 100 : -i)
            && found[i][3] == i + 100 && found[i][4] == i + 1000 * is_gpu);
}

static void
device_types (acc_device_t type, int chunk)
{
  int gangs = 0, order[N], next = 0;
#pragma acc parallel reduction(+:gangs) device_type(nvidia) num_gangs(5) device_type(host) num_gangs(chunk)
  gangs++;
  assert (gangs == (type == acc_device_host ? 1 : type == acc_device_multicore ? 3
                                                                               : 5));

#pragma acc parallel loop copy(next) copyout(order) device_type(multicore) seq
  for (int i = 0; i < N; i++)
#pragma acc atomic capture
    order[i] = next++;
  for (int i = 0; i < N; i++)
    assert (order[i] == i || (type != acc_device_multicore && next == N));

#pragma acc parallel loop gang(static \
                               : chunk + 1) num_gangs(5) copyout(order)
  for (int i = 0; i < N; i++)
    order[i] = __pgi_gangidx ();
  for (int i = 0; i < N; i++)
    assert (order[i] == (type == acc_device_host ? 0 : i / 4 % 5));
}

int
main (int count, char **arguments)
{
  acc_device_t type = acc_get_device_type ();
  binds (type != acc_device_host && type != acc_device_multicore, 1);
  binds (0, !arguments);
  device_types (type, count + 2);

  int lanes[N];
#pragma acc parallel loop vector num_gangs(1) vector_length(N) copyout(lanes)
  for (int i = 0; i < N; i++)
    lanes[i] = lane_or_zero ();
  assert (lanes[9] == (type == acc_device_nvidia ? 9 : 0) && twofold () == 1);
  return 0;
}

/* The other file's nohost version gives way to this one.  */
int
twofold (void)
{
  return 1;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

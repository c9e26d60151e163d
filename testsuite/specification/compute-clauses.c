/* The clauses of the compute constructs, and those of wait, init and set.  */

#include <assert.h>
#include <openacc.h>

#define N 4096
static int a[N];

static void
expect (int offset)
{
  for (int i = 0; i < N; i++)
    assert (a[i] == i + offset);
}

static void
placement (int yes, int no)
{
  int separate = acc_get_device_type () != acc_device_multicore, away = -1;
#pragma acc serial self copy(away)
  away = acc_on_device (acc_device_not_host);
  assert (!away);
#pragma acc parallel self(no) if (yes) num_gangs(1) copy(away)
  away = acc_on_device (acc_device_not_host);
  assert (away == separate);
#pragma acc kernels if (no) copy(away)
  away = acc_on_device (acc_device_not_host);
  assert (!away);
}

/* Each gang adds 1, so the sum counts them.  */
static void
gang_counts (int two)
{
  int gangs = 0;
#pragma acc parallel num_gangs(two, 3, 4) reduction(+:gangs)
  gangs++;
  assert (gangs == 24);
  gangs = 0;
#pragma acc parallel reduction(+:gangs) num_gangs(2) device_type(*) num_gangs(3) \
                                   device_type(nvidia) num_gangs(5) num_workers(2) vector_length(64)
  gangs++;
  assert (gangs == (acc_get_device_type () == acc_device_multicore ? 3 : 5));
}

static void
queues (int device)
{
#pragma acc data copyout(a) default(present) async(1)
  {
#pragma acc parallel loop async(1) /* { dg-parallel } */
    for (int i = 0; i < N; i++)
      a[i] = i;
#pragma acc kernels wait(devnum:device:queues : 1) async(2) /* { dg-parallel } */
    for (int i = 0; i < N; i++)
      a[i] += 2;
#pragma acc wait(queues : 2) async(1) if (device >= 0)
  }
#pragma acc wait(devnum:device : 1)
  expect (2);

#pragma acc set default_async(7)
  assert (acc_get_default_async () == 7);
#pragma acc parallel loop copy(a) async
  for (int i = 0; i < N; i++)
    a[i]++;
#pragma acc wait(7)
  expect (3);
}

int
main (void)
{
  acc_device_t type = acc_get_device_type ();
  acc_init_device (0, type);
#pragma acc init device_type(radeon) if (0)
#pragma acc set device_type(host) if (0)
  assert (acc_get_device_type () == type);
  placement (1, 0);
  gang_counts (2);
  queues (acc_get_device_num (type));
  acc_shutdown_device (0, type);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

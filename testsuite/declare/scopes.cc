// Each clause of declare, at namespace and at block scope, on two devices.
// { dg-devices sim nvidia } { dg-all-parallel }
#include <cassert>
#include <cstdlib>
#include <openacc.h>

constexpr int size = 100;

namespace model
{
int offset = 5;
int history[size];
int *series;
#pragma acc declare copyin(offset) device_resident(history) create(series)
}

static void
accumulate (const int *from, int *both, int *to, int *kept, int *raw)
{
  int scratch[size];
#pragma acc declare copyin(from[0:size]) copy(both[0:size]) create(scratch)
#pragma acc declare copyout(to[0:size]) present(kept[0:size]) deviceptr(raw)
#pragma acc parallel loop default(present)
  for (int index = 0; index < size; index++)
    raw[index] = scratch[index] = from[index] + kept[index];
#pragma acc parallel loop default(present)
  for (int index = 0; index < size; index++)
    to[index] = both[index] += scratch[index] + raw[index];
  if (both[1] == 1)
    return;
  abort ();
}

static int
advance ()
{
  int total = 0;
#pragma acc parallel loop reduction(+:total)
  for (int index = 0; index < size; index++)
    total += model::history[index] += model::offset * model::series[index];
  return total;
}

int
main ()
{
  // The device keeps the value that the program started with.
  model::offset = 0;
  int from[size], both[size], to[size], kept[size];
  for (int index = 0; index < size; index++)
    from[index] = both[index] = index, kept[index] = 1;
  int *raw = static_cast<int *> (acc_malloc (sizeof from));
#pragma acc data copyin(kept)
  accumulate (from, both, to, kept, raw);
  acc_free (raw);
  assert (to[9] == 29 && both[9] == 29 && !acc_is_present (from, sizeof from));

  model::series = kept;
  acc_device_t type = acc_get_device_type ();
  for (int round = 1; round <= 2; round++)
    for (int device = 0; device < acc_get_num_devices (type); device++)
      {
#pragma acc set device_num(device)
#pragma acc data copyin(model::series[0:size])
        assert (advance () == 5 * size * round);
      }
  acc_shutdown (type);
#pragma acc data copyin(kept)
  assert (advance () == 5 * size);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* init selects its device type, not_host counts only what acc_on_device calls so,
   and acc_async_noval leaves the default queue alone.  */

#include <assert.h>
#include <openacc.h>

static int
is_away (void)
{
  int away = -1;
#pragma acc serial copy(away)
  away = acc_on_device (acc_device_not_host);
  return away;
}

int
main (void)
{
  acc_device_t type = acc_get_device_type ();
  int accelerators = acc_get_num_devices (acc_device_not_host);
  acc_set_device_type (acc_device_not_host);
  assert (is_away () == (accelerators > 0) && acc_get_device_type () == type);

#pragma acc init device_type(host)
  assert (acc_get_device_type () == acc_device_host && !is_away ());
#pragma acc init device_type(radeon)
#pragma acc init
  assert (acc_get_device_type () == acc_device_host);
#pragma acc init device_type(host, sim) device_num(1)
  assert (acc_get_device_num (acc_device_current) == 1 && is_away ());

  int first = acc_get_default_async ();
  acc_set_default_async (5);
  acc_set_default_async (acc_async_noval);
#pragma acc set default_async(acc_async_noval)
  assert (acc_get_default_async () == 5);
  acc_set_default_async (acc_async_default);
  assert (acc_get_default_async () == first);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

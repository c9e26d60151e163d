/* Compare constructs on the device with the host device, and count their
   launches.  Link with launches.c.  */

#include <openacc.h>

#include "check.h"

int new_launches (void);
int new_uploads (void);

static acc_device_t device;

/* On a device with its own memory CALL makes APART launches, else SHARED.  */
#define COUNTED(type, count, call, apart, shared)                             \
  do                                                                          \
    {                                                                         \
      device = acc_get_device_type ();                                        \
      CHECK (type, count,                                                     \
             (acc_set_device_type (offload ? device : acc_device_host),       \
              new_launches (), new_uploads (), call));                        \
      int made = new_launches ();                                             \
      if (made != (acc_is_present (&made, sizeof made) ? (shared) : (apart))) \
        exit (printf ("line %d: %d launches\n", __LINE__, made));             \
    }                                                                         \
  while (0)

/* SPDX-License-Identifier: GPL-3.0-or-later */

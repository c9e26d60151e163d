/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Whether two runs of a region left the same values, within a tolerance.  */

#ifndef ACCPLUG_COMPUTE_DIFFERENCE_H
#define ACCPLUG_COMPUTE_DIFFERENCE_H

#include "device/device.h"

/* Equally long arrays.  An element that neither run changed is not compared. */
struct outcomes
{
  size_t bytes;
  uint64_t element_bytes, element_kind; /* As in struct accplug_root_info.  */
  const char *actual_before, *actual;
  const char *expected_before, *expected;
  struct device *device; /* Its addresses differ from the host's; or null.  */
};

struct difference
{
  size_t offset;
  char actual[40], expected[40];
  double tolerance;
};

bool find_difference (const struct outcomes *outcomes,
                      struct difference *first);

#endif

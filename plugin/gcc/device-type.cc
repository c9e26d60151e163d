/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ask the runtime which type of device is current.  */

#include "gcc/device-type.h"
#include "gcc/words.h"

tree
is_cpu_current (bool or_multicore)
{
  tree type = runtime_call (input_location, "acc_get_device_type", {},
                            integer_type_node);
  tree types = build_int_cst (
      integer_type_node, 1 << DEVICE_HOST | or_multicore << DEVICE_MULTICORE);
  return build2 (NE_EXPR, boolean_type_node,
                 build2 (BIT_AND_EXPR, integer_type_node,
                         build2 (RSHIFT_EXPR, integer_type_node, types, type),
                         integer_one_node),
                 integer_zero_node);
}

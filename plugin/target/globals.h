/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Variables with static storage, as device code with its own memory sees
   them.  */

#ifndef ACCPLUG_TARGET_GLOBALS_H
#define ACCPLUG_TARGET_GLOBALS_H

#include "common/abi-compute.h"
#include "target/needs.h"

/* Make cfun reach each global through its device address, and note it in
 *WANTED.  For nvptx, constants with known values become device copies.  */
void redirect_globals (accplug_target target, needs *wanted);

/* How many slots this file has given out.  */
unsigned slot_count ();

/* The device copies of constants.  */
const std::vector<tree> &device_constants ();

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The host's side of dynamic_cast in device code; see abi-classes.h.  */

#ifndef ACCPLUG_SUPPORT_CASTS_H
#define ACCPLUG_SUPPORT_CASTS_H

#include "common/abi-classes.h"

#include <stdbool.h>

/* Whether a device's QUESTION is about a cast, and so is no plain address.  */
bool cast_is_asked (uint64_t question);

/* Whether the table that it names, if any, can be read.  */
bool cast_is_readable (uint64_t question);

#endif

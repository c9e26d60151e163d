/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What compiled Fortran tells the runtime about gfortran's copies of actual
   arguments.

   A dummy that must be contiguous gets a temporary in place of a section.  The
   strides of SECTION count units of UNIT bytes, or elements if that is 0.  In
   device code each call gives zero, so the temporary is made as usual.  */

#ifndef ACCPLUG_COMMON_ABI_ARGUMENTS_H
#define ACCPLUG_COMMON_ABI_ARGUMENTS_H

#include "common/abi-compute.h"
#include "common/descriptor.h"

struct accplug_argument;

/* Whether SECTION needs no temporary.  If it needs one and lies in a device's
   memory, which the host cannot copy, this is fatal.  */
uint64_t accplug_argument_is_contiguous (const struct accplug_site *site,
                                         const struct descriptor *section,
                                         int64_t unit);

/* Until the end, TEMPORARY stands for SECTION on each device too: it is present
   where SECTION is, with that device's values.  A null result needs no end.  */
struct accplug_argument *
accplug_argument_begin (const struct accplug_site *site,
                        const struct descriptor *section, int64_t unit,
                        char *temporary, uint64_t is_copied_back);
void accplug_argument_end (struct accplug_argument *argument);

#endif

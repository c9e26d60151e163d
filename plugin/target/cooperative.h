/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The cooperative version of gang, worker and vector routines; see abi-image.h.
 */

#ifndef ACCPLUG_TARGET_COOPERATIVE_H
#define ACCPLUG_TARGET_COOPERATIVE_H

#include "common/abi-compute.h"
#include "gcc/compat.h"

/* The levels that the routine DECL shares; 0 for any other function.  */
unsigned cooperative_levels (tree decl);
/* Those of the routine that STMT calls, if it is a call.  */
unsigned cooperative_levels_of_call (const gimple *stmt);

/* The symbol of TARGET's code for the routine NAME, which shares LEVELS.  */
std::string cooperative_name (const std::string &name, unsigned levels,
                              accplug_target target);

/* What TARGET's code calls, with WORDS words, for the cooperative version of
   the routine DECL.  Its address is null at run time if it is weak and there is
   none.  */
tree cooperative_version (tree decl, accplug_target target, size_t words);

bool is_cooperative_version (tree decl);

/* CODE is this file's own cooperative version for the prepared function DECL.
 */
void cooperative_record (tree decl, unsigned levels, accplug_target target,
                         tree code);

/* If CALL goes to what cooperative_version gave, tie it to the code, and return
 * true.  */
bool fit_cooperative_call (gcall *call);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Walk a function's statements in SSA form.  */

#ifndef ACCPLUG_GCC_STATEMENTS_H
#define ACCPLUG_GCC_STATEMENTS_H

#include "gcc/compat.h"

/* Call VISIT with each statement of BLOCK that is not a debug note or a
   label.  */
void for_each_stmt (basic_block block, const std::function<void (gimple *)> &);
/* Call VISIT with each PHI of BLOCK that is not for memory.  */
void for_each_phi (basic_block block, const std::function<void (gphi *)> &);
/* Both, the PHIs first.  */
void for_each_phi_and_stmt (basic_block block,
                            const std::function<void (gimple *)> &);
/* The blocks of LOOP, its inner loops' too.  */
std::vector<basic_block> blocks_of (class loop *loop);
/* Call VISIT with each statement that uses NAME, debug notes aside.  */
void for_each_use (tree name, const std::function<void (gimple *)> &);
/* Whether the SSA names ONE and OTHER are loaded from the same bytes.  */
bool load_same_place (tree one, tree other);
/* What STMT, which may be a PHI, assigns to; or null.  */
tree result_of (gimple *stmt);

/* Whether the memory REF is what GCC has made of a short memcpy: an integer
   that may hold anything.  */
bool is_byte_copy (tree ref);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Move variables elsewhere, in a function that is in SSA form.  */

#ifndef ACCPLUG_GCC_VARIABLES_H
#define ACCPLUG_GCC_VARIABLES_H

#include "gcc/compat.h"

/* The lvalue at ADDRESS that stands for VARIABLE.  */
tree object_at (tree address, tree variable);

/* In STATEMENT, which may be a PHI, put REPLACEMENT's result for each variable
   that IS_MOVED.  Append to *ON_ENTRY the computation of each address that was
   a constant.  */
void replace_variables (gimple *statement,
                        const std::function<bool (tree)> &is_moved,
                        const std::function<tree (tree)> &replacement,
                        gimple_seq *on_entry);

/* Make cfun start with SEQUENCE.  */
void insert_on_entry (gimple_seq sequence);

/* Whether the front end reaches OBJECT through a hidden pointer.  */
bool is_by_reference (tree object);
bool is_optional (tree object);
/* The lvalue that the user means by OBJECT.  */
tree value_of (tree object);

/* gfortran's own limit without -fopenacc.  */
const HOST_WIDE_INT LARGEST_ON_STACK = 64 << 10;

/* Whether VARIABLE is on the stack, has a fixed size, and is too large for
   that.  */
bool is_large_local (tree variable);

/* Whether TYPE holds the variables that a function shares with those nested in
   it.  */
bool is_frame (tree type);

#endif

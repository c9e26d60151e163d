/* Move variables elsewhere, in a function that is in SSA form.  */

#ifndef ACCPLUG_DEVICE_VARIABLES_H
#define ACCPLUG_DEVICE_VARIABLES_H

#include "compat.h"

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

#endif

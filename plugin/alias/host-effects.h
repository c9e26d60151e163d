/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a statement of the host's may see of its large arrays of numbers, which
   are all that the runtime's transfer cache holds.  */

#ifndef ACCPLUG_ALIAS_HOST_EFFECTS_H
#define ACCPLUG_ALIAS_HOST_EFFECTS_H

#include "gcc/compat.h"

struct host_access
{
  tree ref; /* It has an address and a constant size.  */
  bool writes;
};

/* Add to *FOUND the operands of STMT that may lie in such an array.  Return
   false if they cannot all be listed.  */
bool alias_list_host_accesses (gimple *stmt, std::vector<host_access> *found);

/* Whether CALL is to a library, and leaves all such arrays alone.  */
bool alias_is_blind_call (gcall *call);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a directive may stand, and where control may enter and leave it.  */

#ifndef ACCPLUG_CONSTRUCT_NESTING_H
#define ACCPLUG_CONSTRUCT_NESTING_H

#include "ir/construct.h"

/* Whether DIRECTIVE may stand inside enclosing_constructs, and no branch
   crosses its edge.  If not, it has had an error.  */
bool nesting_check (const construct &directive);

/* Call for each GOTO_EXPR that the gimplifier meets.  False after an error.  */
bool nesting_check_goto (tree jump);

#endif

/* Which of a construct's variables the body can also reach in another way.  */

#ifndef ACCPLUG_ALIAS_ALIASES_H
#define ACCPLUG_ALIAS_ALIASES_H

#include "alias/mentions.h"
#include "alias/uses.h"

/* Whether DECL is a C++ reference or a Fortran pointer.  */
bool is_alias (tree decl);

/* Whether BODY or a callee has another name for DECL's bytes: by EQUIVALENCE,
   ASSOCIATE, a reference, a capture, or as a global or a host's variable.  */
bool has_alias (tree decl, const body_uses &body);

/* Whether a closure in BODY has captured DECL by reference.  */
bool may_be_captured (tree decl, const body_uses &body);

/* Whether BODY may use the scalar DECL other than by its name.  */
bool is_reached_otherwise (tree decl, const body_uses &body);

#endif

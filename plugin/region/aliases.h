/* Which of a construct's variables the body can also reach in another way.  */

#ifndef ACCPLUG_REGION_ALIASES_H
#define ACCPLUG_REGION_ALIASES_H

#include "region/uses.h"

/* Call before FUNCTION is gimplified, and before its variables are marked.  */
void aliases_note_function (tree function);

/* The Fortran associate NAME stands for PATH: a variable and its members.  */
void aliases_note_selector (tree name, const std::vector<tree> &path);

/* Whether DECL is a C++ reference or a Fortran pointer.  */
bool is_alias (tree decl);

/* Whether the program may have made a pointer to the variable DECL.  */
bool may_be_pointed_to (tree decl);

/* Whether the pointer DECL may hold what its function has computed.  */
bool may_be_derived (tree decl);

/* Whether another variable of BODY shares bytes with DECL, by EQUIVALENCE, by
   ASSOCIATE or in a union.  */
bool has_second_name (tree decl, const body_uses &body);

/* Whether a function that BODY calls names DECL, as far as this file shows.  */
bool is_named_by_callee (tree decl, const body_uses &body);

/* Whether BODY may use the scalar DECL other than by its name.  */
bool is_reached_otherwise (tree decl, const body_uses &body);

#endif

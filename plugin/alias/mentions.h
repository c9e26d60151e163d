/* What this file's functions do with variables: name them, change them, and
   keep their addresses.  */

#ifndef ACCPLUG_ALIAS_MENTIONS_H
#define ACCPLUG_ALIAS_MENTIONS_H

#include "gcc/compat.h"

/* Call for every function, before any is gimplified.  */
void mentions_note_function (tree function);

/* NAME is a reference or an associate name for PATH: a variable and its
   members.  */
void mentions_note_selector (tree name, const std::vector<tree> &path);

/* The variable that DECL lies in, and the members that lead to it.  */
std::vector<tree> path_of (tree decl);

/* Whether the program may hold a pointer to the variable DECL.  An address that
   only goes to a call is taken to end with it.  Ask before marking DECL.  */
bool may_be_pointed_to (tree decl);

/* Whether the pointer DECL may hold what its function has computed.  */
bool may_be_derived (tree decl);

/* Whether a function other than its own names DECL.  */
bool is_named_elsewhere (tree decl);

/* Whether CALLEES, or what they call, name DECL; or may change it.  */
bool is_named_by (tree decl, const std::set<tree> &callees);
bool is_changed_by (tree decl, const std::set<tree> &callees);

#endif

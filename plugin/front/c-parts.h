/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the parts of the C and C++ front end offer each other.  */

#ifndef ACCPLUG_FRONT_C_PARTS_H
#define ACCPLUG_FRONT_C_PARTS_H

#include "front/c-tokens.h"
#include "ir/node.h"

/* The marker function, and the attributes of the marker typedef.  */
#define MARKER_FUNCTION "__accplug_directive"
#define MARKER_TERMS "accplug_terms"
#define MARKER_TEXT "accplug_directive"

/* A directive as the preprocessor gave it.  */
struct c_source
{
  location_t location;
  location_t quiet_location; /* One where GCC gives no warnings.  */
  std::string text;
  std::vector<cpp_token> tokens;
  std::vector<size_t> offsets; /* Of each token in TEXT.  */
};

/* c-pragma.cc.  */
void c_pragma_register ();

/* c-marker.cc.  */
void c_marker_register ();
/* The tokens that stand for PARSED.  */
std::vector<cpp_token> c_marker_spell (const directive *parsed,
                                       const c_source &source);
/* The tokens of CODE: names, digits and one-character operators.  */
std::vector<cpp_token> c_marker_code (const char *code, location_t location);
/* The directive whose marker has the string literal TEXT.  */
const directive *c_marker_directive (tree text);
/* Whether the marker leaves ITEM to be looked up by name, later.  */
bool c_marker_defers (const directive *parsed, const term &item);

/* Whether ITEM is a C object that has no address, so that the marker has its
   value.  */
bool c_marker_passes_value (const term &item);

/* c-atomic.cc.  Whether TOKEN ends the statement of an atomic directive. *DEPTH
   counts brackets from one call to the next.  */
bool c_atomic_ends (const cpp_token &token, int *depth);
std::vector<cpp_token>
c_atomic_respell (const directive *parsed,
                  const std::vector<cpp_token> &statement);

/* c-complex.cc.  What takes the place of both the atomic directive PARSED and
   its STATEMENT, if that is on a complex number; else nothing.  */
token_list c_complex_atomic (const directive *parsed, const c_source &source,
                             const token_list &statement);

/* c-term.cc.  The terms of PARSED, from its marker's ARGUMENTS.  False after an
   error.  */
bool c_terms_resolve (const directive *parsed, location_t location,
                      tree *arguments, vec<tree> *terms);

/* c-extent.cc.  C++ must be watched from before it parses.  */
void c_extent_watch ();
/* How many elements the array PARAMETER is declared with, or null.  */
tree c_extent_of (tree parameter);

/* c-loop.cc.  What takes the place of STATEMENT, which follows PARSED.  */
tree c_loop_associate (const directive *parsed, location_t location,
                       vec<tree> *terms, tree statement);

/* c-openmp.cc.  BODY follows a compute or loop directive.  */
void c_openmp_ignore (tree *body);

/* c-body.cc.  */
void c_body_register ();

/* c-declaration.cc.  */
void c_declaration_register ();

/* c-routine.cc.  */
void c_routine_register ();
/* If PARSED names its function, the parser must stand at LOCATION.  */
void c_routine_add (const directive *parsed, location_t location);
void c_routine_see_declaration (tree decl);
/* Hand the file's routines to routine_record.  */
void c_routine_finish ();

/* c-bind.cc.  DECL if it is a function, the operator of a variable that holds a
   lambda, or null.  */
tree c_callable_function (tree decl);
/* The function or lambda variable called NAME that best fits FUNCTION.  */
tree c_bind_lookup (const char *name, tree function);
/* What to call in place of FUNCTION, to reach that TARGET.  */
tree c_bind_adapt (tree function, tree target, location_t location);

/* c-lookup.cc.  What the possibly qualified NAME means where the parser stands:
   a variable, or every function of that name.  */
std::vector<tree> c_lookup (const char *name);

#endif

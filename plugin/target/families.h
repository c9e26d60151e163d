/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Virtual calls of routines that only other files know; see abi-overrides.h. */

#ifndef ACCPLUG_TARGET_FAMILIES_H
#define ACCPLUG_TARGET_FAMILIES_H

#include "gcc/words.h"

/* The binding for the place INDEX in the table of the C++ class TYPE.  */
std::string class_binding (tree type, size_t index);

/* Replace the virtual CALL by one of the family of BINDING, which leaves out
   the functions at the addresses KNOWN.  Return the new call.  */
gcall *call_family_instead (gcall *call, const std::string &binding,
                            const word_list &known);

/* Note that code relies on that family having no member.  */
void assume_empty_family (gcall *call, const std::string &binding,
                          const word_list &known);
/* Append the host's test of all that has been assumed so far.  */
tree append_families_are_empty (gimple_seq *sequence);

/* Why device code stops at a virtual call.  */
#define NO_OVERRIDE                                                            \
  "this virtual call leads to a function with no device code; give it, and "   \
  "the one that it overrides, a 'routine' directive"

bool is_family (tree function);

/* If CALL is a family's, fit it to TARGET, or with 0 to the host.  For nvptx it
   stays a call of that routine.  */
void fit_family_call (gcall *call, unsigned target);

/* Offer the exported FUNCTION, if a table may hold it.  ROUTINE is the address
   of its struct accplug_routine.  */
void offer_routine (tree function, tree routine, tree sim_code);

/* Say where this file's tables hold each routine.  */
void offer_bindings ();

#endif

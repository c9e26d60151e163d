/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a compute construct's body uses the variables declared outside it.  */

#ifndef ACCPLUG_CONSTRUCT_USES_H
#define ACCPLUG_CONSTRUCT_USES_H

#include "ir/construct.h"

struct variable_use
{
  tree decl;
  bool read_first = false; /* In the order of the text.  */
  bool is_read = false;
  bool is_written = false; /* Other than by an atomic.  */
  bool is_atomic = false;
  bool address_taken = false;
  bool is_counter = false; /* Of a Fortran DO loop...  */
  bool is_index = false;   /* ...and of no use after that.  */
  /* The operator with which an outermost loop directive reduces it.  */
  reduction_op reduced = REDUCE_NONE;
};

struct body_uses
{
  std::vector<variable_use> variables; /* In order of first use.  */
  bool calls_user_code = false;
  bool has_loop_directive = false; /* Other than "loop seq".  */
  bool may_store_pointers = false; /* In memory, or in a callee.  */
};

body_uses find_uses (tree body);

/* Whether the scalar of USE keeps a value that one iteration of COMPUTE gives
   it, as it does in a "do concurrent".  */
bool outlasts_iteration (const variable_use &use, const construct &compute);
/* The lvalue that counts the Fortran LOOP_EXPR LOOP, or null.  */
tree do_variable (tree loop);
/* Whether COMPUTE must keep the DO variable DECL where others can see it.  */
bool is_shared_index (tree decl, const construct &compute,
                      const body_uses &body);
/* Whether COMPUTE assigns the scalar of USE with one thread, and nvc lets the
   program see that value afterwards, although no clause asks for it.  */
bool is_nvc_result (const variable_use &use, const construct &compute,
                    const body_uses &body);
/* Whether BODY might set the variable POINTER under another name.  */
bool may_be_moved (tree pointer, const body_uses &body);
/* Whether the user declared DECL.  */
bool is_users (tree decl);

/* Mark the scalars whose address a compute construct in FUNCTION may
   take.  The gimplifier must know that before it meets their first use.  */
void mark_shared_variables (tree function);

#endif

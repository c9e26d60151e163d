/* How a compute construct's body uses the variables declared outside it.  */

#ifndef ACCPLUG_REGION_USES_H
#define ACCPLUG_REGION_USES_H

#include "region/construct.h"

struct variable_use
{
  tree decl;
  bool read_first; /* In the order of the text.  */
  bool is_written; /* Other than by an atomic.  */
  bool is_atomic;
  bool address_taken;
  bool is_index; /* Of a Fortran DO loop.  */
  /* The operator with which an outermost loop directive reduces it.  */
  reduction_op reduced;
};

struct body_uses
{
  std::vector<variable_use> variables; /* In order of first use.  */
  bool calls_user_code = false;
};

body_uses find_uses (tree body);
/* The lvalue that counts the Fortran LOOP_EXPR LOOP, or null.  */
tree do_variable (tree loop);
/* Whether the user declared DECL.  */
bool is_users (tree decl);

/* Mark the scalars whose address a compute construct in the function BODY may
   take.  The gimplifier must know that before it meets their first use.  */
void mark_shared_variables (tree body);

#endif

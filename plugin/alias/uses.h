/* How a compute construct's body uses the variables declared outside it.  */

#ifndef ACCPLUG_ALIAS_USES_H
#define ACCPLUG_ALIAS_USES_H

#include "ir/construct.h"

struct variable_use
{
  tree decl;
  bool read_first; /* In the order of the text.  */
  bool is_written; /* Other than by an atomic.  */
  bool is_atomic;
  bool address_taken;
  bool is_independent; /* It is written in a loop with that clause.  */
  bool is_counter;     /* Of a Fortran DO loop...  */
  bool is_index;       /* ...and of no use after that.  */
  /* The operator with which an outermost loop directive reduces it.  */
  reduction_op reduced;
};

struct body_uses
{
  std::vector<variable_use> variables; /* In order of first use.  */
  bool calls_user_code = false;
  std::set<tree> callees;
};

body_uses find_uses (tree body);
/* The lvalue that counts the Fortran LOOP_EXPR LOOP, or null.  */
tree do_variable (tree loop);
/* Whether COMPUTE must keep the DO variable DECL where others can see it.  */
bool is_shared_index (tree decl, const construct &compute,
                      const body_uses &body);
/* Whether the user declared DECL.  */
bool is_users (tree decl);

/* Mark the scalars whose address a compute construct in FUNCTION may
   take.  The gimplifier must know that before it meets their first use.  */
void mark_shared_variables (tree function);

#endif

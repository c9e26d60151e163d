/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a compute construct may do to the allocation of Fortran data.  A device
   cannot allocate or free for the host.  */

#ifndef ACCPLUG_FRONT_FORTRAN_ALLOCATION_H
#define ACCPLUG_FRONT_FORTRAN_ALLOCATION_H

#include "front/fortran-trees.h"

/* The variable that REFERENCE starts from, through any pointers.  */
tree root_variable (tree reference);

/* A call that stops the program at WHERE, since PLACE has the wrong data.  */
tree shape_error (tree place, location_t where);

/* The variables that are local or private in BODY, that of a compute construct
   with the directive at SITE and the TERMS.  */
std::set<tree> fortran_own_variables (tree body, const located_site &site,
                                      const vec<tree> &terms);

/* fortran-assignment.cc.  In *BODY, that of a compute construct in FUNCTION,
   make each assignment of a derived type to a variable that is not among OWN
   keep that variable's allocatable components.  */
void fortran_assign_in_place (tree *body, tree function,
                              const std::set<tree> &own);
/* The same, where the shapes agree, in those of FUNCTIONS that a device may
   run.  Call once all routines are recorded.  */
void fortran_assign_in_routines (const std::vector<tree> &functions);

/* fortran-reallocation.cc.  Take reallocation on assignment out of *BODY, that
   of a compute construct.  Add to *BEFORE what the host can do instead.  */
void fortran_hoist_reallocation (tree *body, tree function,
                                 const std::set<tree> &own,
                                 std::vector<tree> *before);

/* Where *BODY, FUNCTION's, has the library allocate a result for an outer array
   of the right shape, keep that array's memory.  */
void fortran_copy_results_in_place (tree *body, tree function);

/* Make *BODY stop where it would allocate or free what the host goes on to use.
   Add to *BEFORE, in FUNCTION's scope BIND, what the host must find out.  */
void fortran_guard_allocation (tree *body, tree function, tree bind,
                               const std::set<tree> &own,
                               std::vector<tree> *before);

#endif

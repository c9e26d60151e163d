/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finish in GENERIC what directives/fortran-cuda.h has begun in the source.  */

#ifndef ACCPLUG_FRONT_FORTRAN_CUDA_H
#define ACCPLUG_FRONT_FORTRAN_CUDA_H

#include "front/fortran-trees.h"

/* The statement that moves the variable in NODE's one clause, as SITE says.  */
tree fortran_place_variable (const located_site &site, tree node,
                             tree function);

/* Tie FUNCTION's calls of the CUDA modules to the runtime, and have the runtime
   free the variables and components that REWRITE lists.  */
void fortran_edit_cuda_calls (tree function, const fortran_rewrite &rewrite);

#endif

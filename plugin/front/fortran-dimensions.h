/* Fortran's reductions along a dimension, as loops.  */

#ifndef ACCPLUG_FRONT_FORTRAN_DIMENSIONS_H
#define ACCPLUG_FRONT_FORTRAN_DIMENSIONS_H

#include "compat.h"

/* The nest that does what CALL in FUNCTION does, or else CALL.  */
tree fortran_expand_dimension (tree call, tree function);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reach into gfortran for the rewriter.  */

#ifndef ACCPLUG_FRONT_FORTRAN_COMPILER_H
#define ACCPLUG_FRONT_FORTRAN_COMPILER_H

#include "directives/fortran-rewrite.h"

extern const fortran_compiler fortran_this_compiler;

/* Let "allocated" take a pointer.  Call just before the file is parsed.  */
void fortran_accept_allocated_pointers ();

#endif

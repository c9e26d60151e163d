/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accept binary, octal and hexadecimal constants in the array constructor that
   initialises an integer array, as nvfortran does.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_BOZ_H
#define ACCPLUG_DIRECTIVES_FORTRAN_BOZ_H

#include "directives/fortran-edit.h"

/* If STATEMENT has any, add the edit that converts each to an integer.  */
void fortran_respell_boz (const struct fortran_statement *statement,
                          struct fortran_edits *edits);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the Fortran rewriter must ask of the compiler that it runs in.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_COMPILER_H
#define ACCPLUG_DIRECTIVES_FORTRAN_COMPILER_H

#include <stdbool.h>

struct fortran_compiler
{
  /* The text in the file of module NAME, which the caller frees; or null.  */
  char *(*read_module) (const char *name);
  bool (*is_intrinsic_function) (const char *name);
};

#endif

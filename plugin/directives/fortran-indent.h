/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accept indented preprocessor directives in Fortran, as nvfortran does.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_INDENT_H
#define ACCPLUG_DIRECTIVES_FORTRAN_INDENT_H

#ifdef __cplusplus
extern "C"
{
#endif

  /* The text of the file NAME with its directives in the first column, which
     the caller frees; or null, if they all are.  */
  char *fortran_unindent (const char *name);

#ifdef __cplusplus
}
#endif

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reach into gfortran for the rewriter: its module files, and its table of
   intrinsic functions.  */

#include "gcc/compat.h"
#include "front/fortran-compiler.h"
#include "gcc/module-files.h"

static char *
read_module (const char *name)
{
  std::string text = module_text (name);
  return text.empty () ? NULL : xstrdup (text.c_str ());
}

static bool
is_intrinsic_function (const char *name)
{
  return gfortran::find_intrinsic (name);
}

const fortran_compiler fortran_this_compiler
    = { read_module, is_intrinsic_function };

/* gfortran translates "allocated" into a test of the address, which suits a
   pointer as well.  */
static bool
check_allocated (void *argument)
{
  return gfortran::is_pointer (argument)
         || gfortran::allocated_check () (argument);
}

void
fortran_accept_allocated_pointers ()
{
  /* No header gives the entry's layout, but it holds the check's address.  */
  void **entry = gfortran::find_intrinsic ("allocated");
  while (*entry != reinterpret_cast<void *> (gfortran::allocated_check ()))
    entry++;
  *entry = reinterpret_cast<void *> (check_allocated);
}

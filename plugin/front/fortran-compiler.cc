/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reach into gfortran for the rewriter: its module files, and its table of
   intrinsic functions.  */

#include "gcc/compat.h"
#include "front/fortran-compiler.h"
#include "gcc/own-files.h"

/* A module file is compressed.  gfortran has zlib for that.  */
static char *
read_module (const char *name)
{
  FILE *file = gfortran::open_module_file (ACONCAT ((name, ".mod", NULL)));
  if (!file)
    file = fopen (plugin_file (ACONCAT (("include/cuda/", name, ".mod", NULL))),
                  "rb");
  if (!file)
    return NULL;
  void *stream = gfortran::symbol<void *(int, const char *)> ("gzdopen") (
      dup (fileno (file)), "r");
  fclose (file);
  if (!stream)
    return NULL;

  auto read = gfortran::symbol<int (void *, void *, unsigned)> ("gzread");
  std::string text;
  char buffer[BUFSIZ];
  for (int bytes; (bytes = read (stream, buffer, sizeof buffer)) > 0;)
    text.append (buffer, bytes);
  gfortran::symbol<int (void *)> ("gzclose") (stream);
  return xstrdup (text.c_str ());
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

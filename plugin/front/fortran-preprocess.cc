/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Set up gfortran's preprocessor: the value of _OPENACC, and directives that
   are indented, as nvfortran allows.

   gfortran only knows a '#' in the first column, and keeps its preprocessor out
   of reach.  So a main file that indents one is given to it on standard input,
   as a copy that does not.  */

#include "directives/fortran-indent.h"
#include "front/fortran-trees.h"
#include "gcc/options.h"

#include "cpplib.h"

#include <sys/mman.h>

static bool (*gfortran_post_options) (const char **);

static void
put_on_standard_input (const char *name, const char *text)
{
  std::vector<unsigned char> quoted (4 * strlen (name) + 1);
  cpp_quote_string (quoted.data (),
                    reinterpret_cast<const unsigned char *> (name),
                    strlen (name));
  int copy = memfd_create ("source", 0);
  if (copy < 0 || dprintf (copy, "#line 1 \"%s\"\n%s", quoted.data (), text) < 0
      || lseek (copy, 0, SEEK_SET) != 0 || dup2 (copy, STDIN_FILENO) < 0)
    fatal_error (UNKNOWN_LOCATION, "cannot copy %qs to memory: %m", name);
  close (copy);
}

static bool
post_options (const char **name)
{
  char *text
      = *name && gfortran::preprocesses () ? fortran_unindent (*name) : NULL;
  if (!text)
    return gfortran_post_options (name);

  put_on_standard_input (*name, text);
  free (text);
  if (lbasename (*name) != *name)
    gfortran::add_quote_include_path (
        xstrndup (*name, lbasename (*name) - *name));
  bool result = gfortran_post_options (name);
  gfortran::read_standard_input_for (*name);
  return result;
}

void
fortran_set_up_preprocessor ()
{
  gfortran::preprocessor_option (OPT_U, "_OPENACC");
  gfortran::preprocessor_option (OPT_D, OPENACC_DEFINITION);
  if (options.cuda)
    gfortran::preprocessor_option (OPT_D, "_CUDA");
  gfortran_post_options = lang_hooks.post_options;
  lang_hooks.post_options = post_options;
}

/* Set up gfortran's preprocessor: the value of _OPENACC, and directives that
   are indented, as nvfortran allows.

   gfortran only knows a '#' in the first column, and keeps its preprocessor out
   of reach.  So a main file that indents one is given to it on standard input,
   as a copy that does not.  */

#include "front/fortran-trees.h"

#include "cpplib.h"

#include <sys/mman.h>

static bool (*gfortran_post_options) (const char **);

static bool
is_preprocessor_directive (const char *text)
{
  if (*text != '#')
    return false;
  text += 1 + strspn (text + 1, " \t");
  for (const char *word : { "if", "elif", "else", "endif", "define", "undef",
                            "include", "error", "warning" })
    if (startswith (text, word))
      return true;
  return false;
}

/* The text of the file NAME with its directives in the first column; or
   nothing, if they all are.  */
static std::string
unindent (const char *name)
{
  FILE *file = fopen (name, "r");
  if (!file)
    return {};
  /* In fixed form, column 6 holds continuation marks.  */
  bool maybe_fixed = !ISDIGIT (name[strlen (name) - 1]);
  bool changed = false;
  std::string text;
  char *line = NULL;
  size_t room = 0;
  for (ssize_t length; (length = getline (&line, &room, file)) > 0;)
    {
      size_t indent = strspn (line, " \t");
      if (!is_preprocessor_directive (line + indent)
          || (maybe_fixed && strspn (line, " ") == 5 && indent == 5))
        indent = 0;
      changed |= indent != 0;
      std::remove_copy (line + indent, line + length, std::back_inserter (text),
                        0);
    }
  free (line);
  fclose (file);
  return changed ? text : std::string ();
}

static void
put_on_standard_input (const char *name, const std::string &text)
{
  std::vector<unsigned char> quoted (4 * strlen (name) + 1);
  cpp_quote_string (quoted.data (),
                    reinterpret_cast<const unsigned char *> (name),
                    strlen (name));
  int copy = memfd_create ("source", 0);
  if (copy < 0
      || dprintf (copy, "#line 1 \"%s\"\n%s", quoted.data (), text.c_str ()) < 0
      || lseek (copy, 0, SEEK_SET) != 0 || dup2 (copy, STDIN_FILENO) < 0)
    fatal_error (UNKNOWN_LOCATION, "cannot copy %qs to memory: %m", name);
  close (copy);
}

static bool
post_options (const char **name)
{
  std::string text
      = *name && gfortran::preprocesses () ? unindent (*name) : std::string ();
  if (text.empty ())
    return gfortran_post_options (name);

  put_on_standard_input (*name, text);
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
  gfortran::preprocessor_option (OPT_D, "_OPENACC=202211");
  gfortran_post_options = lang_hooks.post_options;
  lang_hooks.post_options = post_options;
}

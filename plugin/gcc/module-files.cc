/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Read and extend module files.  They are compressed, and gfortran has zlib for
   that.  */

#include "gcc/module-files.h"
#include "gcc/own-files.h"

#include "toplev.h"

std::string
module_text (const std::string &name)
{
  FILE *file = gfortran::open_module_file ((name + ".mod").c_str ());
  if (!file)
    file = fopen (plugin_file (("include/cuda/" + name + ".mod").c_str ()),
                  "rb");
  if (!file)
    return "";
  void *stream = gfortran::symbol<void *(int, const char *)> ("gzdopen") (
      dup (fileno (file)), "r");
  fclose (file);
  if (!stream)
    return "";

  auto read = gfortran::symbol<int (void *, void *, unsigned)> ("gzread");
  std::string text;
  char buffer[BUFSIZ];
  for (int bytes; (bytes = read (stream, buffer, sizeof buffer)) > 0;)
    text.append (buffer, bytes);
  gfortran::symbol<int (void *)> ("gzclose") (stream);
  return text;
}

std::string
module_of_symbol (const std::string &symbol)
{
  size_t end = symbol.find ("_MOD_");
  return startswith (symbol.c_str (), "__") && end != std::string::npos
             ? symbol.substr (2, end - 2)
             : "";
}

bool
module_append (const std::string &name, const std::string &text)
{
  std::string path = name + ".mod";
  for (unsigned index = 0; index < save_decoded_options_count; index++)
    if (save_decoded_options[index].opt_index == OPT_J)
      path = save_decoded_options[index].arg + ("/" + name) + ".mod";
  void *stream = access (path.c_str (), W_OK) == 0
                     ? gfortran::symbol<void *(const char *, const char *)> (
                         "gzopen") (path.c_str (), "a")
                     : NULL;
  if (!stream)
    return false;
  gfortran::symbol<int (void *, const char *)> ("gzputs") (stream,
                                                           text.c_str ());
  return gfortran::symbol<int (void *)> ("gzclose") (stream) == 0;
}

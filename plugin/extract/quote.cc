/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Quote an access from the Fortran source, since gfortran has flattened its
   subscripts by the time that the model sees them.  */

#include "extract/region-model.h"

/* Each different "NAME(...)" in LINE, in order.  */
static std::vector<std::string>
references (const std::string &line, const std::string &name)
{
  std::vector<std::string> found;
  for (size_t start = 0; start + name.size () < line.size (); start++)
    {
      size_t end = line.find_first_not_of (' ', start + name.size ());
      if (strncasecmp (&line[start], name.c_str (), name.size ()) != 0
          || end == std::string::npos || line[end] != '('
          || (start && (ISIDNUM (line[start - 1]) || line[start - 1] == '%')))
        continue;
      int depth = 0;
      do
        depth += (line[end] == '(') - (line[end] == ')');
      while (++end < line.size () && depth);
      std::string text = line.substr (start, end - start);
      if (!depth && !std::count (found.begin (), found.end (), text))
        found.push_back (text);
    }
  return found;
}

/* Where the left side of the assignment in LINE ends, or npos.  */
static size_t
assignment_sign (const std::string &line)
{
  int depth = 0;
  for (size_t at = 0; at < line.size (); at++)
    if (line[at] == '=' && !depth)
      return at;
    else
      depth += (line[at] == '(') - (line[at] == ')');
  return std::string::npos;
}

std::string
region_model::describe_access (int index)
{
  const region_access &access = accesses[index];
  std::string name
      = access.ref ? describe (access.ref) : bases[access.base].name;
  expanded_location place = expand_location (gimple_location (access.stmt));
  char_span source = place.file && lang_GNU_Fortran ()
                         ? location_get_source_line (place.file, place.line)
                         : char_span (NULL, 0);
  std::string line
      = source ? std::string (source.get_buffer (), source.length ()) : "";
  line = line.substr (0, line.find ('!'));
  size_t sign = assignment_sign (line);
  if (sign == std::string::npos)
    return name;

  /* The accesses come in the order of the text, unless some were merged.  */
  std::vector<std::string> texts = references (
      access.writes () ? line.substr (0, sign) : line.substr (sign), name);
  size_t count = 0, rank = 0;
  for (const region_access &other : accesses)
    if (other.base == access.base && other.writes () == access.writes ()
        && gimple_lineno (other.stmt) == place.line)
      {
        rank = &other == &access ? count : rank;
        count++;
      }
  return count == texts.size () ? texts[rank] : name;
}

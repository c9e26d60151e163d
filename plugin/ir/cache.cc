/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Remember the cache directives.  */

#include "ir/cache.h"

static std::vector<std::pair<const char *, expanded_location>> named;

void
cache_note (const directive *parsed, location_t location)
{
  for (size_t index = 0; index < parsed->term_count; index++)
    if (parsed->terms[index].kind == TERM_OBJECT)
      named.emplace_back (parsed->terms[index].text,
                          expand_location (location));
}

bool
cache_names (const std::string &name, location_t first, location_t last)
{
  for (auto &each : named)
    if (strcasecmp (each.first, name.c_str ()) == 0
        && LOCATION_LINE (first) <= each.second.line
        && each.second.line <= LOCATION_LINE (last))
      return true;
  return false;
}

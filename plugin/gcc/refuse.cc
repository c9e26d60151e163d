/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Say, at the user's line, what device code cannot do.  */

#include "gcc/refuse.h"

location_t
statement_location (const gimple *statement)
{
  location_t location = gimple_location (statement);
  /* Blame the user's call of a library's inline function.  */
  for (tree block = gimple_block (statement);
       block && TREE_CODE (block) == BLOCK && in_system_header_at (location);
       block = BLOCK_SUPERCONTEXT (block))
    if (inlined_function_outer_scope_p (block))
      location = BLOCK_SOURCE_LOCATION (block);
  return LOCATION_LOCUS (location) > BUILTINS_LOCATION
             ? location
             : DECL_SOURCE_LOCATION (cfun->decl);
}

tree
source_function (const gimple *statement)
{
  for (tree block = gimple_block (statement);
       block && TREE_CODE (block) == BLOCK; block = BLOCK_SUPERCONTEXT (block))
    if (inlined_function_outer_scope_p (block))
      {
        tree origin = block_ultimate_origin (block);
        if (origin && TREE_CODE (origin) == FUNCTION_DECL
            && !DECL_IN_SYSTEM_HEADER (origin))
          return origin;
      }
  return cfun->decl;
}

/* Run DIAGNOSE with the place of STATEMENT, unless its line is among *LINES:
   each target has its own copy of the statement.  */
static void
once_for_line (std::set<std::pair<std::string, int>> *lines,
               const gimple *statement,
               const std::function<void (location_t)> &diagnose)
{
  location_t location = statement_location (statement);
  expanded_location place = expand_location (location);
  if (!lines->emplace (place.file ? place.file : "", place.line).second)
    return;

  /* The function's name would be that of a copy.  */
  tree function = current_function_decl;
  current_function_decl = NULL_TREE;
  auto_diagnostic_group group;
  diagnose (LOCATION_LOCUS (location));
  current_function_decl = function;
}

void
refuse (const gimple *statement, const char *format, ...)
{
  static std::set<std::pair<std::string, int>> lines;
  va_list arguments;
  va_start (arguments, format);
  once_for_line (&lines, statement, [&] (location_t location) {
    emit_diagnostic_valist (DK_SORRY, location, 0, format, &arguments);
  });
  va_end (arguments);
}

void
caution (const gimple *statement, const std::string &text)
{
  static std::set<std::pair<std::string, int>> lines;
  once_for_line (&lines, statement, [&] (location_t location) {
    warning_at (location, 0, "%s", text.c_str ());
  });
}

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

void
refuse (const gimple *statement, const char *format, ...)
{
  /* Each target has its own copy of the statement.  */
  static std::set<std::pair<std::string, int>> lines;
  location_t location = statement_location (statement);
  expanded_location place = expand_location (location);
  if (!lines.emplace (place.file ? place.file : "", place.line).second)
    return;

  /* The function's name would be that of a copy.  */
  tree function = current_function_decl;
  current_function_decl = NULL_TREE;
  auto_diagnostic_group group;
  va_list arguments;
  va_start (arguments, format);
  emit_diagnostic_valist (DK_SORRY, LOCATION_LOCUS (location), 0, format,
                          &arguments);
  va_end (arguments);
  current_function_decl = function;
}

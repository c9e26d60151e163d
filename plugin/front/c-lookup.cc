/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Look up a name that a directive gives as text.  */

#include "front/c-parts.h"

static tree
identifier_between (const char *start, const char *end)
{
  while (start < end && *start == ' ')
    start++;
  while (start < end && end[-1] == ' ')
    end--;
  return get_identifier_with_length (start, end - start);
}

static const char *
component_end (const char *name)
{
  const char *end = c_dialect_cxx () ? strstr (name, "::") : NULL;
  return end ? end : name + strlen (name);
}

static tree
lookup_path (const char *name)
{
  const char *end = component_end (name);
  tree found = end == name ? global_namespace
                           : lookup_name (identifier_between (name, end));
  while (*end && found && found != error_mark_node)
    {
      if (TREE_CODE (found) == TYPE_DECL)
        found = TREE_TYPE (found);
      else if (TREE_CODE (found) != NAMESPACE_DECL)
        return NULL_TREE;
      name = end + 2;
      end = component_end (name);
      found = lookup_qualified_name (found, identifier_between (name, end),
                                     LOOK_want::NORMAL, false);
    }
  return found;
}

static void
add_declarations (tree found, std::vector<tree> *decls)
{
  switch (found ? TREE_CODE (found) : ERROR_MARK)
    {
    case BASELINK:
      add_declarations (BASELINK_FUNCTIONS (found), decls);
      break;
    case OVERLOAD:
      add_declarations (OVL_FUNCTION (found), decls);
      add_declarations (OVL_CHAIN (found), decls);
      break;
    case TEMPLATE_DECL:
      add_declarations (DECL_TEMPLATE_RESULT (found), decls);
      break;
    default:
      if (found && DECL_P (found))
        decls->push_back (found);
    }
}

std::vector<tree>
c_lookup (const char *name)
{
  std::vector<tree> decls;
  add_declarations (lookup_path (name), &decls);
  return decls;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recover the N of a parameter written as "a[N]", whose type is a pointer.  */

#include "front/c-parts.h"

/* C++ keeps no trace of it.  But it asks a language hook about the array type
   just before it makes the parameter, which thus gets the next DECL_UID.  */
static std::map<unsigned, unsigned HOST_WIDE_INT> extent_by_uid;
static bool (*front_end_is_variable) (tree, tree);

static bool
on_type_query (tree type, tree function)
{
  if (TREE_CODE (type) == ARRAY_TYPE && symtab->state == PARSING)
    {
      unsigned next_uid = allocate_decl_uid () + 1;
      tree last = TYPE_DOMAIN (type) ? TYPE_MAX_VALUE (TYPE_DOMAIN (type))
                                     : NULL_TREE;
      if (last && tree_fits_uhwi_p (last))
        extent_by_uid[next_uid] = tree_to_uhwi (last) + 1;
    }
  return front_end_is_variable (type, function);
}

void
c_extent_watch ()
{
  if (!c_dialect_cxx () || front_end_is_variable)
    return;
  front_end_is_variable = lang_hooks.tree_inlining.var_mod_type_p;
  lang_hooks.tree_inlining.var_mod_type_p = on_type_query;
}

/* A bound keeps the value that it had on entry to the function.  */
static tree
value_on_entry (tree bound)
{
  tree saved = save_expr (unshare_expr (bound));
  tree *body = &DECL_SAVED_TREE (current_function_decl);
  if (TREE_CODE (*body) == BIND_EXPR)
    body = &BIND_EXPR_BODY (*body);
  /* The list is being walked, so it is wrapped and not changed.  */
  *body = build2 (COMPOUND_EXPR, void_type_node,
                  build1 (NOP_EXPR, void_type_node, saved), *body);
  return saved;
}

static tree
extent_of_type (tree array)
{
  tree last
      = TYPE_DOMAIN (array) ? TYPE_MAX_VALUE (TYPE_DOMAIN (array)) : NULL_TREE;
  if (!last)
    return NULL_TREE;
  tree count = fold_build2 (PLUS_EXPR, sizetype, fold_convert (sizetype, last),
                            size_one_node);
  return TREE_CONSTANT (count) ? count : value_on_entry (count);
}

/* C notes the bounds for its warnings: as a string, the first bound last, where
   '$' stands for the next of a list of expressions.  GCC 16 notes the type.  */
static tree
noted_extent (tree parameter)
{
  tree note = lookup_attribute ("arg spec", DECL_ATTRIBUTES (parameter));
  if (!note)
    return NULL_TREE;
  tree rest = TREE_CHAIN (TREE_VALUE (note));
  if (rest && TREE_CODE (TREE_VALUE (rest)) == ARRAY_TYPE)
    return extent_of_type (TREE_VALUE (rest));
  const char *bounds = TREE_STRING_POINTER (TREE_VALUE (TREE_VALUE (note)));
  const char *last = strchr (bounds, ']') - 1;
  if (*last == '$')
    return value_on_entry (TREE_VALUE (rest));
  if (!ISDIGIT (*last))
    return NULL_TREE;
  while (ISDIGIT (last[-1]))
    last--;
  return size_int (strtoull (last, NULL, 10));
}

tree
c_extent_of (tree parameter)
{
  if (!c_dialect_cxx ())
    return noted_extent (parameter);
  auto found = extent_by_uid.find (DECL_UID (parameter));
  return found != extent_by_uid.end () && DECL_ARRAY_PARAMETER_P (parameter)
             ? size_int (found->second)
             : NULL_TREE;
}

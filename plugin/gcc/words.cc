/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build arrays of eight-byte words, and calls of the runtime.  */

#include "gcc/words.h"
#include "gcc/thunks.h"

tree
word (HOST_WIDE_INT value)
{
  return build_int_cst (uint64_type_node, value);
}

tree
to_word (tree value)
{
  return value ? fold_convert (uint64_type_node, value) : word (0);
}

tree
string_address (const char *text)
{
  return build_string_literal (strlen (text) + 1, text);
}

word_list
site_words (location_t location, tree function)
{
  expanded_location place = expand_location (location);
  const char *name
      = function ? lang_hooks.decl_printable_name (function, 1) : "";
  return { string_address (place.file ? place.file : ""), string_address (name),
           word (place.line) };
}

void
append_words (word_list *words, const word_list &more)
{
  words->insert (words->end (), more.begin (), more.end ());
}

static tree
static_words (const char *prefix, const word_list &words, bool writable)
{
  if (words.empty ())
    return null_pointer_node;

  vec<constructor_elt, va_gc> *elements = NULL;
  for (size_t index = 0; index < words.size (); index++)
    CONSTRUCTOR_APPEND_ELT (elements, size_int (index), to_word (words[index]));
  tree type = build_array_type_nelts (uint64_type_node, words.size ());
  tree initial = build_constructor (type, elements);
  TREE_CONSTANT (initial) = 1;
  TREE_STATIC (initial) = 1;

  tree array = build_decl (UNKNOWN_LOCATION, VAR_DECL,
                           create_tmp_var_name (prefix), type);
  SET_DECL_ASSEMBLER_NAME (array, DECL_NAME (array));
  TREE_STATIC (array) = 1;
  TREE_READONLY (array) = !writable;
  TREE_ADDRESSABLE (array) = 1;
  DECL_ARTIFICIAL (array) = 1;
  DECL_IGNORED_P (array) = 1;
  DECL_INITIAL (array) = initial;
  varpool_node::finalize_decl (array);
  /* GCC overlooks a variable made after it has built the call graph, and before
     the functions are in SSA form.  */
  if (symtab->state == IPA)
    varpool_node::get (array)->analyze ();
  return build_fold_addr_expr (array);
}

tree
constant_words (const char *prefix, const word_list &words)
{
  return static_words (prefix, words, false);
}

tree
writable_words (const char *prefix, const word_list &words)
{
  return static_words (prefix, words, true);
}

tree
local_words (const char *prefix, size_t count)
{
  tree array = create_tmp_var (build_array_type_nelts (uint64_type_node, count),
                               prefix);
  TREE_ADDRESSABLE (array) = 1;
  return array;
}

tree
word_at (tree array, size_t index)
{
  return build4 (ARRAY_REF, uint64_type_node, array, size_int (index),
                 NULL_TREE, NULL_TREE);
}

tree
runtime_call (location_t location, const char *name, const word_list &arguments,
              tree result_type)
{
  word_list types, values;
  for (tree argument : arguments)
    {
      bool is_pointer = POINTER_TYPE_P (TREE_TYPE (argument));
      types.push_back (is_pointer ? ptr_type_node : uint64_type_node);
      values.push_back (fold_convert (types.back (), argument));
    }
  tree type
      = build_function_type_array (result_type, types.size (), types.data ());
  return build_call_expr_loc_array (location, runtime_function (name, type),
                                    values.size (), values.data ());
}

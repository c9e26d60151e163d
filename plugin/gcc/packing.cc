/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Values of any scalar type as 64-bit words, and back.  */

#include "gcc/emit.h"
#include "gcc/words.h"

tree
word_array (const std::vector<tree> &values)
{
  tree array = new_variable (
      build_array_type_nelts (uint64_type_node, values.size ()));
  for (size_t index = 0; index < values.size (); index++)
    if (values[index])
      emit_assign (word_at (array, index), values[index]);
  return array;
}

unsigned
word_count (tree type)
{
  if (TREE_CODE (type) == COMPLEX_TYPE)
    return 2 * word_count (TREE_TYPE (type));
  return (unsigned)(int_size_in_bytes (type) + 7) / 8;
}

/* The unsigned type that is as wide as the floating-point TYPE.  */
static tree
bits_type (tree type)
{
  return build_nonstandard_integer_type (tree_to_uhwi (TYPE_SIZE (type)), 1);
}

/* A variable of TYPE, as an array of words.  */
static tree
word_of (tree variable, unsigned index)
{
  return memory_at (uint64_type_node,
                    offset_by (address_of_variable (variable), 8 * (int)index));
}

std::vector<tree>
split_words (tree value)
{
  tree type = TREE_TYPE (value);
  std::vector<tree> words;
  if (TREE_CODE (type) == COMPLEX_TYPE)
    for (tree_code part : { REALPART_EXPR, IMAGPART_EXPR })
      append_words (&words, split_words (emit_value (
                                build1 (part, TREE_TYPE (type), value))));
  else if (word_count (type) > 1)
    {
      tree copy = new_variable (type);
      TREE_ADDRESSABLE (copy) = 1;
      emit_assign (copy, value);
      for (unsigned index = 0; index < word_count (type); index++)
        words.push_back (emit_value (word_of (copy, index)));
    }
  else if (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
    words.push_back (emit_value (to_word (value)));
  else
    words.push_back (emit_value (
        to_word (fold_build1 (VIEW_CONVERT_EXPR, bits_type (type), value))));
  return words;
}

tree
join_words (tree type, const tree *words)
{
  type = plain_type (type);
  if (TREE_CODE (type) == COMPLEX_TYPE)
    {
      tree part = TREE_TYPE (type), real = join_words (part, words);
      return emit_value (build2 (COMPLEX_EXPR, type, real,
                                 join_words (part, words + word_count (part))));
    }
  if (word_count (type) > 1)
    {
      tree copy = new_variable (type);
      for (unsigned index = 0; index < word_count (type); index++)
        emit_assign (word_of (copy, index), words[index]);
      return emit_value (copy);
    }
  if (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
    return emit_value (build1 (NOP_EXPR, type, words[0]));
  return emit_value (fold_build1 (VIEW_CONVERT_EXPR, type,
                                  fold_convert (bits_type (type), words[0])));
}

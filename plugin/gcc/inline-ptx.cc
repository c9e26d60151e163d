/* SPDX-License-Identifier: GPL-3.0-or-later */
/* PTX instructions as asm statements.  */

#include "gcc/inline-ptx.h"

static tree
constrained (const char *constraint, tree operand)
{
  return build_tree_list (
      build_tree_list (NULL_TREE,
                       build_string ((int)strlen (constraint) + 1, constraint)),
      operand);
}

/* GCC may give a real operand as the integer register that has its bits, which
   only a move accepts.  Return TEXT with operand NUMBER, of TYPE, moved
   first.  */
static std::string
through_real_register (std::string text, size_t number, tree type)
{
  std::string operand = "%" + std::to_string (number),
              copy = "%%real" + std::to_string (number),
              bits = std::to_string (TYPE_PRECISION (type));
  for (size_t at = 0; (at = text.find (operand, at)) != std::string::npos; at++)
    if (!ISDIGIT (text[at + operand.size ()]))
      text.replace (at, operand.size (), copy);
  return "{\n.reg .f" + bits + " " + copy + ";\nmov.b" + bits + " " + copy
         + ", " + operand + ";\n" + text + "\n}";
}

gasm *
build_ptx_for (const char *text, const std::vector<tree> &results,
               const std::vector<tree> &inputs, bool is_volatile)
{
  vec<tree, va_gc> *outputs = NULL, *operands = NULL, *clobbers = NULL;
  for (tree result : results)
    vec_safe_push (outputs, constrained ("=r", result));
  std::string code = text;
  for (tree input : inputs)
    {
      if (SCALAR_FLOAT_TYPE_P (TREE_TYPE (input)))
        code = through_real_register (
            code, vec_safe_length (outputs) + vec_safe_length (operands),
            TREE_TYPE (input));
      vec_safe_push (operands, constrained ("r", input));
    }
  if (is_volatile)
    vec_safe_push (clobbers,
                   build_tree_list (NULL_TREE, build_string (7, "memory")));
  gasm *stmt
      = gimple_build_asm_vec (code.c_str (), operands, outputs, clobbers, NULL);
  gimple_asm_set_volatile (stmt, is_volatile);
  return stmt;
}

gasm *
build_ptx (const char *text, tree result, const std::vector<tree> &inputs,
           bool is_volatile)
{
  return build_ptx_for (text, std::vector<tree> (result != NULL_TREE, result),
                        inputs, is_volatile);
}

tree
emit_ptx (const char *text, tree result_type, const std::vector<tree> &inputs,
          bool is_volatile)
{
  std::vector<tree> values;
  for (tree input : inputs)
    values.push_back (emit_value (input));
  tree result = result_type ? new_variable (result_type) : NULL_TREE;
  emit (build_ptx (text, result, values, is_volatile));
  return result;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A small variable holds no large array, and a pointer is no number.  */

#include "alias/host-effects.h"
#include "alias/escape.h"
#include "common/abi-data.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"

static bool
is_small_object (tree object)
{
  return TREE_CODE (object) == STRING_CST
         || (DECL_P (object) && DECL_SIZE_UNIT (object)
             && tree_fits_uhwi_p (DECL_SIZE_UNIT (object))
             && tree_to_uhwi (DECL_SIZE_UNIT (object))
                    < ACCPLUG_LEAST_CACHED_BYTES);
}

/* Whether VALUE is no pointer that leads to a large array.  */
static bool
is_blind (tree value)
{
  return !POINTER_TYPE_P (TREE_TYPE (value)) || integer_zerop (value)
         || (TREE_CODE (value) == ADDR_EXPR
             && is_small_object (get_base_address (TREE_OPERAND (value, 0))));
}

/* Whether STMT hands Fortran's library a pointer, for a statement of output. */
static bool
fills_io_block (gimple *stmt)
{
  tree name = gimple_assign_single_p (stmt) && gimple_store_p (stmt)
                  ? TYPE_IDENTIFIER (
                      TREE_TYPE (get_base_address (gimple_assign_lhs (stmt))))
                  : NULL_TREE;
  return name && startswith (IDENTIFIER_POINTER (name), "__st_parameter")
         && !is_blind (gimple_assign_rhs1 (stmt));
}

bool
alias_list_host_accesses (gimple *stmt, std::vector<host_access> *found)
{
  if (is_a<gasm *> (stmt) || fills_io_block (stmt)
      || (gimple_has_volatile_ops (stmt) && !gimple_clobber_p (stmt)))
    return false;
  bool is_listed = true;
  for (unsigned index = 0; gimple_vuse (stmt) && index < gimple_num_ops (stmt);
       index++)
    {
      tree ref = gimple_op (stmt, index);
      if (!ref || TREE_CODE (ref) == SSA_NAME || is_gimple_min_invariant (ref)
          || TREE_CODE (ref) == CONSTRUCTOR)
        continue;
      is_listed &= TREE_CODE (ref) != WITH_SIZE_EXPR;
      tree object = is_listed ? get_base_address (ref) : NULL_TREE;
      if (!object || TREE_CODE (object) == SSA_NAME || is_small_object (object)
          || (DECL_P (object) && !may_be_aliased (object)
              && !is_global_var (object))
          || is_item_table (ref) || in_descriptor (ref)
          || (POINTER_TYPE_P (TREE_TYPE (ref))
              && alias_type_rule () == TYPES_PROVE
              && get_alias_set (ref) == get_alias_set (TREE_TYPE (ref))))
        continue;
      while (TREE_CODE (ref) == BIT_FIELD_REF
             || (TREE_CODE (ref) == COMPONENT_REF
                 && DECL_BIT_FIELD_TYPE (TREE_OPERAND (ref, 1))))
        ref = TREE_OPERAND (ref, 0);
      is_listed &= int_size_in_bytes (TREE_TYPE (ref)) >= 0;
      found->push_back ({ ref, gimple_op (stmt, index) == gimple_get_lhs (stmt)
                                   && index == 0 });
    }
  return is_listed;
}

static bool
is_standard_stream (tree value)
{
  tree from = TREE_CODE (value) == SSA_NAME
                      && gimple_assign_load_p (SSA_NAME_DEF_STMT (value))
                  ? gimple_assign_rhs1 (SSA_NAME_DEF_STMT (value))
                  : NULL_TREE;
  return from && VAR_P (from) && DECL_EXTERNAL (from)
         && (id_equal (DECL_NAME (from), "stdout")
             || id_equal (DECL_NAME (from), "stderr"));
}

/* Whether CALLEE touches only what its arguments point to, and the library's
   own data.  */
static bool
keeps_to_arguments (tree callee)
{
  static const char *const printers[]
      = { "printf", "__printf_chk", "fprintf", "__fprintf_chk", "puts",
          "fputs",  "putchar",      "fputc",   "fwrite" };
  const char *name = symbol_name (callee);
  if (fndecl_built_in_p (callee, BUILT_IN_NORMAL))
    return FLOAT_TYPE_P (TREE_TYPE (TREE_TYPE (callee)))
           || std::any_of (
               std::begin (printers), std::end (printers),
               [&] (const char *each) { return strcmp (name, each) == 0; });
  return startswith (name, "_gfortran_st_write")
         || (startswith (name, "_gfortran_transfer_") && strstr (name, "_write")
             && !strstr (name, "array"));
}

bool
alias_is_blind_call (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  if (gimple_call_noreturn_p (call) || stmt_could_throw_p (cfun, call))
    return false;
  if (gimple_call_flags (call) & ECF_CONST)
    return true;
  bool holds = callee && keeps_to_arguments (callee);
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    holds = holds
            && (is_blind (gimple_call_arg (call, index))
                || is_standard_stream (gimple_call_arg (call, index)));
  return holds;
}

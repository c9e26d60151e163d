/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lower GNU vectors to scalars.

   In: a function in SSA form.  Out: each operation, load and store of a vector
   is one for each element.  A whole vector is left only where it is an argument
   or a result, or meets an instruction that packets.cc does not know.  */

#include "target/vectors.h"
#include "gcc/edit.h"
#include "ir/region.h"
#include "target/vector-elements.h"

static bool
is_vector (tree operand)
{
  return operand && TREE_TYPE (operand) && VECTOR_TYPE_P (TREE_TYPE (operand));
}

static bool
has_vector (gimple *stmt)
{
  for (unsigned index = 0; index < gimple_num_ops (stmt); index++)
    {
      tree operand = gimple_op (stmt, index);
      if (is_vector (operand)
          || (operand && is_gimple_assign (stmt)
              && (COMPARISON_CLASS_P (operand)
                  || TREE_CODE (operand) == BIT_FIELD_REF
                  || TREE_CODE (operand) == VIEW_CONVERT_EXPR)
              && is_vector (TREE_OPERAND (operand, 0))))
        return true;
    }
  return false;
}

/* Whether each of TYPE's elements is a number that fills its bytes.  */
static bool
has_plain_elements (tree type)
{
  tree part = element_type (type);
  return (INTEGRAL_TYPE_P (part) || SCALAR_FLOAT_TYPE_P (part)
          || POINTER_TYPE_P (part))
         && TYPE_PRECISION (part) == size_in_bits (part)
         && size_in_bits (part) <= 128;
}

/* The truth of LEFT CODE RIGHT for each element.  */
static elements
compare_each (scalar_code *code, tree_code how, tree left, tree right)
{
  elements result = code->split (left), other = code->split (right);
  for (size_t at = 0; at < result.size (); at++)
    result[at] = code->compare (how, result[at], other[at]);
  return result;
}

/* Whether two whole vectors are equal, or with NE_EXPR differ.  */
static tree
compare_whole (scalar_code *code, tree_code how, tree left, tree right)
{
  tree all = boolean_true_node;
  for (tree truth : compare_each (code, EQ_EXPR, left, right))
    all = code->build (BIT_AND_EXPR, boolean_type_node, all, truth);
  return code->compare (how, all, boolean_true_node);
}

/* The truth of the vector or scalar CONDITION for each of COUNT elements.  */
static elements
truths_of (scalar_code *code, tree condition, unsigned count)
{
  bool compares = COMPARISON_CLASS_P (condition);
  tree_code how = compares ? TREE_CODE (condition) : NE_EXPR;
  tree left = compares ? TREE_OPERAND (condition, 0) : condition;
  tree right = compares ? TREE_OPERAND (condition, 1)
                        : build_zero_cst (TREE_TYPE (condition));
  if (is_vector (condition))
    return compare_each (code, how, left, right);
  return elements (count, is_vector (left)
                              ? compare_whole (code, how, left, right)
                              : code->compare (how, left, right));
}

static elements
joined (elements first, const elements &second)
{
  first.insert (first.end (), second.begin (), second.end ());
  return first;
}

static elements
convert_each (scalar_code *code, const elements &source, tree type)
{
  elements result;
  for (tree value : source)
    {
      bool from_real = SCALAR_FLOAT_TYPE_P (TREE_TYPE (value));
      result.push_back (code->build (from_real == SCALAR_FLOAT_TYPE_P (type)
                                         ? NOP_EXPR
                                     : from_real ? FIX_TRUNC_EXPR
                                                 : FLOAT_EXPR,
                                     type, value));
    }
  return result;
}

/* The value of a copy, a load, or a part or a view of a register.  */
static elements
single_value (scalar_code *code, tree source, tree type)
{
  if (is_gimple_val (source))
    return code->split (source);
  if (TREE_CODE (source) == CONSTRUCTOR)
    {
      elements result;
      for (unsigned at = 0; at < CONSTRUCTOR_NELTS (source); at++)
        result = joined (result,
                         code->split (CONSTRUCTOR_ELT (source, at)->value));
      result.resize (element_count (type),
                     build_zero_cst (element_type (type)));
      return result;
    }
  if (!has_plain_elements (type))
    return {};

  bool is_part = TREE_CODE (source) == BIT_FIELD_REF;
  unsigned first = is_part ? tree_to_uhwi (TREE_OPERAND (source, 2)) : 0;
  if (!handled_component_p (source)
      || !is_gimple_val (TREE_OPERAND (source, 0)))
    return first % BITS_PER_UNIT ? elements () : code->load (source, type);
  tree whole = TREE_OPERAND (source, 0);
  return has_plain_elements (TREE_TYPE (whole))
             ? code->reinterpret (code->split (whole), type, first)
             : elements ();
}

static elements
with_inserted (scalar_code *code, tree whole, tree part, unsigned first)
{
  tree type = element_type (TREE_TYPE (whole));
  unsigned each = size_in_bits (type), bits = size_in_bits (TREE_TYPE (part));
  if (first % each || bits % each || !has_plain_elements (TREE_TYPE (part)))
    return {};
  elements result = code->split (whole), given = code->split (part);
  for (unsigned at = 0; at < bits; at += each)
    result[(first + at) / each] = code->reinterpret (given, type, at)[0];
  return result;
}

/* The value of STMT's right side; none if that is not known.  */
static elements
value_of_assignment (scalar_code *code, gassign *stmt)
{
  tree_code how = gimple_assign_rhs_code (stmt);
  tree type = TREE_TYPE (gimple_assign_lhs (stmt)), part = element_type (type);
  tree first = gimple_assign_rhs1 (stmt), second = gimple_assign_rhs2 (stmt);
  tree third = gimple_assign_rhs3 (stmt);
  if (gimple_assign_single_p (stmt))
    return single_value (code, first, type);

  elements result;
  if (TREE_CODE_CLASS (how) == tcc_comparison)
    {
      if (!VECTOR_TYPE_P (type))
        return { gimple_convert (&code->sequence, type,
                                 compare_whole (code, how, first, second)) };
      for (tree truth : compare_each (code, how, first, second))
        result.push_back (code->mask (truth, part));
      return result;
    }
  switch (how)
    {
    case COND_EXPR:
    case VEC_COND_EXPR:
      {
        result = truths_of (code, first, element_count (type));
        elements yes = code->split (second), no = code->split (third);
        for (size_t at = 0; at < result.size (); at++)
          result[at] = code->choose (result[at], yes[at], no[at]);
        return result;
      }
    case VEC_PERM_EXPR:
      {
        elements both = joined (code->split (first), code->split (second));
        for (tree index : code->split (third))
          result.push_back (code->pick (both, index));
        return result;
      }
    case BIT_INSERT_EXPR:
      return VECTOR_TYPE_P (type)
                 ? with_inserted (code, first, second, tree_to_uhwi (third))
                 : result;
    case VEC_DUPLICATE_EXPR:
      return elements (element_count (type), first);
    case VEC_PACK_TRUNC_EXPR:
    case VEC_PACK_FIX_TRUNC_EXPR:
    case VEC_PACK_FLOAT_EXPR:
      return convert_each (
          code, joined (code->split (first), code->split (second)), part);
    case VEC_UNPACK_LO_EXPR:
    case VEC_UNPACK_FLOAT_LO_EXPR:
    case VEC_UNPACK_FIX_TRUNC_LO_EXPR:
      result = code->split (first);
      result.resize (element_count (type));
      return convert_each (code, result, part);
    case VEC_UNPACK_HI_EXPR:
    case VEC_UNPACK_FLOAT_HI_EXPR:
    case VEC_UNPACK_FIX_TRUNC_HI_EXPR:
      result = code->split (first);
      result.erase (result.begin (), result.end () - element_count (type));
      return convert_each (code, result, part);
    default:
      break;
    }

  /* All else works on each element alone.  A shift's count may be a scalar.  */
  if (third || element_count (TREE_TYPE (first)) != element_count (type))
    return {};
  result = code->split (first);
  elements other = second ? code->split (second) : elements (1);
  for (size_t at = 0; at < result.size (); at++)
    result[at] = code->build (how, part, result[at], other[at % other.size ()]);
  return result;
}

/* Make TARGET hold VALUE.  A vector's name is defined too, for those who need
   it whole.  */
static void
assign (scalar_code *code, tree target, const elements &value)
{
  tree type = TREE_TYPE (target);
  if (TREE_CODE (target) != SSA_NAME)
    return code->store (target, value);
  tree whole = value[0];
  if (TREE_CODE (type) == COMPLEX_TYPE)
    whole = code->build (COMPLEX_EXPR, type, value[0], value[1]);
  else if (VECTOR_TYPE_P (type))
    {
      vec<constructor_elt, va_gc> *parts = NULL;
      for (tree each : code->names[target] = value)
        CONSTRUCTOR_APPEND_ELT (parts, NULL_TREE, each);
      whole = build_constructor (type, parts);
    }
  gimple_seq_add_stmt (&code->sequence, gimple_build_assign (target, whole));
}

/* Vector libraries leave comments in the assembly, and pass a value through an
   empty asm to keep it from being reassociated.  */
static bool
lower_asm (scalar_code *code, gasm *stmt)
{
  const char *text = gimple_asm_string (stmt);
  if (gimple_asm_nclobbers (stmt) || gimple_asm_nlabels (stmt))
    return false;
  if (!gimple_asm_noutputs (stmt))
    return *text == '#' && !strpbrk (text, "\n;");
  if (*text || gimple_asm_noutputs (stmt) != 1
      || gimple_asm_ninputs (stmt) != 1)
    return false;
  tree target = TREE_VALUE (gimple_asm_output_op (stmt, 0));
  tree source = TREE_VALUE (gimple_asm_input_op (stmt, 0));
  if (!is_vector (target)
      || !types_compatible_p (TREE_TYPE (target), TREE_TYPE (source)))
    return false;
  elements value = single_value (code, source, TREE_TYPE (target));
  for (tree &each : value)
    if (SCALAR_FLOAT_TYPE_P (TREE_TYPE (each)))
      each = code->build (PAREN_EXPR, TREE_TYPE (each), each);
  if (!value.empty ())
    assign (code, target, value);
  return !value.empty ();
}

/* Add to *CODE what takes STMT's place, and return whether there is that.  */
static bool
lower_statement (scalar_code *code, gimple *stmt)
{
  if (gasm *assembly = dyn_cast<gasm *> (stmt))
    return lower_asm (code, assembly);
  elements value;
  tree target = gimple_get_lhs (stmt);
  if (gimple_call_internal_p (stmt, IFN_VEC_CONVERT))
    value = convert_each (code, code->split (gimple_call_arg (stmt, 0)),
                          element_type (TREE_TYPE (target)));
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    {
      if (!expand_packet_call (code, call, &value))
        return false;
    }
  else if (is_gimple_assign (stmt) && !gimple_clobber_p (stmt)
           && !AGGREGATE_TYPE_P (TREE_TYPE (target)))
    value = value_of_assignment (code, as_a<gassign *> (stmt));
  else if (gimple_assign_rhs_code (stmt) == VIEW_CONVERT_EXPR)
    value = single_value (
        code, TREE_OPERAND (gimple_assign_rhs1 (stmt), 0),
        TREE_TYPE (TREE_OPERAND (gimple_assign_rhs1 (stmt), 0)));
  if (target && !value.empty ())
    assign (code, target, value);
  return !target || !value.empty ();
}

static void
replace_statement (scalar_code *code, gimple *stmt)
{
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  code->sequence = NULL;
  gcond *branch = dyn_cast<gcond *> (stmt);
  bool is_replaced = !branch && lower_statement (code, stmt);
  if (branch)
    {
      tree truth
          = compare_whole (code, gimple_cond_code (branch),
                           gimple_cond_lhs (branch), gimple_cond_rhs (branch));
      gimple_cond_set_condition (branch, NE_EXPR, truth, boolean_false_node);
      update_stmt (branch);
    }
  gimple_seq_set_location (code->sequence, gimple_location (stmt));
  gsi_insert_seq_before (&at, code->sequence, GSI_SAME_STMT);
  if (!is_replaced)
    return;
  /* Its result has a new definition, so only its memory's is released.  */
  tree memory = gimple_vdef (stmt);
  unlink_stmt_vdef (stmt);
  delink_stmt_imm_use (stmt);
  gsi_remove (&at, false);
  if (memory && TREE_CODE (memory) == SSA_NAME)
    release_ssa_name (memory);
}

/* Give each element of PHI a PHI, whose arguments are still to come.  */
static void
start_phi (scalar_code *code, gphi *phi)
{
  tree name = gimple_phi_result (phi), type = TREE_TYPE (name);
  for (unsigned at = 0; at < element_count (type); at++)
    code->names[name].push_back (gimple_phi_result (create_phi_node (
        make_ssa_name (element_type (type)), gimple_bb (phi))));
}

static void
finish_phi (scalar_code *code, gphi *phi)
{
  tree name = gimple_phi_result (phi);
  elements parts = code->names[name];
  basic_block block = gimple_bb (phi);
  for (edge in : block->preds)
    {
      code->sequence = NULL;
      elements given = code->split (PHI_ARG_DEF_FROM_EDGE (phi, in));
      for (size_t at = 0; at < parts.size (); at++)
        add_phi_arg (as_a<gphi *> (SSA_NAME_DEF_STMT (parts[at])), given[at],
                     in, UNKNOWN_LOCATION);
      if (code->sequence)
        gsi_insert_seq_on_edge (in, code->sequence);
    }
  gimple_stmt_iterator at = gsi_for_stmt (phi);
  remove_phi_node (&at, false);
  code->sequence = NULL;
  assign (code, name, parts);
  at = gsi_after_labels (block);
  gsi_insert_seq_before (&at, code->sequence, GSI_SAME_STMT);
}

static bool
needs_lowering (gimple *stmt)
{
  if (gcall *call = dyn_cast<gcall *> (stmt))
    return gimple_call_builtin_p (call, BUILT_IN_MD)
           || gimple_call_internal_p (call, IFN_VEC_CONVERT);
  if (gasm *assembly = dyn_cast<gasm *> (stmt))
    return gimple_asm_noutputs (assembly)
               ? is_vector (TREE_VALUE (gimple_asm_output_op (assembly, 0)))
               : *gimple_asm_string (assembly) == '#';
  return (is_gimple_assign (stmt) || is_a<gcond *> (stmt)) && has_vector (stmt);
}

bool
lower_vectors ()
{
  /* In this order a value is split before it is used, but for by a PHI.  */
  std::vector<int> order (n_basic_blocks_for_fn (cfun));
  order.resize (pre_and_rev_post_order_compute (NULL, order.data (), false));
  std::vector<gphi *> phis;
  std::vector<gimple *> statements;
  for (int index : order)
    {
      basic_block block = BASIC_BLOCK_FOR_FN (cfun, index);
      for (auto at = gsi_start_phis (block); !gsi_end_p (at); gsi_next (&at))
        if (is_vector (gimple_phi_result (at.phi ()))
            && !bb_has_abnormal_pred (block))
          phis.push_back (at.phi ());
      for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
        if (needs_lowering (gsi_stmt (at)))
          statements.push_back (gsi_stmt (at));
    }
  if (phis.empty () && statements.empty ())
    return false;

  scalar_code code;
  for (gphi *phi : phis)
    start_phi (&code, phi);
  for (gimple *stmt : statements)
    replace_statement (&code, stmt);
  for (gphi *phi : phis)
    finish_phi (&code, phi);
  gsi_commit_edge_inserts ();
  code.place_guards ();

  std::set<unsigned> unused;
  for (const auto &each : code.names)
    if (has_zero_uses (each.first))
      unused.insert (SSA_NAME_VERSION (each.first));
  for (unsigned version : unused)
    {
      gimple *whole = SSA_NAME_DEF_STMT (ssa_name (version));
      gimple_stmt_iterator at = gsi_for_stmt (whole);
      gsi_remove (&at, true);
      release_defs (whole);
    }
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  return true;
}

unsigned
lower_region_vectors (function *fn)
{
  return region_of_function (fn->decl) && lower_vectors ()
             ? TODO_update_address_taken
             : 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lower long double and real(16), which a GPU lacks, to software.

   In: a function in SSA form.  Out: each such value is a 128-bit integer that
   holds its bits, or two if it is complex, and ptx/library/wide-reals.c does
   the arithmetic.  Memory keeps the host's layout.  */

#include "target/wide-reals.h"
#include "gcc/edit.h"
#include "gcc/refuse.h"
#include "ptx/library/wide-reals.h"

bool
is_wide_real_mode (machine_mode mode)
{
  return FLOAT_MODE_P (mode)
         && (GET_MODE_UNIT_SIZE (mode) > sizeof (double)
             || DECIMAL_FLOAT_MODE_P (mode));
}

/* True of a struct that holds only such a value, too.  */
static bool
is_wide (tree operand)
{
  return operand && TREE_TYPE (operand)
         && is_wide_real_mode (TYPE_MODE (TREE_TYPE (operand)));
}

static tree
bits_type ()
{
  return build_nonstandard_integer_type (128, true);
}

static tree
real_type_of (tree type)
{
  return TREE_CODE (type) == COMPLEX_TYPE ? TREE_TYPE (type) : type;
}

/* TYPE's real_kind.  */
static tree
kind_of (tree type)
{
  type = real_type_of (type);
  int kind = SCALAR_FLOAT_TYPE_P (type) ? REAL_MODE_FORMAT (TYPE_MODE (type))->p
             : TYPE_UNSIGNED (type)     ? KIND_UNSIGNED
                                        : KIND_SIGNED;
  return build_int_cst (integer_type_node, kind);
}

namespace
{
typedef std::vector<tree> parts;

struct lowering
{
  std::map<tree, parts> names;
  gimple_seq sequence; /* What replaces the current statement.  */
  tree type;           /* The real type of its wide operands.  */

  parts value (tree operand);
  tree call (const char *operation, parts operands);
  tree sign (tree_code code, tree operand);
  tree arithmetic (tree_code code, tree left, tree right);
  tree product_sum (tree left, tree right, tree_code sum, tree other);
  parts complex_product (const parts &left, const parts &right);
  parts complex_quotient (const parts &left, const parts &right);
  tree compare (tree_code code, tree left, tree right);
  tree convert (tree operand, tree result_type);
  tree place (tree reference, tree access_type, unsigned offset);
  void assign (tree target, const parts &source);
  parts fetch (tree reference, tree result);
  parts compute (gassign *statement);
  bool lower_assign (gassign *statement);
  bool lower_call (gcall *statement);
  void lower_phi (gphi *phi);
};
}

static unsigned
part_count (tree operand)
{
  return TREE_CODE (TREE_TYPE (operand)) == COMPLEX_TYPE ? 2 : 1;
}

/* What stands for OPERAND, a name or a constant.  */
parts
lowering::value (tree operand)
{
  if (!is_wide (operand))
    return { operand };
  parts result;
  if (TREE_CODE (operand) != SSA_NAME)
    {
      unsigned char bytes[32] = {};
      native_encode_expr (operand, bytes, sizeof bytes);
      for (unsigned part = 0; part < part_count (operand); part++)
        result.push_back (
            native_interpret_expr (bits_type (), bytes + 16 * part, 16));
      return result;
    }
  parts &known = names[operand];
  while (known.size () < part_count (operand))
    known.push_back (SSA_NAME_IS_DEFAULT_DEF (operand)
                         ? build_zero_cst (bits_type ())
                         : make_ssa_name (bits_type ()));
  return known;
}

tree
lowering::call (const char *operation, parts operands)
{
  operands.insert (operands.begin (), kind_of (type));
  bool compares = strcmp (operation, "compare") == 0;
  return append_call (&sequence, ACONCAT (("__accplug_real_", operation, NULL)),
                      compares ? integer_type_node : bits_type (), operands);
}

/* NEGATE_EXPR or ABS_EXPR.  */
tree
lowering::sign (tree_code code, tree operand)
{
  wide_int bit = wi::set_bit_in_zero (
      REAL_MODE_FORMAT (TYPE_MODE (type))->signbit_rw, 128);
  return gimple_build (
      &sequence, code == ABS_EXPR ? BIT_AND_EXPR : BIT_XOR_EXPR, bits_type (),
      operand, wide_int_to_tree (bits_type (), code == ABS_EXPR ? ~bit : bit));
}

tree
lowering::arithmetic (tree_code code, tree left, tree right)
{
  if (code == MINUS_EXPR)
    right = sign (NEGATE_EXPR, right);
  return call (code == MULT_EXPR   ? "multiply"
               : code == RDIV_EXPR ? "divide"
               : code == MIN_EXPR  ? "min"
               : code == MAX_EXPR  ? "max"
                                   : "add",
               { left, right });
}

/* LEFT * RIGHT, with OTHER added or subtracted by SUM.  */
tree
lowering::product_sum (tree left, tree right, tree_code sum, tree other)
{
  return arithmetic (sum, arithmetic (MULT_EXPR, left, right), other);
}

parts
lowering::complex_product (const parts &left, const parts &right)
{
  return { product_sum (left[0], right[0], MINUS_EXPR,
                        arithmetic (MULT_EXPR, left[1], right[1])),
           product_sum (left[0], right[1], PLUS_EXPR,
                        arithmetic (MULT_EXPR, left[1], right[0])) };
}

/* Smith's method, which squares nothing and so keeps the whole range.  */
parts
lowering::complex_quotient (const parts &left, const parts &right)
{
  tree order = call ("compare",
                     { sign (ABS_EXPR, right[0]), sign (ABS_EXPR, right[1]) });
  tree is_steep = gimple_build (&sequence, EQ_EXPR, boolean_type_node, order,
                                build_int_cst (integer_type_node, ORDER_LESS));
  auto choose = [&] (tree steep, tree flat) {
    return gimple_build (&sequence, COND_EXPR, bits_type (), is_steep, steep,
                         flat);
  };
  tree large = choose (right[1], right[0]), small = choose (right[0], right[1]);
  tree first = choose (left[0], left[1]), second = choose (left[1], left[0]);
  tree ratio = arithmetic (RDIV_EXPR, small, large);
  tree scale = product_sum (small, ratio, PLUS_EXPR, large);
  tree scaled = arithmetic (MULT_EXPR, second, ratio);
  tree imaginary
      = arithmetic (MINUS_EXPR, choose (scaled, first), choose (first, scaled));
  return { arithmetic (RDIV_EXPR, product_sum (first, ratio, PLUS_EXPR, second),
                       scale),
           arithmetic (RDIV_EXPR, imaginary, scale) };
}

tree
lowering::compare (tree_code code, tree left, tree right)
{
  const int less = ORDER_LESS, equal = ORDER_EQUAL, more = ORDER_GREATER,
            none = ORDER_NONE;
  static const std::map<tree_code, int> orders
      = { { LT_EXPR, less },           { LE_EXPR, less | equal },
          { GT_EXPR, more },           { GE_EXPR, more | equal },
          { EQ_EXPR, equal },          { NE_EXPR, ~equal },
          { UNLT_EXPR, none | less },  { UNLE_EXPR, ~more },
          { UNGT_EXPR, none | more },  { UNGE_EXPR, ~less },
          { UNEQ_EXPR, none | equal }, { LTGT_EXPR, less | more },
          { UNORDERED_EXPR, none },    { ORDERED_EXPR, ~none } };
  type = real_type_of (TREE_TYPE (left));
  tree result = NULL_TREE;
  for (unsigned part = 0; part < part_count (left); part++)
    {
      tree order
          = call ("compare", { value (left)[part], value (right)[part] });
      tree holds = gimple_build (
          &sequence, NE_EXPR, boolean_type_node,
          gimple_build (&sequence, BIT_AND_EXPR, integer_type_node, order,
                        build_int_cst (integer_type_node, orders.at (code))),
          integer_zero_node);
      result = !result
                   ? holds
                   : gimple_build (
                       &sequence, code == EQ_EXPR ? BIT_AND_EXPR : BIT_IOR_EXPR,
                       boolean_type_node, result, holds);
    }
  return result;
}

static tree
integer_like (tree type)
{
  return build_nonstandard_integer_type (TYPE_PRECISION (type), true);
}

tree
lowering::convert (tree operand, tree result_type)
{
  type = TREE_TYPE (operand);
  tree bits = value (operand)[0];
  if (SCALAR_FLOAT_TYPE_P (TREE_TYPE (bits)))
    bits = gimple_build (&sequence, VIEW_CONVERT_EXPR, integer_like (type),
                         bits);
  bits = call ("convert", { gimple_convert (&sequence, bits_type (), bits),
                            kind_of (result_type) });
  if (is_wide_real_mode (TYPE_MODE (result_type)))
    return bits;
  if (!SCALAR_FLOAT_TYPE_P (result_type))
    return gimple_convert (&sequence, result_type, bits);
  return gimple_build (
      &sequence, VIEW_CONVERT_EXPR, result_type,
      gimple_convert (&sequence, integer_like (result_type), bits));
}

/* The memory at OFFSET bytes into REFERENCE, seen as ACCESS_TYPE.  */
tree
lowering::place (tree reference, tree access_type, unsigned offset)
{
  /* The offload compiler would take a part's size from the mode, which it
     lacks.  */
  if (TREE_CODE (reference) == IMAGPART_EXPR)
    return place (TREE_OPERAND (reference, 0), access_type,
                  offset + int_size_in_bytes (TREE_TYPE (reference)));
  mark_addressable (reference);
  gimple_seq steps = NULL;
  tree address = force_gimple_operand (
      build_fold_addr_expr (unshare_expr (reference)), &steps, true, NULL_TREE);
  gimple_seq_add_seq_without_update (&sequence, steps);
  tree memory = fold_build2 (MEM_REF, access_type, address,
                             build_int_cst (ptr_type_node, offset));
  TREE_THIS_VOLATILE (memory) = TREE_THIS_VOLATILE (reference);
  return memory;
}

void
lowering::assign (tree target, const parts &source)
{
  for (unsigned part = 0; part < source.size (); part++)
    {
      tree left = !is_wide (target) && TREE_CODE (target) != MEM_REF ? target
                  : TREE_CODE (target) == SSA_NAME
                      ? value (target)[part]
                      : place (target, TREE_TYPE (source[part]), 16 * part);
      gimple_seq_add_stmt (&sequence, gimple_build_assign (left, source[part]));
    }
}

/* The value of REFERENCE, which RESULT will hold.  */
parts
lowering::fetch (tree reference, tree result)
{
  tree base = get_base_address (reference);
  unsigned offset = 0;
  if (!base || is_gimple_val (base))
    {
      /* A part or another view of a register passes through memory.  */
      base = TREE_OPERAND (reference, 0);
      if (TREE_CODE (reference) == BIT_FIELD_REF)
        offset = tree_to_uhwi (TREE_OPERAND (reference, 2)) / BITS_PER_UNIT;
      reference = create_tmp_var (build_array_type_nelts (bits_type (), 2));
      TREE_ADDRESSABLE (reference) = 1;
      assign (place (reference, bits_type (), 0), value (base));
    }
  parts loaded;
  for (unsigned part = 0; part < (is_wide (result) ? part_count (result) : 1);
       part++)
    {
      tree part_type = is_wide (result) ? bits_type () : TREE_TYPE (result);
      tree memory = place (reference, part_type, offset + 16 * part);
      loaded.push_back (make_ssa_name (part_type));
      gimple_seq_add_stmt (&sequence,
                           gimple_build_assign (loaded[part], memory));
    }
  return loaded;
}

/* The value of STATEMENT's right side; none if it is not supported.  */
parts
lowering::compute (gassign *statement)
{
  tree_code code = gimple_assign_rhs_code (statement);
  tree result = gimple_assign_lhs (statement);
  tree first = gimple_assign_rhs1 (statement);
  tree second = gimple_assign_rhs2 (statement);
  type = real_type_of (TREE_TYPE (result));
  if (TREE_CODE_CLASS (code) == tcc_comparison)
    return { gimple_convert (&sequence, TREE_TYPE (result),
                             compare (code, first, second)) };
  if (gimple_assign_single_p (statement))
    {
      if (TREE_CODE (first) == SSA_NAME || CONSTANT_CLASS_P (first))
        return value (first);
      if ((code == REALPART_EXPR || code == IMAGPART_EXPR)
          && TREE_CODE (TREE_OPERAND (first, 0)) == SSA_NAME)
        return { value (TREE_OPERAND (first, 0))[code == IMAGPART_EXPR] };
      return fetch (first, result);
    }

  parts answer = value (code == COND_EXPR ? second : first);
  switch (code)
    {
    case PAREN_EXPR:
      return answer;
    case COMPLEX_EXPR:
      return { answer[0], value (second)[0] };
    case CONJ_EXPR:
      return { answer[0], sign (NEGATE_EXPR, answer[1]) };
    case NOP_EXPR:
    case CONVERT_EXPR:
    case FLOAT_EXPR:
    case FIX_TRUNC_EXPR:
      return answer.size () == 1 ? parts{ convert (first, TREE_TYPE (result)) }
                                 : parts{};
    case NEGATE_EXPR:
    case ABS_EXPR:
      for (tree &part : answer)
        part = sign (code, part);
      return answer;
    case MULT_EXPR:
    case RDIV_EXPR:
      if (answer.size () == 2)
        return code == MULT_EXPR ? complex_product (answer, value (second))
                                 : complex_quotient (answer, value (second));
      /* Fall through.  */
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MIN_EXPR:
    case MAX_EXPR:
      for (unsigned part = 0; part < answer.size (); part++)
        answer[part] = arithmetic (code, answer[part], value (second)[part]);
      return answer;
    case COND_EXPR:
      if (COMPARISON_CLASS_P (first) && is_wide (TREE_OPERAND (first, 0)))
        first = compare (TREE_CODE (first), TREE_OPERAND (first, 0),
                         TREE_OPERAND (first, 1));
      for (unsigned part = 0; part < answer.size (); part++)
        {
          tree chosen = make_ssa_name (TREE_TYPE (answer[part]));
          gimple_seq_add_stmt (
              &sequence,
              gimple_build_assign (
                  chosen, COND_EXPR, unshare_expr (first), answer[part],
                  value (gimple_assign_rhs3 (statement))[part]));
          answer[part] = chosen;
        }
      return answer;
    default:
      return {};
    }
}

bool
lowering::lower_assign (gassign *statement)
{
  tree target = gimple_assign_lhs (statement);
  tree source = gimple_assign_rhs1 (statement);
  if (gimple_clobber_p (statement))
    return true;
  if (AGGREGATE_TYPE_P (TREE_TYPE (target)))
    {
      tree block = build_array_type_nelts (
          char_type_node, int_size_in_bytes (TREE_TYPE (target)));
      source = TREE_CODE (source) == CONSTRUCTOR
                   ? build_constructor (block, NULL)
                   : place (source, block, 0);
      target = place (target, block, 0);
      gimple_seq_add_stmt (&sequence, gimple_build_assign (target, source));
      return true;
    }
  parts result = compute (statement);
  assign (target, result);
  return !result.empty ();
}

/* The name of what CALLEE does, or null.  The library has all but those that
   only look at the sign.  */
static const char *
operation_of (tree callee)
{
  static const std::map<std::string, const char *> operations
      = { { "sqrtl", "sqrt" },         { "sqrtq", "sqrt" },
          { "sqrtf128", "sqrt" },      { "fminf128", "min" },
          { "fmaxf128", "max" },       { "fminl", "min" },
          { "fminq", "min" },          { "fmaxl", "max" },
          { "fmaxq", "max" },          { "copysignl", "copysign" },
          { "copysignq", "copysign" }, { "copysignf128", "copysign" },
          { "signbit", "signbit" },    { "__builtin_signbit", "signbit" },
          { "signbitl", "signbit" } };
  auto found = operations.find (callee ? symbol_name (callee) : "");
  return found == operations.end () ? NULL : found->second;
}

bool
is_wide_real_function (tree callee)
{
  return operation_of (callee);
}

bool
lowering::lower_call (gcall *statement)
{
  if (!operation_of (gimple_call_fndecl (statement)))
    return false;
  parts operands;
  for (unsigned index = 0; index < gimple_call_num_args (statement); index++)
    operands.push_back (value (gimple_call_arg (statement, index))[0]);
  type = TREE_TYPE (gimple_call_arg (statement, 0));
  tree result = gimple_call_lhs (statement);
  std::string name = operation_of (gimple_call_fndecl (statement));
  if (!result)
    return true;
  if (name.find ("sign") == std::string::npos)
    return assign (result, { call (name.c_str (), operands) }), true;
  tree bit = gimple_build (&sequence, BIT_XOR_EXPR, bits_type (),
                           operands.back (), sign (ABS_EXPR, operands.back ()));
  assign (result,
          { name == "copysign"
                ? gimple_build (&sequence, BIT_IOR_EXPR, bits_type (), bit,
                                sign (ABS_EXPR, operands[0]))
                : gimple_convert (
                    &sequence, TREE_TYPE (result),
                    gimple_build (&sequence, NE_EXPR, boolean_type_node, bit,
                                  build_zero_cst (bits_type ()))) });
  return true;
}

void
lowering::lower_phi (gphi *phi)
{
  parts results = value (gimple_phi_result (phi));
  for (unsigned part = 0; part < results.size (); part++)
    {
      gphi *lowered = create_phi_node (results[part], gimple_bb (phi));
      for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
        add_phi_arg (lowered, value (gimple_phi_arg_def (phi, index))[part],
                     gimple_phi_arg_edge (phi, index), UNKNOWN_LOCATION);
    }
}

static bool
has_wide_operand (gimple *statement)
{
  for (unsigned index = 0; index < gimple_num_ops (statement); index++)
    {
      tree operand = gimple_op (statement, index);
      if (is_wide (operand)
          || (operand
              && (COMPARISON_CLASS_P (operand) || handled_component_p (operand))
              && is_wide (TREE_OPERAND (operand, 0))
              && is_gimple_val (TREE_OPERAND (operand, 0))))
        return true;
    }
  return false;
}

static const char LIMITS[]
    = "on a GPU, reals wider than 'double' have arithmetic and 'sqrt', but "
      "pass to no other function; convert to 'double' here";

const char *
wide_real_obstacle (gcall *call)
{
  return has_wide_operand (call) && !operation_of (gimple_call_fndecl (call))
             ? LIMITS
             : NULL;
}

/* Return whether STATEMENT is now to be removed.  */
static bool
lower_statement (lowering *state, gimple *statement)
{
  state->sequence = NULL;
  gcond *branch = dyn_cast<gcond *> (statement);
  if (branch)
    gimple_cond_set_condition (branch, NE_EXPR,
                               state->compare (gimple_cond_code (branch),
                                               gimple_cond_lhs (branch),
                                               gimple_cond_rhs (branch)),
                               boolean_false_node);
  else if (is_a<gassign *> (statement)
               ? !state->lower_assign (as_a<gassign *> (statement))
               : !is_a<gcall *> (statement)
                     || !state->lower_call (as_a<gcall *> (statement)))
    refuse (statement, "%s", LIMITS);
  gimple_seq_set_location (state->sequence, gimple_location (statement));
  gimple_stmt_iterator at = gsi_for_stmt (statement);
  gsi_insert_seq_before (&at, state->sequence, GSI_SAME_STMT);
  update_stmt (statement);
  return !branch;
}

/* Fortran passes a literal by its address.  The offload compiler could not read
   such a constant, so give it a variable.  */
static void
store_literals ()
{
  for (gimple *statement : statements_of_function ())
    for (unsigned index = 0; index < gimple_num_ops (statement); index++)
      {
        tree address = gimple_op (statement, index);
        tree literal = address && TREE_CODE (address) == ADDR_EXPR
                           ? TREE_OPERAND (address, 0)
                           : NULL_TREE;
        if (!literal || TREE_CODE (literal) != CONST_DECL || !is_wide (literal)
            || is_gimple_debug (statement))
          continue;
        tree copy = create_tmp_var (TYPE_MAIN_VARIANT (TREE_TYPE (literal)));
        TREE_ADDRESSABLE (copy) = 1;
        gimple_stmt_iterator at = gsi_for_stmt (statement);
        gsi_insert_before (&at,
                           gimple_build_assign (copy, DECL_INITIAL (literal)),
                           GSI_SAME_STMT);
        gimple_set_op (statement, index, build_fold_addr_expr (copy));
        update_stmt (statement);
      }
}

void
lower_wide_reals ()
{
  store_literals ();
  std::vector<gimple *> wide;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      for (auto at = gsi_start_phis (block); !gsi_end_p (at); gsi_next (&at))
        if (is_wide (gimple_phi_result (at.phi ())))
          wide.push_back (at.phi ());
      for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
        if (has_wide_operand (gsi_stmt (at)))
          wide.push_back (gsi_stmt (at));
    }
  for (tree item = DECL_ARGUMENTS (cfun->decl); item; item = DECL_CHAIN (item))
    if (is_wide (item))
      sorry_at (DECL_SOURCE_LOCATION (item),
                "on a GPU, a routine takes reals wider than %<double%> only by "
                "reference");

  lowering state;
  std::vector<gimple *> obsolete;
  for (gimple *statement : wide)
    {
      if (gphi *phi = dyn_cast<gphi *> (statement))
        state.lower_phi (phi);
      if (is_a<gphi *> (statement) || lower_statement (&state, statement))
        obsolete.push_back (statement);
    }
  if (seen_error ())
    return;

  for (gimple *statement : obsolete)
    {
      gimple_stmt_iterator at = gsi_for_stmt (statement);
      if (is_a<gphi *> (statement))
        remove_phi_node (&at, false);
      else
        {
          unlink_stmt_vdef (statement);
          gsi_remove (&at, true);
        }
    }
  for (const auto &item : state.names)
    if (!SSA_NAME_IS_DEFAULT_DEF (item.first))
      release_ssa_name (item.first);

  unsigned index;
  tree local;
  FOR_EACH_LOCAL_DECL (cfun, index, local)
    if (is_wide (local) && TREE_ADDRESSABLE (local))
      SET_DECL_MODE (local, BLKmode);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A small vocabulary for building functions in GIMPLE.  */

#include "gcc/emit.h"
#include "gcc/control.h"
#include "gcc/words.h"

#include "tree-ssa.h"

static emitting *current;

new_function::new_function (const std::string &name, location_t location,
                            tree options)
{
  decl = build_decl (location, FUNCTION_DECL, get_identifier (name.c_str ()),
                     build_function_type_list (void_type_node, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_STATIC (decl) = TREE_USED (decl) = TREE_NOTHROW (decl) = 1;
  DECL_ARTIFICIAL (decl) = DECL_UNINLINABLE (decl) = 1;
  DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT (decl) = 1;
  for (const char *attribute : { "noipa", "noinline", "noclone", "no_icf",
                                 "no_profile_instrument_function" })
    DECL_ATTRIBUTES (decl)
        = tree_cons (get_identifier (attribute), NULL, DECL_ATTRIBUTES (decl));
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (decl) = options;
  DECL_RESULT (decl)
      = build_decl (location, RESULT_DECL, NULL_TREE, void_type_node);
  DECL_CONTEXT (DECL_RESULT (decl)) = decl;
  DECL_INITIAL (decl) = make_node (BLOCK);
  BLOCK_SUPERCONTEXT (DECL_INITIAL (decl)) = decl;
}

tree
new_function::add_param (tree type)
{
  tree param
      = build_decl (DECL_SOURCE_LOCATION (decl), PARM_DECL, NULL_TREE, type);
  DECL_ARG_TYPE (param) = type;
  DECL_CONTEXT (param) = decl;
  DECL_ARTIFICIAL (param) = DECL_IGNORED_P (param) = TREE_USED (param) = 1;
  (params.empty () ? DECL_ARGUMENTS (decl) : DECL_CHAIN (params.back ()))
      = param;
  params.push_back (param);
  return param;
}

void
new_function::finish (gimple_seq body)
{
  std::vector<tree> types;
  for (tree param : params)
    types.push_back (TREE_TYPE (param));
  TREE_TYPE (decl) = build_function_type_array (
      TREE_TYPE (DECL_RESULT (decl)), (int)types.size (), types.data ());
  push_struct_function (decl);
  cfun->function_end_locus = DECL_SOURCE_LOCATION (decl);
  cfun->curr_properties = PROP_gimple_any;
  init_tree_ssa (cfun);
  pop_cfun ();
  gimple_set_body (decl, gimple_seq_alloc_with_stmt (
                             gimple_build_bind (locals, body, NULL_TREE)));
  cgraph_node::add_new_function (decl, false);
}

void
compile_new_functions ()
{
  int heap = std::exchange (param_ggc_min_heapsize, INT_MAX);
  symtab->process_new_functions ();
  param_ggc_min_heapsize = heap;
}

emitting::emitting (new_function &function, gimple_seq *seq)
    : function (function), seq (seq),
      location (DECL_SOURCE_LOCATION (function.decl)), outer (current)
{
  current = this;
}

emitting::~emitting () { current = outer; }

int
emit_into (new_function *function, gimple_seq *seq)
{
  return !new emitting (*function, seq);
}

void
emit_back (const int *)
{
  delete current;
}

void
emit_sequence (gimple_seq *seq)
{
  gimple_seq_add_seq_without_update (current->seq,
                                     std::exchange (*seq, nullptr));
}

void
emit_at (location_t location)
{
  if (LOCATION_LOCUS (location) != UNKNOWN_LOCATION)
    current->location = LOCATION_LOCUS (location);
}

/* GCC would only repeat its warnings about the user's function.  */
void
emit (gimple *stmt)
{
  gimple_set_location (stmt, current->location);
  gimple_set_no_warning (stmt, true);
  gimple_seq_add_stmt_without_update (current->seq, stmt);
}

tree
plain_type (tree type)
{
  if (POINTER_TYPE_P (type) && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type)))
    return ptr_type_node;
  return TYPE_MAIN_VARIANT (type);
}

tree
new_variable (tree type)
{
  tree var = create_tmp_var_raw (plain_type (type));
  DECL_CONTEXT (var) = current->function.decl;
  DECL_SEEN_IN_BIND_EXPR_P (var) = 1;
  suppress_warning (var);
  DECL_CHAIN (var) = current->function.locals;
  return current->function.locals = var;
}

static tree
emit_operation (tree_code code, tree type, tree first, tree second = NULL_TREE,
                tree third = NULL_TREE)
{
  tree result = new_variable (type);
  emit (gimple_build_assign (result, code, first, second, third));
  return result;
}

tree
emit_truth (tree value)
{
  if (TREE_TYPE (value) != boolean_type_node)
    value = fold_build2 (NE_EXPR, boolean_type_node, value,
                         build_zero_cst (TREE_TYPE (value)));
  return emit_value (value);
}

static tree
emit_converted (tree type, tree value)
{
  if (useless_type_conversion_p (plain_type (type), TREE_TYPE (value)))
    return value;
  return CONSTANT_CLASS_P (value) ? fold_convert (type, value)
                                  : emit_operation (NOP_EXPR, type, value);
}

tree
emit_value (tree expression)
{
  tree type = TREE_TYPE (expression);
  tree_code code = TREE_CODE (expression);
  if (CONSTANT_CLASS_P (expression))
    return TREE_OVERFLOW_P (expression) ? drop_tree_overflow (expression)
                                        : expression;
  if ((DECL_P (expression) && !TREE_ADDRESSABLE (expression)
       && !is_global_var (expression))
      || !is_gimple_reg_type (type))
    return expression;
  if (code == ADDR_EXPR || DECL_P (expression) || code == CONSTRUCTOR
      || (REFERENCE_CLASS_P (expression) && code != VIEW_CONVERT_EXPR
          && code != REALPART_EXPR && code != IMAGPART_EXPR))
    {
      tree result = new_variable (type);
      emit (gimple_build_assign (result, unshare_expr (expression)));
      return result;
    }

  auto operand = [&] (int index) {
    return emit_value (TREE_OPERAND (expression, index));
  };
  auto logical = [&] (tree_code bitwise) {
    tree left = emit_truth (TREE_OPERAND (expression, 0));
    tree right = code == TRUTH_NOT_EXPR
                     ? boolean_true_node
                     : emit_truth (TREE_OPERAND (expression, 1));
    return emit_converted (
        type, emit_operation (bitwise, boolean_type_node, left, right));
  };
  switch (code)
    {
    case NON_LVALUE_EXPR:
    case SAVE_EXPR:
      return operand (0);
    CASE_CONVERT:
      return emit_converted (type, operand (0));
    case TRUTH_AND_EXPR:
    case TRUTH_ANDIF_EXPR:
      return logical (BIT_AND_EXPR);
    case TRUTH_OR_EXPR:
    case TRUTH_ORIF_EXPR:
      return logical (BIT_IOR_EXPR);
    case TRUTH_XOR_EXPR:
    case TRUTH_NOT_EXPR:
      return logical (BIT_XOR_EXPR);
    case VIEW_CONVERT_EXPR:
    case REALPART_EXPR:
    case IMAGPART_EXPR:
      {
        tree part = fold_build1 (code, type, operand (0));
        if (TREE_CODE (part) != code)
          return emit_value (part);
        tree result = new_variable (type);
        emit (gimple_build_assign (result, part));
        return result;
      }
    default:
      break;
    }

  tree first = code == COND_EXPR ? emit_truth (TREE_OPERAND (expression, 0))
                                 : operand (0);
  tree second = TREE_CODE_LENGTH (code) > 1 ? operand (1) : NULL_TREE;
  tree third = TREE_CODE_LENGTH (code) > 2 ? operand (2) : NULL_TREE;
  /* GCC cannot choose between complex values, only between their parts.  */
  if (code == COND_EXPR && TREE_CODE (type) == COMPLEX_TYPE)
    {
      auto chosen = [&] (tree_code part) {
        return build3 (COND_EXPR, TREE_TYPE (type), first,
                       build1 (part, TREE_TYPE (type), second),
                       build1 (part, TREE_TYPE (type), third));
      };
      return emit_value (build2 (COMPLEX_EXPR, type, chosen (REALPART_EXPR),
                                 chosen (IMAGPART_EXPR)));
    }
  if (COMPARISON_CLASS_P (expression) && !VECTOR_TYPE_P (type))
    return emit_converted (
        type, emit_operation (code, boolean_type_node, first, second));
  return emit_operation (code, type, first, second, third);
}

void
emit_assign (tree target, tree expression)
{
  tree type = TREE_TYPE (target);
  if (is_gimple_reg_type (type)
      && !useless_type_conversion_p (type, TREE_TYPE (expression)))
    expression = fold_convert (type, expression);
  emit (gimple_build_assign (unshare_expr (target), emit_value (expression)));
}

tree
emit_copy (tree expression)
{
  tree copy = new_variable (TREE_TYPE (expression));
  emit_assign (copy, expression);
  return copy;
}

tree
memory_at (tree type, tree address)
{
  return memory_at (
      type, address,
      build_pointer_type_for_mode (char_type_node, ptr_mode, true));
}

tree
memory_at (tree type, tree address, tree alias_type)
{
  tree ref = build2 (MEM_REF, type,
                     emit_value (fold_convert (ptr_type_node, address)),
                     build_int_cst (alias_type, 0));
  TREE_THIS_NOTRAP (ref) = 0;
  return ref;
}

tree
address_of_variable (tree variable)
{
  TREE_ADDRESSABLE (variable) = 1;
  return emit_value (
      build1 (ADDR_EXPR, build_pointer_type (TREE_TYPE (variable)), variable));
}

gcall *
emit_plain_call (tree callee, const std::vector<tree> &values)
{
  auto_vec<tree> arguments;
  for (tree value : values)
    arguments.safe_push (value);
  gcall *call = gimple_build_call_vec (callee, arguments);
  tree type = TREE_TYPE (TREE_TYPE (callee));
  gimple_call_set_lhs (call,
                       VOID_TYPE_P (type) ? NULL_TREE : new_variable (type));
  gimple_call_set_nothrow (call, true);
  emit (call);
  return call;
}

tree
emit_call (tree callee, const std::vector<tree> &arguments)
{
  std::vector<tree> values;
  tree types = TYPE_ARG_TYPES (TREE_TYPE (callee));
  for (tree argument : arguments)
    {
      values.push_back (
          emit_value (fold_convert (TREE_VALUE (types), argument)));
      types = TREE_CHAIN (types);
    }
  return gimple_call_lhs (emit_plain_call (callee, values));
}

tree
emit_runtime_call (const char *name, const std::vector<tree> &arguments,
                   tree result_type)
{
  return emit_call (get_callee_fndecl (runtime_call (current->location, name,
                                                     arguments, result_type)),
                    arguments);
}

tree
new_label ()
{
  tree label = create_artificial_label (current->location);
  DECL_CONTEXT (label) = current->function.decl;
  return label;
}

void
emit_label (tree label)
{
  emit (gimple_build_label (label));
}

void
emit_goto (tree label)
{
  emit (gimple_build_goto (label));
}

void
emit_branch (tree truth, tree yes, tree no)
{
  emit (gimple_build_cond (NE_EXPR, truth, boolean_false_node, yes, no));
}

void
emit_if (num test, const std::function<void ()> &then,
         const std::function<void ()> &otherwise)
{
  EMIT_IF (test)
    then ();
  else if (otherwise)
    otherwise ();
}

static tree
annotate_loop (tree truth, annot_expr_kind kind)
{
  gcall *call = gimple_build_call_internal (
      IFN_ANNOTATE, 3, truth, build_int_cst (integer_type_node, kind),
      integer_zero_node);
  gimple_call_set_lhs (call, new_variable (boolean_type_node));
  emit (call);
  return gimple_call_lhs (call);
}

tree
annotate_vector_loop (tree truth)
{
  return annotate_loop (annotate_loop (truth, annot_expr_ivdep_kind),
                        annot_expr_vector_kind);
}

void
emit_while (const std::function<num ()> &test,
            const std::function<void ()> &body)
{
  EMIT_WHILE (test ())
    body ();
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Move a construct's gimplified body into a function of its own.

   In: the body, which still uses some of the parent's variables.  Out: a
   function with a parameter for each, and the parent's call of it.  The
   lowering later sends that call to a launcher with the same parameters.  */

#include "ir/region.h"
#include "construct/storage.h"
#include "gcc/keep.h"
#include "gcc/optimize.h"
#include "construct/outline.h"

#include "tree-ssa.h"

namespace
{

class outliner
{
public:
  outliner (region *outlined, const capture_map &captures);
  void move_body (gbind *body, const tree *controls);
  void finish (gbind *body, gimple_seq *seq);

private:
  static tree adopt_locals (gimple_stmt_iterator *, bool *, walk_stmt_info *);
  static tree rewrite_operand (tree *operand, int *walk_subtrees, void *info);
  void rewrite_address (tree *operand, walk_stmt_info *info);
  bool is_free (tree node) const;
  tree add_param (tree argument, const region_param &param);
  tree replacement (tree outer);

  region *outlined;
  const capture_map &captures;
  tree function;
  auto_vec<tree> params, arguments;
  std::map<tree, tree> replacements;
  tree locals = NULL_TREE;
  gimple_seq entry = NULL;
  bool calls_nested = false;
};

}

static tree
declare_function (const region *outlined, const char *suffix)
{
  tree name = clone_function_name_numbered (current_function_decl, suffix);
  tree decl = build_decl (outlined->location, FUNCTION_DECL, name,
                          build_function_type_list (void_type_node, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME (decl, name);
  DECL_ARTIFICIAL (decl) = TREE_USED (decl) = TREE_NOTHROW (decl) = 1;
  DECL_UNINLINABLE (decl) = 1;
  for (const char *attribute : { "noipa", "noinline", "noclone", "no_icf" })
    DECL_ATTRIBUTES (decl)
        = tree_cons (get_identifier (attribute), NULL, DECL_ATTRIBUTES (decl));
  return keep (decl);
}

outliner::outliner (region *outlined, const capture_map &captures)
    : outlined (outlined), captures (captures),
      function (declare_function (outlined, "acc_region"))
{
}

tree
outliner::adopt_locals (gimple_stmt_iterator *at, bool *, walk_stmt_info *info)
{
  outliner *self = (outliner *)info->info;
  gimple *stmt = gsi_stmt (*at);
  if (gbind *bind = dyn_cast<gbind *> (stmt))
    {
      for (tree var = gimple_bind_vars (bind); var; var = DECL_CHAIN (var))
        if (VAR_P (var) && !is_global_var (var))
          DECL_CONTEXT (var) = self->function;
    }
  else if (glabel *label = dyn_cast<glabel *> (stmt))
    DECL_CONTEXT (gimple_label_label (label)) = self->function;
  else if (tree callee
           = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE)
    /* Which of them need a static chain is not known yet.  */
    self->calls_nested |= cgraph_node::get (callee)
                          && nested_function_origin (cgraph_node::get (callee));
  return NULL_TREE;
}

bool
outliner::is_free (tree node) const
{
  if (TREE_CODE (node) == SSA_NAME)
    return true;
  return (VAR_P (node) || TREE_CODE (node) == PARM_DECL
          || TREE_CODE (node) == RESULT_DECL)
         && !is_global_var (node) && DECL_CONTEXT (node) != function;
}

tree
outliner::add_param (tree argument, const region_param &param)
{
  /* The model decides for itself how far restrict reaches.  */
  tree type = build_qualified_type (TREE_TYPE (argument), TYPE_UNQUALIFIED);
  if (POINTER_TYPE_P (type) && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type)))
    type = ptr_type_node;
  tree decl = build_decl (outlined->location, PARM_DECL, NULL_TREE, type);
  DECL_ARG_TYPE (decl) = type;
  DECL_CONTEXT (decl) = function;
  DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = TREE_USED (decl) = 1;
  params.safe_push (decl);
  arguments.safe_push (fold_convert (type, unshare_expr (argument)));
  outlined->params.push_back (param);
  keep (param.object_type);
  keep (param.restrict_variable);
  keep (param.element_type);
  keep (param.target_type);
  keep (param.record_type);
  return decl;
}

/* What stands for OUTER in the function: a copy of a scalar, else the object
   itself through a pointer.  */
tree
outliner::replacement (tree outer)
{
  tree &inner = replacements[outer];
  if (inner)
    return unshare_expr (inner);

  auto known = captures.find (outer);
  capture passed = known == captures.end () ? capture () : known->second;
  tree type = TREE_TYPE (outer);
  if (known == captures.end () && DECL_P (outer))
    passed.param.name = variable_name (outer);
  if (!is_gimple_reg_type (type))
    {
      mark_addressable (outer);
      passed.param.is_object = passed.param.is_valid = true;
      passed.param.object_type = type;
      tree address = add_param (build_fold_addr_expr (outer), passed.param);
      inner = build2 (MEM_REF, type, address,
                      build_int_cst (build_pointer_type (type), 0));
      return unshare_expr (inner);
    }

  if (passed.extent_bytes)
    passed.param.extent = params.length () + 1;
  tree param
      = add_param (passed.argument ? passed.argument : outer, passed.param);
  if (passed.extent_bytes)
    for (tree bound : { passed.extent_low, passed.extent_bytes })
      add_param (fold_convert (long_integer_type_node, bound), {});

  inner = create_tmp_var_raw (build_qualified_type (type, TYPE_UNQUALIFIED));
  DECL_CONTEXT (inner) = function;
  TREE_ADDRESSABLE (inner) = DECL_P (outer) && TREE_ADDRESSABLE (outer);
  DECL_CHAIN (inner) = locals;
  locals = inner;
  gimple_seq_add_stmt (&entry, gimple_build_assign (inner, param));
  return inner;
}

/* An address inside an outer object is no longer a constant.  */
void
outliner::rewrite_address (tree *operand, walk_stmt_info *info)
{
  tree address = *operand = unshare_expr (*operand);
  bool was_constant = is_gimple_min_invariant (address);
  walk_tree (&TREE_OPERAND (address, 0), rewrite_operand, info, NULL);
  recompute_tree_invariant_for_addr_expr (address);
  if (!was_constant || is_gimple_min_invariant (address))
    return;
  tree holder = create_tmp_var_raw (TREE_TYPE (address));
  DECL_CONTEXT (holder) = function;
  DECL_CHAIN (holder) = locals;
  locals = *operand = holder;
  gimple_seq_add_stmt (&entry, gimple_build_assign (holder, address));
}

tree
outliner::rewrite_operand (tree *operand, int *walk_subtrees, void *data)
{
  walk_stmt_info *info = (walk_stmt_info *)data;
  outliner *self = (outliner *)info->info;
  *walk_subtrees
      = EXPR_P (*operand) || !(DECL_P (*operand) || TYPE_P (*operand));
  if (TREE_CODE (*operand) == ADDR_EXPR)
    {
      self->rewrite_address (operand, info);
      *walk_subtrees = 0;
    }
  else if (self->is_free (*operand))
    {
      *operand = self->replacement (*operand);
      *walk_subtrees = 0;
    }
  return NULL_TREE;
}

void
outliner::move_body (gbind *body, const tree *controls)
{
  for (int index = 0; index < CONTROL_PARAMS; index++)
    add_param (fold_convert (long_integer_type_node, controls[index]), {});

  walk_stmt_info info = {};
  info.info = this;
  walk_gimple_seq (body, adopt_locals, NULL, &info);
  gimple_seq seq = body;
  walk_gimple_seq_mod (&seq, NULL, rewrite_operand, &info);
}

void
outliner::finish (gbind *body, gimple_seq *seq)
{
  auto_vec<tree> types;
  for (unsigned index = 0; index < params.length (); index++)
    {
      types.safe_push (TREE_TYPE (params[index]));
      DECL_CHAIN (params[index])
          = index + 1 < params.length () ? params[index + 1] : NULL_TREE;
    }
  tree type = build_function_type_array (void_type_node, types.length (),
                                         types.address ());

  TREE_TYPE (function) = type;
  TREE_STATIC (function) = 1;
  DECL_ARGUMENTS (function) = params[0];
  DECL_RESULT (function)
      = build_decl (outlined->location, RESULT_DECL, NULL_TREE, void_type_node);
  DECL_CONTEXT (DECL_RESULT (function)) = function;
  DECL_INITIAL (function) = make_node (BLOCK);
  BLOCK_SUPERCONTEXT (DECL_INITIAL (function)) = function;
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (function) = device_optimization_node (0);
  /* Only a nested function can call its parent's contained procedures.  */
  if (calls_nested)
    {
      DECL_CONTEXT (function) = current_function_decl;
      DECL_STATIC_CHAIN (function) = 1;
    }
  push_struct_function (function);
  cfun->function_end_locus = outlined->location;
  cfun->curr_properties = PROP_gimple_any;
  init_tree_ssa (cfun);
  pop_cfun ();

  for (tree var = locals; var; var = DECL_CHAIN (var))
    DECL_SEEN_IN_BIND_EXPR_P (var) = 1;
  gimple_seq_add_stmt (&entry, body);
  gimple_set_body (function, gimple_seq_alloc_with_stmt (
                                 gimple_build_bind (locals, entry, NULL)));
  outlined->parent = keep (current_function_decl);
  outlined->parent_name
      = xstrdup (lang_hooks.decl_printable_name (current_function_decl, 0));
  outlined->function = function;
  region_add (outlined);
  device_code_expected ();
  cgraph_node::get_create (function);
  /* GCC finalises a nested function when it unnests it.  */
  if (!calls_nested)
    cgraph_node::finalize_function (function, true);

  gimple_seq call = NULL;
  gimplify_and_add (build_call_expr_loc_array (outlined->location, function,
                                               arguments.length (),
                                               arguments.address ()),
                    &call);
  for (auto at = gsi_start (call); !gsi_end_p (at); gsi_next (&at))
    suppress_warning (gsi_stmt (at));
  gimple_seq_add_seq (seq, call);
}

void
outline_region (region *outlined, gbind *body, const tree *controls,
                const capture_map &captures, gimple_seq *seq)
{
  outliner mover (outlined, captures);
  mover.move_body (body, controls);
  mover.finish (body, seq);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The small vocabulary with which this folder edits declarations and code.  */

#include "gcc/edit.h"
#include "gcc/refuse.h"
#include "gcc/keep.h"
#include "gcc/words.h"
#include "gcc/optimize.h"
#include "gcc/thunks.h"

#include <cxxabi.h>

const char *
symbol_name (tree decl)
{
  const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl));
  return name + (*name == '*');
}

const char *
user_name (tree decl)
{
  tree name = DECL_NAME (DECL_ORIGIN (decl));
  return name ? IDENTIFIER_POINTER (name) : symbol_name (decl);
}

/* The last name before the parameters in the demangled SYMBOL.  */
static std::string
member_name (const char *symbol)
{
  char *whole = abi::__cxa_demangle (symbol, NULL, NULL, NULL);
  std::string name, found = symbol;
  int depth = 0;
  for (const char *at = whole; at && *at; at++)
    if (strchr ("<([", *at))
      {
        if (depth++ == 0 && !name.empty ())
          found = name;
      }
    else if (strchr (">)]", *at))
      depth--;
    else if (depth == 0)
      name = *at == ':' ? "" : name + *at;
  free (whole);
  return found;
}

std::string
spoken_name (tree function)
{
  std::string name = user_name (function);
  if (lang_GNU_CXX ()
      && (startswith (name.c_str (), "__ct")
          || startswith (name.c_str (), "__dt")))
    return DECL_ASSEMBLER_NAME_SET_P (function)
               ? member_name (symbol_name (function))
               : "constructor";
  if (!startswith (name.c_str (), "_gfortran_"))
    return name;
  /* An intrinsic's kind follows its name.  */
  name.erase (0, strlen ("_gfortran_"));
  return ISDIGIT (name.back ()) ? name.substr (0, name.rfind ('_')) : name;
}

bool
reaches (cgraph_node *function, cgraph_node *(*follow) (cgraph_edge *),
         bool (*is_sought) (cgraph_edge *))
{
  std::set<cgraph_node *> seen;
  std::vector<cgraph_node *> pending = { function };
  while (!pending.empty ())
    {
      cgraph_node *next = pending.back ();
      pending.pop_back ();
      if (!next || !seen.insert (next).second)
        continue;
      for (cgraph_edge *call : { next->indirect_calls, next->callees })
        for (; call; call = call->next_callee)
          {
            if (is_sought (call))
              return true;
            if (call->callee)
              pending.push_back (follow (call));
          }
    }
  return false;
}

void
add_attribute (tree decl, const char *name, tree value)
{
  if (!lookup_attribute (name, DECL_ATTRIBUTES (decl)))
    DECL_ATTRIBUTES (decl)
        = tree_cons (get_identifier (name), value, DECL_ATTRIBUTES (decl));
}

void
forbid_inlining (tree function)
{
  DECL_UNINLINABLE (function) = 1;
  for (const char *attribute : { "noipa", "noinline", "noclone" })
    add_attribute (function, attribute);
}

tree
external_function (const char *name, tree type)
{
  tree decl = build_fn_decl (name, type);
  DECL_SOURCE_LOCATION (decl) = BUILTINS_LOCATION;
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  return decl;
}

tree
weak_reference (tree function)
{
  tree alias = external_function (
      IDENTIFIER_POINTER (clone_function_name_numbered ("accplug", "weak")),
      TREE_TYPE (function));
  TREE_PUBLIC (alias) = 0;
  DECL_WEAK (alias) = 1;
  add_attribute (alias, "weakref");
  const char *name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (function));
  add_attribute (
      alias, "alias",
      build_tree_list (NULL_TREE, build_string ((int)strlen (name) + 1, name)));
  cgraph_node *node = cgraph_node::get_create (alias);
  node->alias_target = DECL_ASSEMBLER_NAME (function);
  node->weakref = node->alias = node->transparent_alias = true;
  return alias;
}

cgraph_node *
clone_function (cgraph_node *function, unsigned target)
{
  static const char *const host_only[]
      = { "always_inline", "noclone",       "noinline",
          "noipa",         "no_icf",        "no_sanitize",
          "optimize",      "target",        "target_clones",
          "used",          "weak",          "omp declare simd",
          "simd",          "constructor",   "omp declare target",
          "destructor",    "oacc function", "no_profile_instrument_function" };
  tree original = DECL_ATTRIBUTES (function->decl);
  tree attributes = copy_list (original);
  for (const char *name : host_only)
    attributes = remove_attribute (name, attributes);

  DECL_ATTRIBUTES (function->decl) = attributes;
  cgraph_node *copy = function->create_version_clone_with_body (
      vNULL, NULL, NULL, NULL, NULL, "acc");
  DECL_ATTRIBUTES (function->decl) = original;
  if (!copy)
    return NULL;

  copy->offloadable = copy->force_output = copy->forced_by_abi = 0;
  DECL_PRESERVE_P (copy->decl) = 0;
  DECL_UNINLINABLE (copy->decl)
      = lookup_attribute (TOO_LARGE_ATTRIBUTE, attributes) != NULL_TREE;
  DECL_FUNCTION_PERSONALITY (copy->decl) = NULL_TREE;
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (copy->decl)
      = device_optimization_node (target);
  return copy;
}

cgraph_node *
visible_body (tree decl)
{
  cgraph_node *node = cgraph_node::get (decl);
  if (node)
    node = node->ultimate_alias_target ();
  return node && node->has_gimple_body_p () && gimple_has_body_p (node->decl)
             ? node
             : NULL;
}

void
remove_debug_statements ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (auto at = gsi_start_bb (block); !gsi_end_p (at);)
      if (is_gimple_debug (gsi_stmt (at)))
        gsi_remove (&at, true);
      else
        gsi_next (&at);
}

std::vector<gimple *>
statements_of_function (bool with_phis)
{
  std::vector<gimple *> statements;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      for (auto at = gsi_start_phis (block); with_phis && !gsi_end_p (at);
           gsi_next (&at))
        statements.push_back (at.phi ());
      for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
        statements.push_back (gsi_stmt (at));
    }
  return statements;
}

std::vector<gcall *>
calls_of_function ()
{
  std::vector<gcall *> calls;
  for (gimple *statement : statements_of_function ())
    if (gcall *call = dyn_cast<gcall *> (statement))
      calls.push_back (call);
  return calls;
}

std::vector<greturn *>
returns_of_function ()
{
  std::vector<greturn *> returns;
  for (edge leaving : EXIT_BLOCK_PTR_FOR_FN (cfun)->preds)
    if (auto last = safe_dyn_cast<greturn *> (last_stmt_of (leaving->src)))
      returns.push_back (last);
  return returns;
}

void
remove_statement (gimple *stmt)
{
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  unlink_stmt_vdef (stmt);
  gsi_remove (&at, true);
  release_defs (stmt);
}

void
redirect_call (gcall *call, tree callee)
{
  tree old_definition = gimple_vdef (call);
  gimple_call_set_fndecl (call, callee);
  if (old_definition && (gimple_call_flags (call) & (ECF_CONST | ECF_PURE)))
    unlink_stmt_vdef (call);
  update_stmt (call);
}

void
call_builtin_instead (gcall *call, built_in_function code)
{
  gcall *plain = gimple_build_call (builtin_decl_explicit (code), 1,
                                    gimple_call_arg (call, 0));
  gimple_call_set_lhs (plain, gimple_call_lhs (call));
  gimple_move_vops (plain, call);
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_replace (&at, plain, false);
}

void
replace_call (gcall *call, gimple_seq sequence, tree value)
{
  if (tree result = gimple_call_lhs (call))
    {
      value = value ? gimple_convert (&sequence, TREE_TYPE (result), value)
                    : build_zero_cst (TREE_TYPE (result));
      gimple_call_set_lhs (call, NULL_TREE);
      gimple_seq_add_stmt (&sequence, gimple_build_assign (result, value));
    }
  gimple_seq_set_location (sequence, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  remove_statement (call);
}

void
end_before (gimple *stmt, const char *name, const std::vector<tree> &arguments)
{
  gimple_seq sequence = NULL;
  append_call (&sequence, name, void_type_node, arguments);
  gcall *failure = as_a<gcall *> (gimple_seq_last_stmt (sequence));
  TREE_THIS_VOLATILE (gimple_call_fndecl (failure)) = 1;
  gimple_call_set_ctrl_altering (failure, true);
  gimple_set_location (failure, gimple_location (stmt));
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  basic_block block = gimple_bb (failure);
  split_block (block, failure);
  remove_edge (single_succ_edge (block));
  if (current_loops)
    loops_state_set (LOOPS_NEED_FIXUP);
}

void
fail_before (gimple *stmt, const char *claim)
{
  expanded_location place = expand_location (statement_location (stmt));
  end_before (stmt, "__assert_fail",
              { string_address (claim),
                string_address (place.file ? place.file : ""),
                build_int_cst (unsigned_type_node, place.line),
                string_address ("device code") });
}

tree
append_call (gimple_seq *sequence, const char *name, tree result_type,
             const std::vector<tree> &arguments, const char *effects)
{
  static std::map<std::string, tree> decls;
  auto_vec<tree> types, values;
  for (tree argument : arguments)
    {
      values.safe_push (argument);
      types.safe_push (POINTER_TYPE_P (TREE_TYPE (argument))
                           ? ptr_type_node
                           : TREE_TYPE (argument));
    }
  tree &decl = decls[name];
  if (!decl)
    {
      tree type = build_function_type_array (result_type, types.length (),
                                             types.address ());
      if (effects)
        type = build_type_attribute_variant (
            type,
            build_tree_list (
                get_identifier ("fn spec"),
                build_tree_list (NULL_TREE,
                                 build_string (strlen (effects), effects))));
      decl = startswith (name, "accplug_")
                 ? runtime_function (name, type)
                 : keep (external_function (name, type));
    }
  gcall *call = gimple_build_call_vec (decl, values);
  gimple_seq_add_stmt (sequence, call);
  if (!VOID_TYPE_P (result_type))
    gimple_call_set_lhs (call, make_ssa_name (result_type, call));
  return gimple_call_lhs (call);
}

tree
append_load (gimple_seq *sequence, tree type, tree pointer, unsigned offset)
{
  tree value = make_ssa_name (type);
  tree place = fold_build2 (MEM_REF, type, pointer,
                            build_int_cst (ptr_type_node, offset));
  gimple_seq_add_stmt (sequence, gimple_build_assign (value, place));
  return value;
}

tree
append_ptx (gimple_seq *sequence, tree type, const char *instruction,
            const std::vector<tree> &operands)
{
  tree value = make_ssa_name (type);
  vec<tree, va_gc> *outputs = NULL;
  tree constraint = build_tree_list (NULL_TREE, build_string (3, "=r"));
  vec_safe_push (outputs, build_tree_list (constraint, value));
  vec<tree, va_gc> *inputs = NULL;
  for (tree operand : operands)
    vec_safe_push (
        inputs,
        build_tree_list (build_tree_list (NULL_TREE, build_string (2, "r")),
                         operand));
  SSA_NAME_DEF_STMT (value)
      = gimple_build_asm_vec (instruction, inputs, outputs, NULL, NULL);
  gimple_seq_add_stmt (sequence, SSA_NAME_DEF_STMT (value));
  return value;
}

void
finish_editing ()
{
  free_dominance_info (CDI_DOMINATORS);
  if (delete_unreachable_blocks () && current_loops)
    loops_state_set (LOOPS_NEED_FIXUP);
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa);
  if (current_loops && loops_state_satisfies_p (LOOPS_NEED_FIXUP))
    fix_loop_structure (NULL);
  free_dominance_info (CDI_DOMINATORS);
  cgraph_edge::rebuild_edges ();
}

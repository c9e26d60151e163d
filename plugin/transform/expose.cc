/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Get scalars and descriptors out of memory, so that SSA form shows them.

   Fortran passes even a scalar by reference, so each such call gets a temporary
   instead.  A descriptor that is
   copied whole is copied member by member, so that its pointer has a base.  */

#include "transform/prepare.h"
#include "gcc/edit.h"
#include "extract/region-model.h"
#include "gcc/descriptor.h"
#include "alias/escape.h"
#include "transform/strings.h"

static void
copy_members (tree target, tree source, gimple_stmt_iterator *at)
{
  tree type = TREE_TYPE (target);
  auto part = [&] (const std::function<tree (tree)> &select) {
    copy_members (select (unshare_expr (target)),
                  select (unshare_expr (source)), at);
  };
  if (TREE_CODE (type) == RECORD_TYPE)
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      part ([&] (tree whole) {
        return build3 (COMPONENT_REF, TREE_TYPE (field), whole, field,
                       NULL_TREE);
      });
  else if (TREE_CODE (type) == ARRAY_TYPE)
    for (int index = 0;
         index <= tree_to_shwi (TYPE_MAX_VALUE (TYPE_DOMAIN (type))); index++)
      part ([&] (tree whole) {
        return build4 (ARRAY_REF, TREE_TYPE (type), whole,
                       build_int_cst (TYPE_DOMAIN (type), index), NULL_TREE,
                       NULL_TREE);
      });
  else
    {
      tree value = make_ssa_name (type);
      gimple_seq seq = NULL;
      gimple_seq_add_stmt (&seq, gimple_build_assign (value, source));
      gimple_seq_add_stmt (&seq, gimple_build_assign (target, value));
      gimple_seq_set_location (seq, gimple_location (gsi_stmt (*at)));
      gsi_insert_seq_before (at, seq, GSI_SAME_STMT);
    }
}

static bool
split_descriptor_copy (gimple *stmt)
{
  if (!gimple_assign_load_p (stmt)
      || !is_descriptor (TREE_TYPE (gimple_assign_lhs (stmt)))
      || TYPE_MAIN_VARIANT (TREE_TYPE (gimple_assign_lhs (stmt)))
             != TYPE_MAIN_VARIANT (TREE_TYPE (gimple_assign_rhs1 (stmt))))
    return false;
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  copy_members (gimple_assign_lhs (stmt), gimple_assign_rhs1 (stmt), &at);
  remove_statement (stmt);
  return true;
}

static void
insert_copy (tree target, tree source, gimple_seq *seq)
{
  tree value = make_ssa_name (TYPE_MAIN_VARIANT (TREE_TYPE (source)));
  gimple_seq_add_stmt (seq, gimple_build_assign (value, source));
  gimple_seq_add_stmt (seq, gimple_build_assign (target, value));
}

/* Whether a pointer that CALL keeps to VAR might be followed when VAR has
   changed: by a statement that runs after a store to VAR, with no CALL between
   to bring the copy up to date.  A loop directive gives each iteration its own
   index, so nothing that was kept lasts into the next.  */
static bool
may_go_stale (gcall *call, tree var)
{
  auto may_follow_it = [&] (gimple *stmt) {
    tree ref = gimple_assign_load_p (stmt) ? gimple_assign_rhs1 (stmt) : NULL;
    if (!ref)
      return gimple_vuse (stmt) && calls_unknown_code (stmt);
    origin_tracer tracer (cfun, region_of_function (cfun->decl));
    origin_set origins = tracer.of_ref (ref);
    return start_of_ref (ref) != var
           && alias_overlap ({ tracer.of_ref (var), var }, { origins, ref })
                      .kind
                  != ALIAS_NO;
  };
  std::set<std::pair<basic_block, bool>> seen;
  std::vector<std::pair<gimple_stmt_iterator, bool>> pending
      = { { gsi_for_stmt (call), false } };
  gsi_next (&pending[0].first);
  while (!pending.empty ())
    {
      auto [at, is_stale] = pending.back ();
      pending.pop_back ();
      for (; !gsi_end_p (at); gsi_next (&at))
        {
          gimple *stmt = gsi_stmt (at);
          bool is_store = gimple_get_lhs (stmt)
                          && start_of_ref (gimple_get_lhs (stmt)) == var;
          if (stmt == call || (is_store && gimple_clobber_p (stmt))
              || (marker_of (stmt) == MARKER_LOOP
                  && flow_bb_inside_loop_p (stmt->bb->loop_father, call->bb)
                  && loop_directive_at (marker_number (stmt, 1)).mode
                         == CLAUSE_INDEPENDENT))
            break;
          if (is_stale && may_follow_it (stmt))
            return true;
          is_stale |= is_store;
        }
      if (gsi_end_p (at))
        for (edge out : gsi_bb (at)->succs)
          if (out->dest->index != EXIT_BLOCK
              && seen.insert ({ out->dest, is_stale }).second)
            pending.push_back ({ gsi_start_bb (out->dest), is_stale });
    }
  return false;
}

static bool
is_users_call (gcall *call)
{
  return !marker_of (call) && !gimple_call_internal_p (call)
         && !gimple_call_builtin_p (call);
}

/* The variables that a callee may change through a pointer other than a copy's:
   one that is stored, or that some callee may keep.  */
static std::set<tree>
shared_variables (function *fn)
{
  std::set<tree> shared;
  auto note = [&] (tree operand) {
    if (operand && TREE_CODE (operand) == ADDR_EXPR)
      shared.insert (get_base_address (TREE_OPERAND (operand, 0)));
  };
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    {
      for_each_phi (block, [&] (gphi *phi) {
        for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
          note (gimple_phi_arg_def (phi, index));
      });
      for_each_stmt (block, [&] (gimple *stmt) {
        gcall *call = dyn_cast<gcall *> (stmt);
        if (gimple_assign_single_p (stmt))
          note (gimple_assign_rhs1 (stmt));
        for (unsigned index = 0; call && is_users_call (call)
                                 && index < gimple_call_num_args (call);
             index++)
          if (!only_reads_argument (call, index)
              && alias_argument_escapes (call, index).kind != ALIAS_NO)
            note (gimple_call_arg (call, index));
      });
    }
  return shared;
}

static bool
pass_copies (gcall *call, const std::set<tree> &shared)
{
  if (!is_users_call (call) || stmt_ends_bb_p (call))
    return false;
  std::map<tree, tree> copies;
  gimple_seq before = NULL, after = NULL;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    {
      tree address = gimple_call_arg (call, index);
      tree var = TREE_CODE (address) == ADDR_EXPR ? TREE_OPERAND (address, 0)
                                                  : NULL_TREE;
      if (!var || !auto_var_in_fn_p (var, cfun->decl) || !VAR_P (var)
          || !is_gimple_reg_type (TREE_TYPE (var)) || TREE_THIS_VOLATILE (var)
          || shared.count (var))
        continue;

      bool only_read = only_reads_argument (call, index);
      tree type = TREE_TYPE (address);
      if (alias_argument_escapes (call, index).kind != ALIAS_NO
          && may_go_stale (call, var))
        continue;

      tree &copy = copies[var];
      if (!copy)
        {
          copy = create_tmp_var (TYPE_MAIN_VARIANT (TREE_TYPE (var)));
          TREE_ADDRESSABLE (copy) = 1;
          insert_copy (copy, var, &before);
        }
      if (!only_read)
        insert_copy (var, copy, &after);
      gimple_call_set_arg (call, index,
                           build_fold_addr_expr_with_type (copy, type));
    }
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gimple_seq_set_location (before, gimple_location (call));
  gimple_seq_set_location (after, gimple_location (call));
  gsi_insert_seq_before (&at, before, GSI_SAME_STMT);
  gsi_insert_seq_after (&at, after, GSI_SAME_STMT);
  update_stmt (call);
  return !copies.empty ();
}

/* The statement that makes POINTER, unless that is null.  */
static gimple *
source_of (tree pointer)
{
  gimple *stmt
      = TREE_CODE (pointer) == SSA_NAME ? SSA_NAME_DEF_STMT (pointer) : NULL;
  if (stmt && gimple_assign_ssa_name_copy_p (stmt))
    return source_of (gimple_assign_rhs1 (stmt));
  if (stmt && is_a<gphi *> (stmt) && gimple_phi_num_args (stmt) == 2
      && stmt->bb->loop_father->header != stmt->bb)
    for (unsigned index = 0; index < 2; index++)
      if (integer_zerop (gimple_phi_arg_def (stmt, index)))
        return source_of (gimple_phi_arg_def (stmt, !index));
  return stmt;
}

/* Make "new" and its "delete" into malloc and free, which the model knows.  */
static void
expose_allocations (function *fn)
{
  std::map<gcall *, built_in_function> found;
  auto is_operator = [] (gimple *stmt) {
    tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
    return callee && DECL_IS_REPLACEABLE_OPERATOR (callee)
           && !stmt_ends_bb_p (stmt);
  };
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for_each_stmt (block, [&] (gimple *stmt) {
      if (!is_operator (stmt)
          || !DECL_IS_OPERATOR_DELETE_P (gimple_call_fndecl (stmt)))
        return;
      gimple *source = source_of (gimple_call_arg (stmt, 0));
      if (source && is_operator (source) && gimple_call_num_args (source) == 1)
        {
          found[as_a<gcall *> (source)] = BUILT_IN_MALLOC;
          found[as_a<gcall *> (stmt)] = BUILT_IN_FREE;
        }
    });
  for (const auto &each : found)
    call_builtin_instead (each.first, each.second);
}

/* The loads through CHOICE, a PHI, if it has no other use and they could as
   well be made just before it.  */
static std::vector<gimple *>
loads_through (gphi *choice)
{
  tree pointer = gimple_phi_result (choice);
  std::vector<gimple *> loads;
  bool holds = POINTER_TYPE_P (TREE_TYPE (pointer)), is_sure = false;
  for_each_use (pointer, [&] (gimple *user) {
    holds = holds && gimple_assign_load_p (user)
            && !gimple_has_volatile_ops (user)
            && TREE_CODE (gimple_assign_lhs (user)) == SSA_NAME
            && TREE_CODE (gimple_assign_rhs1 (user)) == MEM_REF;
    basic_block stored
        = holds ? gimple_bb (SSA_NAME_DEF_STMT (gimple_vuse (user))) : NULL;
    holds &= !stored
             || (stored != choice->bb
                 && dominated_by_p (CDI_DOMINATORS, choice->bb, stored));
    is_sure |= user->bb == choice->bb;
    loads.push_back (user);
  });
  for (edge in : choice->bb->preds)
    holds &= !(in->flags & EDGE_COMPLEX)
             && !dominated_by_p (CDI_DOMINATORS, in->src, choice->bb);
  return holds && is_sure ? loads : std::vector<gimple *> ();
}

/* Make a choice between references, as in std::max, one between values.  */
static bool
choose_values (gphi *choice)
{
  std::vector<gimple *> loads = loads_through (choice);
  for (gimple *load : loads)
    {
      tree ref = gimple_assign_rhs1 (load), value = gimple_assign_lhs (load);
      gphi *chosen
          = create_phi_node (make_ssa_name (TREE_TYPE (value)), choice->bb);
      for (edge in : choice->bb->preds)
        {
          tree pointer = unshare_expr (PHI_ARG_DEF_FROM_EDGE (choice, in));
          gimple *early = gimple_build_assign (
              make_ssa_name (TREE_TYPE (value)),
              fold_build2 (MEM_REF, TREE_TYPE (ref), pointer,
                           TREE_OPERAND (ref, 1)));
          gimple_set_vuse (early, gimple_vuse (load));
          gimple_set_location (early, gimple_location (load));
          gsi_insert_on_edge (in, early);
          add_phi_arg (chosen, gimple_assign_lhs (early), in,
                       gimple_location (load));
        }
      gimple_stmt_iterator at = gsi_for_stmt (load);
      gimple_assign_set_rhs_from_tree (&at, gimple_phi_result (chosen));
      update_stmt (gsi_stmt (at));
    }
  if (loads.empty ())
    return false;
  gimple_stmt_iterator at = gsi_for_stmt (choice);
  remove_phi_node (&at, true);
  gsi_commit_edge_inserts ();
  return true;
}

static void
expose_choices (function *fn)
{
  calculate_dominance_info (CDI_DOMINATORS);
  for (bool changed = true; changed;)
    {
      changed = false;
      basic_block block;
      FOR_EACH_BB_FN (block, fn)
        for_each_phi (block,
                      [&] (gphi *phi) { changed |= choose_values (phi); });
    }
}

unsigned
expose_scalars (function *fn)
{
  if (!is_region_body (fn->decl))
    return 0;
  expose_allocations (fn);
  if (lang_GNU_CXX ())
    expose_choices (fn);
  bool changed = false;
  for (gcall *call : calls_of_function ())
    changed |= gimple_bb (call) && trim_in_place (call);
  std::set<tree> shared = shared_variables (fn);
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for_each_stmt (block, [&] (gimple *stmt) {
      gcall *call = dyn_cast<gcall *> (stmt);
      changed
          |= call ? pass_copies (call, shared) : split_descriptor_copy (stmt);
    });
  if (changed)
    {
      mark_virtual_operands_for_renaming (fn);
      update_ssa (TODO_update_ssa_only_virtuals);
    }
  return TODO_update_address_taken;
}

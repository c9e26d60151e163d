/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Promote a region's scalars.

   In: the host fallback, which reaches each shared scalar through a parameter.
   Out: a copy that loads it at the start, works on a local variable, and ends
   with a marker that sends the value back.  GCC's early passes do the rest.  */

#include "transform/promotion.h"
#include "alias/escape.h"
#include "extract/study.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "gcc/variables.h"

#include "pass_manager.h"

/* Nothing calls these, so they must be kept from GCC's clean-ups.  */
static std::vector<cgraph_node *> copies;

static tree
parameter_name (size_t index)
{
  return ssa_default_def (cfun,
                          chain_index (index, DECL_ARGUMENTS (cfun->decl)));
}

static void
send_back (tree address, tree copy, tree first, reduction_op op)
{
  for (greturn *leaving : returns_of_function ())
    {
      gimple_seq seq = NULL;
      tree last = make_ssa_name (TREE_TYPE (copy));
      gimple_seq_add_stmt (&seq, gimple_build_assign (last, copy));
      gimple_seq_add_stmt (
          &seq,
          gimple_build_call (marker_decl (MARKER_RESULT), 5, address, last,
                             first, build_int_cst (integer_type_node, op),
                             build_int_cst (integer_type_node, RESULT_STORE)));
      gimple_seq_set_location (seq, DECL_SOURCE_LOCATION (cfun->decl));
      gimple_stmt_iterator at = gsi_for_stmt (leaving);
      gsi_insert_seq_before (&at, seq, GSI_SAME_STMT);
    }
}

/* Promote the scalar at ADDRESS, a parameter of the current function.  Return
   the variable that takes its place.  */
static tree
promote (tree address, const region_param &param)
{
  tree type = TYPE_MAIN_VARIANT (param.object_type);
  tree copy = create_tmp_var (type);
  DECL_NAME (copy) = get_identifier (param.name);
  TREE_ADDRESSABLE (copy) = 1;
  suppress_warning (copy);

  tree local = make_ssa_name (TREE_TYPE (address));
  imm_use_iterator users;
  gimple *user;
  use_operand_p use;
  FOR_EACH_IMM_USE_STMT (user, users, address)
    FOR_EACH_IMM_USE_ON_STMT (use, users)
      SET_USE (use, local);

  gimple_seq seq = NULL;
  tree first = make_ssa_name (type);
  gimple_seq_add_stmt (
      &seq, gimple_build_assign (
                first, build2 (MEM_REF, param.object_type, address,
                               build_int_cst (build_pointer_type (type), 0))));
  gimple_seq_add_stmt (&seq, gimple_build_assign (copy, first));
  gimple_seq_add_stmt (
      &seq, gimple_build_assign (local, build_fold_addr_expr (copy)));
  gimple_seq_set_location (seq, DECL_SOURCE_LOCATION (cfun->decl));
  insert_on_entry (seq);
  if (!param.is_index)
    send_back (address, copy, first, param.reduced);
  return keep (copy);
}

/* Give SOURCE a new copy of its fallback, with the scalars promoted that its
   parameters ask for.  */
static void
make_function (region *source)
{
  cgraph_node *node = clone_function (cgraph_node::get (source->fallback), 0);
  node->force_output = 1;
  copies.push_back (node);
  forbid_inlining (node->decl);
  region_set_function (source, keep (node->decl));

  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  for (size_t index = 0; index < source->params.size (); index++)
    {
      region_param &param = source->params[index];
      tree address = param.is_promoted ? parameter_name (index) : NULL_TREE;
      address_walk walk;
      if (address)
        walk.add_pointer (address);
      /* The program could tell the copy by its address.  */
      param.is_promoted = address && !walk.is_compared;
      param.copy = param.is_promoted ? promote (address, param) : NULL_TREE;
    }
  finish_editing ();
  pop_cfun ();
}

void
promote_all (region *source)
{
  for (region_param &param : source->params)
    param.is_promoted = param.may_be_promoted;
  make_function (source);
}

/* The promoted scalars of SOURCE that have to go back to memory.  */
static std::vector<size_t>
find_unsafe (const region &source, bool *is_tested)
{
  std::vector<size_t> unsafe;
  *is_tested = false;
  if (std::none_of (source.params.begin (), source.params.end (),
                    [] (const region_param &each) { return each.is_promoted; }))
    return unsafe;
  within (source.function, [&] {
    unsafe = region_model (source).unsafe_promotions (is_tested);
    /* The copy ends with the region, so no pointer to it may be left.  */
    for (size_t index = 0; index < source.params.size (); index++)
      if (tree copy = source.params[index].copy)
        if (TREE_ADDRESSABLE (copy) && alias_escapes (copy).kind != ALIAS_NO)
          unsafe.push_back (index);
  });
  return unsafe;
}

bool
settle_promotions (region *source)
{
  bool is_tested;
  for (std::vector<size_t> unsafe;
       !(unsafe = find_unsafe (*source, &is_tested)).empty ();)
    {
      for (size_t index : unsafe)
        source->params[index].is_promoted = false;
      make_function (source);
      push_cfun (DECL_STRUCT_FUNCTION (source->function));
      g->get_passes ()->execute_early_local_passes ();
      pop_cfun ();
    }
  return is_tested;
}

void
release_promoted_copies ()
{
  for (cgraph_node *each : std::exchange (copies, {}))
    each->force_output = 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make virtual calls, and those of type-bound procedures, direct, in a GPU's
   code.

   The word that the call would jump to is compared with the host's address of
   each overrider.  So a class that this file has never seen works too, where it
   inherits the function.  Any other word goes to families.cc.  */

#include "target/virtual.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"
#include "gcc/statements.h"
#include "gcc/keep.h"
#include "ir/routine.h"
#include "target/families.h"
#include "target/needs.h"
#include "target/host-words.h"
#include "target/unrunnable.h"
#include "target/pointers.h"
#include "target/tables.h"

#include "alloc-pool.h"
#include "symbol-summary.h"
#include "symtab-thunks.h"

/* The field of a Fortran type's table that CALL goes through, or null.  */
static tree
binding_of (const gcall *call)
{
  return gimple_call_fn (call) ? table_field_of (gimple_call_fn (call))
                               : NULL_TREE;
}

bool
calls_member_pointer (const gcall *call)
{
  return gimple_call_fn (call) && TREE_CODE (gimple_call_fn (call)) == SSA_NAME
         && TREE_CODE (gimple_call_fntype (call)) == METHOD_TYPE;
}

bool
is_virtual_call (const gcall *call)
{
  return binding_of (call) || calls_member_pointer (call)
         || (gimple_call_fn (call)
             && TREE_CODE (gimple_call_fn (call)) == OBJ_TYPE_REF);
}

/* What the address in the Fortran TABLE's field NAME points to, or null.  */
static tree
entry_of (tree table, tree name)
{
  for (const constructor_elt &entry : CONSTRUCTOR_ELTS (DECL_INITIAL (table)))
    {
      tree address = tree_strip_nop_conversions (entry.value);
      if (DECL_NAME (entry.index) == name && TREE_CODE (address) == ADDR_EXPR)
        return TREE_OPERAND (address, 0);
    }
  return NULL_TREE;
}

/* Whether TABLE's type may be or extend the one whose tables have TYPE.  */
static bool
may_extend (tree table, tree type)
{
  /* Only its own file has the contents of a table.  */
  if (TYPE_IDENTIFIER (TREE_TYPE (table)) == TYPE_IDENTIFIER (type)
      || id_equal (TYPE_IDENTIFIER (type), "__vtype__STAR")
      || !DECL_INITIAL (table))
    return true;
  tree parent = entry_of (table, get_identifier ("_extends"));
  return parent && may_extend (parent, type);
}

/* What this file's tables have for CALL's BINDING.  */
static std::vector<tree>
procedures_for (gcall *call, tree binding)
{
  std::vector<tree> found;
  for (tree table : fortran_tables ())
    if (tree function = may_extend (table, DECL_CONTEXT (binding))
                            ? entry_of (table, DECL_NAME (binding))
                            : NULL_TREE)
      if (may_reach (call, function)
          && !std::count (found.begin (), found.end (), function))
        found.push_back (function);
  return found;
}

static bool
derives_from (tree type, tree base)
{
  if (TYPE_CANONICAL (TYPE_MAIN_VARIANT (type))
      == TYPE_CANONICAL (TYPE_MAIN_VARIANT (base)))
    return true;
  tree info = TYPE_BINFO (TYPE_MAIN_VARIANT (type));
  for (unsigned index = 0; info && index < BINFO_N_BASE_BINFOS (info); index++)
    if (derives_from (BINFO_TYPE (BINFO_BASE_BINFO (info, index)), base))
      return true;
  return false;
}

/* Whether FUNCTION takes CALL's arguments, whatever its own class is.  */
static bool
has_signature_of (tree function, gcall *call)
{
  tree own = TREE_TYPE (function), wanted = gimple_call_fntype (call);
  if (!types_compatible_p (TREE_TYPE (own), TREE_TYPE (wanted)))
    return false;
  for (own = TYPE_ARG_TYPES (own), wanted = TYPE_ARG_TYPES (wanted);
       own && wanted; own = TREE_CHAIN (own), wanted = TREE_CHAIN (wanted))
    if (!types_compatible_p (TREE_VALUE (own), TREE_VALUE (wanted)))
      return false;
  return !own && !wanted;
}

/* What an entry of a table stands for: FUNCTION itself, unless that is a thunk,
   which moves the object's address first.  */
static tree
target_of (tree function)
{
  cgraph_node *node = cgraph_node::get (function);
  return node && node->thunk
             ? node->callees->callee->ultimate_alias_target ()->decl
             : function;
}

static bool
may_override (tree function, gcall *call)
{
  tree reference = gimple_call_fn (call), target = target_of (function);
  tree owner = DECL_CONTEXT (target);
  if (!DECL_VIRTUAL_P (target) || DECL_ABSTRACT_P (target) || !owner
      || !TYPE_P (owner) || !has_signature_of (target, call)
      || (!visible_body (target) && !routine_find (target)))
    return false;
  if (target != function
      && !thunk_info::get (cgraph_node::get (function))->this_adjusting)
    return false;
  if (calls_member_pointer (call))
    {
      tree named = TYPE_METHOD_BASETYPE (gimple_call_fntype (call));
      return !DECL_CXX_DESTRUCTOR_P (target)
             && (derives_from (owner, named) || derives_from (named, owner));
    }
  tree named = obj_type_ref_class (reference);
  if (target != function)
    return derives_from (owner, named);
  /* G++ does not always leave a function its place in the table.  */
  return (!DECL_VINDEX (function)
          || tree_int_cst_equal (DECL_VINDEX (function),
                                 OBJ_TYPE_REF_TOKEN (reference)))
         && (derives_from (owner, named) || derives_from (named, owner));
}

std::vector<tree>
overriders (gcall *call)
{
  if (tree binding = binding_of (call))
    return procedures_for (call, binding);
  std::vector<tree> known = declared_routines (), found;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    known.push_back (node->decl);
  for (tree function : known)
    if (may_override (function, call)
        && !std::count (found.begin (), found.end (), function))
      found.push_back (function);
  return found;
}

/* The address of OBJECT as the thunk FUNCTION passes it on.  */
static tree
moved_by_thunk (gimple_seq *sequence, tree object, tree function)
{
  const thunk_info *thunk = thunk_info::get (cgraph_node::get (function));
  auto move = [&] (tree distance) {
    return gimple_build (sequence, POINTER_PLUS_EXPR, TREE_TYPE (object),
                         object, gimple_convert (sequence, sizetype, distance));
  };
  object = move (word (thunk->fixed_offset));
  if (!thunk->virtual_offset_p)
    return object;
  tree table = append_class_table (sequence, object);
  return move (append_host_load (
      sequence, gimple_build (sequence, PLUS_EXPR, uint64_type_node, table,
                              word (thunk->virtual_value))));
}

/* A Fortran override takes its object in a container of another type than the
   caller's, and GCC holds that the two cannot overlap.  So if a parameter of
   TYPE is such a container, pass it a copy of the one at GIVEN.  */
static tree
in_own_container (gimple_seq *sequence, tree given, tree type)
{
  tree container = POINTER_TYPE_P (type) ? TREE_TYPE (type) : type;
  if (!field_named (container, "_vptr") || !POINTER_TYPE_P (TREE_TYPE (given))
      || TYPE_IDENTIFIER (TREE_TYPE (TREE_TYPE (given)))
             == TYPE_IDENTIFIER (container)
      || !POINTER_TYPE_P (TREE_TYPE (field_named (container, "_data"))))
    return given;
  tree copy = create_tmp_var (container), source = build_simple_mem_ref (given);
  TREE_ADDRESSABLE (copy) = 1;
  for (const char *name : { "_data", "_vptr" })
    {
      tree part = member (source, name);
      if (!part)
        return given;
      tree value = make_ssa_name (TREE_TYPE (part));
      gimple_seq_add_stmt (sequence, gimple_build_assign (value, part));
      gimple_seq_add_stmt (sequence,
                           gimple_build_assign (member (copy, name), value));
    }
  return build_fold_addr_expr (copy);
}

/* The host's address of FUNCTION; null there if it is pure.  */
static tree
address_of (tree function)
{
  cgraph_node *node = cgraph_node::get (function);
  if (node && (node->definition || node->referred_to_p ()))
    return build_fold_addr_expr (function);
  /* Nothing else here refers to it, so the reference can be weak.  */
  tree twin
      = keep (external_function (symbol_name (function), TREE_TYPE (function)));
  DECL_VIRTUAL_P (twin) = 1;
  set_weak (twin, true);
  return build_fold_addr_expr (twin);
}

/* Before CALL, add a branch that calls FUNCTION and goes on at JOIN.  Return
   the edge by which it does, and set *RESULT.  */
static edge
add_arm (gcall *call, tree function, basic_block join, tree *result)
{
  gimple *before = gimple_build_nop ();
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_before (&at, before, GSI_SAME_STMT);
  tree given = gimple_call_fn (call);
  if (TREE_CODE (given) == OBJ_TYPE_REF)
    given = OBJ_TYPE_REF_EXPR (given);
  gcond *test = gimple_build_cond (EQ_EXPR, given, address_of (function),
                                   NULL_TREE, NULL_TREE);
  basic_block arm = insert_cond_bb (gimple_bb (call), before, test,
                                    profile_probability::even ());

  gimple_seq sequence = NULL;
  auto_vec<tree> arguments;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    arguments.safe_push (unshare_expr (gimple_call_arg (call, index)));
  tree types
      = binding_of (call) ? TYPE_ARG_TYPES (TREE_TYPE (function)) : NULL_TREE;
  for (unsigned index = 0; types && index < arguments.length ();
       index++, types = TREE_CHAIN (types))
    arguments[index]
        = in_own_container (&sequence, arguments[index], TREE_VALUE (types));
  if (target_of (function) != function)
    arguments[0] = moved_by_thunk (&sequence, arguments[0], function);
  gcall *direct = gimple_build_call_vec (target_of (function), arguments);
  gimple_call_copy_flags (direct, call);
  /* GCC has made fit for streaming only the classes that this file's code uses.
   */
  if (!binding_of (call) && !visible_body (target_of (function)))
    gimple_call_set_fntype (direct, gimple_call_fntype (call));
  *result = gimple_call_lhs (call);
  if (*result)
    *result = TREE_CODE (*result) == SSA_NAME ? copy_ssa_name (*result)
                                              : unshare_expr (*result);
  gimple_call_set_lhs (direct, *result);
  gimple_seq_add_stmt (&sequence, direct);
  gimple_seq_set_location (sequence, gimple_location (call));
  /* Even the only function that this file knows may be pure.  */
  if (!binding_of (call))
    note_choice (direct);
  at = gsi_start_bb (arm);
  gsi_insert_seq_after (&at, sequence, GSI_NEW_STMT);
  if (!gimple_call_noreturn_p (direct))
    return redirect_edge_succ_nodup (single_succ_edge (arm), join);
  gimple_call_set_lhs (direct, NULL_TREE);
  gimple_call_set_ctrl_altering (direct, true);
  remove_edge (single_succ_edge (arm));
  return NULL;
}

/* Whether a Fortran table of this file has TYPE.  */
static bool
defines_table (tree type)
{
  for (tree table : fortran_tables ())
    if (TYPE_IDENTIFIER (TREE_TYPE (table)) == TYPE_IDENTIFIER (type))
      return true;
  return false;
}

static bool
has_main_program ()
{
  return cgraph_node::get_for_asmname (get_identifier ("MAIN__"));
}

/* The place in the tables through which CALL may reach a routine of another
   file, besides the KNOWN functions; or else nothing.  Where none of those has
   a directive, the rest will have none, and the call is spared the search.  */
static std::string
open_binding (gcall *call, const std::vector<tree> &known)
{
  if (calls_member_pointer (call))
    return "";
  bool has_directive = false;
  for (tree function : known)
    has_directive |= routine_find (target_of (function)) != NULL;
  if (tree binding = binding_of (call))
    return *user_name (binding) != '_'
                   && (!defines_table (DECL_CONTEXT (binding))
                       || ((has_directive || known.empty ())
                           && !has_main_program ()))
               ? user_name (binding)
               : "";
  tree reference = gimple_call_fn (call),
       named = obj_type_ref_class (reference);
  return has_directive && is_shared_class (named)
                 && !stdarg_p (gimple_call_fntype (call))
             ? class_binding (named,
                              tree_to_uhwi (OBJ_TYPE_REF_TOKEN (reference)))
             : "";
}

bool
gains_by_closing (gcall *call)
{
  if (!is_virtual_call (call))
    return false;
  std::vector<tree> known = overriders (call);
  for (tree function : known)
    if (visible_body (target_of (function)))
      return !open_binding (call, known).empty ();
  return false;
}

static void
expand_call (gcall *call, bool is_on_gpu, bool is_closed)
{
  std::vector<tree> functions;
  for (tree function : overriders (call))
    if (is_on_gpu || visible_body (target_of (function)))
      functions.push_back (function);
  std::string binding = is_on_gpu ? open_binding (call, functions) : "";
  /* gfortran tests for a finaliser, whether or not any type has one.  */
  if (functions.empty () && binding.empty ()
      && !(is_on_gpu && binding_of (call)
           && *user_name (binding_of (call)) == '_'))
    return;
  is_closed = is_closed && gains_by_closing (call);
  basic_block join = split_block (gimple_bb (call), call)->dest;
  std::vector<std::pair<edge, tree>> results;
  for (tree function : functions)
    {
      tree result;
      if (edge out = add_arm (call, function, join, &result))
        results.emplace_back (out, result);
    }
  tree name = gimple_call_lhs (call);
  bool has_name = name && TREE_CODE (name) == SSA_NAME;
  if (!binding.empty ())
    {
      word_list addresses;
      for (tree function : functions)
        addresses.push_back (address_of (function));
      if (is_closed)
        assume_empty_family (call, binding, addresses);
      else
        call = call_family_instead (call, binding, addresses);
    }
  /* A member that is not virtual is reached as any function is.  */
  bool may_be_plain = calls_member_pointer (call);
  if (may_be_plain)
    note_choice (call);
  if (is_on_gpu && !may_be_plain && (is_closed || binding.empty ()))
    {
      unlink_stmt_vdef (call);
      gimple_call_set_lhs (call, NULL_TREE);
      stop_before (call, NO_OVERRIDE);
      remove_edge (single_succ_edge (gimple_bb (call)));
    }
  else if (has_name)
    {
      gimple_call_set_lhs (call, copy_ssa_name (name));
      update_stmt (call);
      results.emplace_back (single_succ_edge (gimple_bb (call)),
                            gimple_call_lhs (call));
    }
  if (!has_name)
    return;
  gphi *merge = create_phi_node (name, join);
  for (const auto &each : results)
    add_phi_arg (merge, each.second, each.first, UNKNOWN_LOCATION);
}

void
expand_virtual_call (gcall *call)
{
  expand_call (call, false, false);
}

void
expand_virtual_calls (bool is_on_gpu, bool is_closed)
{
  for (gcall *call : calls_of_function ())
    if (is_virtual_call (call) && (is_on_gpu || !gimple_call_noreturn_p (call)))
      expand_call (call, is_on_gpu, is_closed);
  finish_editing ();
}

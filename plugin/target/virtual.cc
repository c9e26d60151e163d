/* Make virtual calls, and those of type-bound procedures, direct, in a GPU's
   code.

   The word that the call would jump to is compared with the host's address of
   each overrider.  So a class that this file has never seen works too, where it
   inherits the function.  */

#include "target/virtual.h"
#include "gcc/edit.h"
#include "gcc/statements.h"
#include "ir/routine.h"
#include "target/host-words.h"
#include "target/unrunnable.h"
#include "target/host-call.h"
#include "target/pointers.h"
#include "target/vector-elements.h"

#include "alloc-pool.h"
#include "symbol-summary.h"
#include "symtab-thunks.h"

/* The functions that Fortran's calls are compared with.  */
static std::set<tree> bound_procedures;

/* The field of a Fortran type's table that CALL goes through, or null.  */
static tree
binding_of (const gcall *call)
{
  gimple *load
      = gimple_call_fn (call) ? origin_of (gimple_call_fn (call)) : NULL;
  tree slot = load && gimple_assign_load_p (load) ? gimple_assign_rhs1 (load)
                                                  : NULL_TREE;
  tree table = slot && TREE_CODE (slot) == COMPONENT_REF
                   ? TYPE_IDENTIFIER (TREE_TYPE (TREE_OPERAND (slot, 0)))
                   : NULL_TREE;
  /* gfortran's own entries copy and finalise.  */
  return table && startswith (IDENTIFIER_POINTER (table), "__vtype_")
                 && *user_name (TREE_OPERAND (slot, 1)) != '_'
             ? TREE_OPERAND (slot, 1)
             : NULL_TREE;
}

bool
is_virtual_call (const gcall *call)
{
  return binding_of (call)
         || (gimple_call_fn (call)
             && TREE_CODE (gimple_call_fn (call)) == OBJ_TYPE_REF);
}

/* What this file's tables have for CALL's BINDING.  An extended type keeps its
   name and its place.  */
static std::vector<tree>
procedures_for (gcall *call, tree binding)
{
  std::vector<tree> found;
  varpool_node *table;
  FOR_EACH_VARIABLE (table)
    if (startswith (user_name (table->decl), "__vtab_")
        && DECL_INITIAL (table->decl)
        && TREE_CODE (DECL_INITIAL (table->decl)) == CONSTRUCTOR)
      for (const constructor_elt &entry :
           CONSTRUCTOR_ELTS (DECL_INITIAL (table->decl)))
        {
          tree address = tree_strip_nop_conversions (entry.value);
          if (DECL_NAME (entry.index) != DECL_NAME (binding)
              || int_byte_position (entry.index) != int_byte_position (binding)
              || TREE_CODE (address) != ADDR_EXPR)
            continue;
          tree function = TREE_OPERAND (address, 0);
          if (may_reach (call, function)
              && !std::count (found.begin (), found.end (), function))
            found.push_back (function);
          bound_procedures.insert (function);
        }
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
  tree owner = DECL_CONTEXT (target), named = obj_type_ref_class (reference);
  if (!DECL_VIRTUAL_P (target) || DECL_ABSTRACT_P (target) || !owner
      || !TYPE_P (owner) || !has_signature_of (target, call)
      || (!visible_body (target) && !routine_find (target)))
    return false;
  if (target != function)
    return thunk_info::get (cgraph_node::get (function))->this_adjusting
           && derives_from (owner, named);
  /* G++ does not always leave a function its place in the table.  */
  return (!DECL_VINDEX (function)
          || tree_int_cst_equal (DECL_VINDEX (function),
                                 OBJ_TYPE_REF_TOKEN (reference)))
         && (derives_from (owner, named) || derives_from (named, owner));
}

static std::vector<tree>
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
  tree table = append_load (sequence, uint64_type_node, object, 0);
  return move (append_host_load (
      sequence, gimple_build (sequence, PLUS_EXPR, uint64_type_node, table,
                              word (thunk->virtual_value))));
}

/* The host's address of FUNCTION; null there if it is pure.  */
static tree
address_of (tree function)
{
  cgraph_node *node = cgraph_node::get (function);
  if (node && (node->definition || node->referred_to_p ()))
    return build_fold_addr_expr (function);
  tree alias = weak_reference (function);
  DECL_VIRTUAL_P (alias) = 1;
  return build_fold_addr_expr (alias);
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
  if (target_of (function) != function)
    arguments[0] = moved_by_thunk (&sequence, arguments[0], function);
  gcall *direct = gimple_build_call_vec (target_of (function), arguments);
  gimple_call_copy_flags (direct, call);
  *result = gimple_call_lhs (call);
  if (*result)
    *result = TREE_CODE (*result) == SSA_NAME ? copy_ssa_name (*result)
                                              : unshare_expr (*result);
  gimple_call_set_lhs (direct, *result);
  gimple_seq_add_stmt (&sequence, direct);
  gimple_seq_set_location (sequence, gimple_location (call));
  at = gsi_start_bb (arm);
  gsi_insert_seq_after (&at, sequence, GSI_NEW_STMT);
  if (!gimple_call_noreturn_p (direct))
    return redirect_edge_succ_nodup (single_succ_edge (arm), join);
  gimple_call_set_lhs (direct, NULL_TREE);
  gimple_call_set_ctrl_altering (direct, true);
  remove_edge (single_succ_edge (arm));
  return NULL;
}

static void
expand_call (gcall *call)
{
  std::vector<tree> functions = overriders (call);
  if (functions.empty ())
    return;
  basic_block join = split_block (gimple_bb (call), call)->dest;
  std::vector<std::pair<edge, tree>> results;
  for (tree function : functions)
    {
      tree result;
      if (edge out = add_arm (call, function, join, &result))
        results.emplace_back (out, result);
    }
  tree name = gimple_call_lhs (call);
  unlink_stmt_vdef (call);
  gimple_call_set_lhs (call, NULL_TREE);
  stop_before (call, "this virtual call leads to a function that its file does "
                     "not declare as a routine");
  remove_edge (single_succ_edge (gimple_bb (call)));
  if (!name || TREE_CODE (name) != SSA_NAME)
    return;
  gphi *merge = create_phi_node (name, join);
  for (const auto &each : results)
    add_phi_arg (merge, each.second, each.first, UNKNOWN_LOCATION);
}

void
expand_virtual_calls ()
{
  for (gcall *call : calls_of_function ())
    if (is_virtual_call (call))
      expand_call (call);
}

static bool
is_virtual_address (tree operand)
{
  tree object = operand && TREE_CODE (operand) == ADDR_EXPR
                    ? get_base_address (TREE_OPERAND (operand, 0))
                    : NULL_TREE;
  return object && VAR_OR_FUNCTION_DECL_P (object) && DECL_VIRTUAL_P (object);
}

/* Whether POINTER points into a virtual table.  */
static bool
is_into_table (tree pointer, std::set<tree> *seen)
{
  if (TREE_CODE (pointer) != SSA_NAME || !seen->insert (pointer).second)
    return is_virtual_address (pointer);
  gimple *stmt = SSA_NAME_DEF_STMT (pointer);
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
      if (is_into_table (gimple_phi_arg_def (phi, index), seen))
        return true;
  if (!is_gimple_assign (stmt))
    return false;
  tree first = gimple_assign_rhs1 (stmt);
  return TREE_CODE (first) == COMPONENT_REF
             ? DECL_VIRTUAL_P (TREE_OPERAND (first, 1))
             : is_into_table (first, seen);
}

/* If LOAD reads a table, append what does so on the host and return that.  */
static tree
table_word (gimple_seq *sequence, gimple *load)
{
  tree place = gimple_assign_rhs1 (load);
  std::set<tree> seen;
  if (TREE_CODE (place) != MEM_REF
      || !is_into_table (TREE_OPERAND (place, 0), &seen)
      || TREE_CODE (gimple_assign_lhs (load)) != SSA_NAME)
    return NULL_TREE;
  tree address
      = gimple_build (sequence, PLUS_EXPR, uint64_type_node,
                      append_handle (sequence, TREE_OPERAND (place, 0)),
                      fold_convert (uint64_type_node, TREE_OPERAND (place, 1)));
  return gimple_convert (sequence, TREE_TYPE (place),
                         append_host_load (sequence, address));
}

/* If LOAD reads an object's pointer to its table, append what reads that as a
   number, which nothing follows, and return the pointer.  */
static tree
table_address (gimple_seq *sequence, gimple *load)
{
  tree place = gimple_assign_rhs1 (load);
  if (TREE_CODE (place) != COMPONENT_REF
      || !DECL_VIRTUAL_P (TREE_OPERAND (place, 1))
      || TREE_CODE (gimple_assign_lhs (load)) != SSA_NAME)
    return NULL_TREE;
  scalar_code code;
  tree bits = code.load (place, uint64_type_node)[0];
  *sequence = code.sequence;
  return gimple_convert (sequence, TREE_TYPE (place), bits);
}

static tree
from_host (gimple_seq *sequence, tree address)
{
  return gimple_convert (sequence, TREE_TYPE (address),
                         append_host_address (sequence, address));
}

static bool
is_compared_procedure (gimple *stmt, tree operand)
{
  return operand && TREE_CODE (operand) == ADDR_EXPR
         && bound_procedures.count (TREE_OPERAND (operand, 0))
         && (is_a<gcond *> (stmt)
             || (is_gimple_assign (stmt)
                 && TREE_CODE_CLASS (gimple_assign_rhs_code (stmt))
                        == tcc_comparison));
}

static bool
replace_addresses (gimple *stmt)
{
  gimple_seq sequence = NULL;
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    {
      for (edge in : gimple_bb (phi)->preds)
        if (is_virtual_address (PHI_ARG_DEF_FROM_EDGE (phi, in)))
          {
            sequence = NULL;
            tree value = from_host (&sequence, PHI_ARG_DEF_FROM_EDGE (phi, in));
            SET_PHI_ARG_DEF (phi, in->dest_idx, value);
            gsi_insert_seq_on_edge (in, sequence);
          }
      return sequence;
    }
  /* A call's second operand is its callee.  */
  for (unsigned index = is_gimple_call (stmt) ? 2 : 0;
       index < gimple_num_ops (stmt); index++)
    if (is_virtual_address (gimple_op (stmt, index))
        || is_compared_procedure (stmt, gimple_op (stmt, index)))
      gimple_set_op (stmt, index,
                     from_host (&sequence, gimple_op (stmt, index)));
  if (!sequence)
    return false;
  if (gimple_assign_single_p (stmt))
    gimple_assign_set_rhs_code (stmt, SSA_NAME);
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  update_stmt (stmt);
  return true;
}

bool
read_tables_on_host ()
{
  if (!lang_GNU_CXX () && bound_procedures.empty ())
    return false;
  bool changed = false;
  std::vector<gimple *> statements = statements_of_function (true);
  for (auto replacement : { table_word, table_address })
    for (gimple *stmt : statements)
      {
        gimple_seq sequence = NULL;
        if (tree value = gimple_assign_load_p (stmt)
                             ? replacement (&sequence, stmt)
                             : NULL)
          {
            gimple_stmt_iterator at = gsi_for_stmt (stmt);
            gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
            gimple_assign_set_rhs_from_tree (&at, value);
            update_stmt (gsi_stmt (at));
            changed = true;
          }
      }
  for (gimple *stmt : statements)
    if (!is_gimple_debug (stmt))
      changed |= replace_addresses (stmt);
  gsi_commit_edge_inserts ();
  return changed;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Leave the tables of classes and types on the host.

   In: a function for a GPU.  Out: it holds the address of a table only as a
   number, which no analysis follows, and asks the host for the words there.  */

#include "target/tables.h"
#include "common/abi-classes.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "target/host-call.h"
#include "target/host-words.h"
#include "target/needs.h"
#include "target/prepare.h"
#include "target/unrunnable.h"
#include "target/vector-elements.h"

static const char TABLE_ENTRY_NAME[] = "__vtbl_ptr_type";

static const char TYPE_INFO_PREFIX[] = "_ZTI";

/* Whether OBJECT is one of the compiler's own, whose names have PREFIX.  */
static bool
is_named (tree object, const char *prefix)
{
  return DECL_NAME (object) && startswith (user_name (object), prefix);
}

/* Whether PLACE is the name in a C++ type_info.  */
static bool
is_type_name (tree place)
{
  tree owner = TREE_CODE (place) == COMPONENT_REF && is_member (place, "__name")
                   ? TYPE_IDENTIFIER (DECL_CONTEXT (TREE_OPERAND (place, 1)))
                   : NULL_TREE;
  return owner && id_equal (owner, "type_info");
}

static tree
table_field (tree place)
{
  return TREE_CODE (place) == COMPONENT_REF
                 && (is_fortran_table (TREE_OPERAND (place, 0))
                     || is_type_name (place))
             ? TREE_OPERAND (place, 1)
             : NULL_TREE;
}

tree
table_field_of (tree value)
{
  gimple *load = origin_of (value);
  return load && gimple_assign_load_p (load)
             ? table_field (gimple_assign_rhs1 (load))
             : NULL_TREE;
}

std::vector<tree>
fortran_tables ()
{
  std::vector<tree> tables;
  varpool_node *each;
  FOR_EACH_DEFINED_VARIABLE (each)
  if (is_fortran_table (each->decl) && DECL_INITIAL (each->decl)
      && TREE_CODE (DECL_INITIAL (each->decl)) == CONSTRUCTOR)
    tables.push_back (each->decl);
  return tables;
}

void
list_tables_without_rtti ()
{
  if (!lang_GNU_CXX () || flag_rtti)
    return;
  word_list tables;
  varpool_node *each;
  FOR_EACH_VARIABLE (each)
    if (DECL_VIRTUAL_P (each->decl) && DECL_SIZE_UNIT (each->decl)
        && (!DECL_EXTERNAL (each->decl) || each->referred_to_p ()))
      append_words (&tables, { build_fold_addr_expr (each->decl),
                               DECL_SIZE_UNIT (each->decl) });
  if (tables.empty ())
    return;

  accplug_table_note head
      = { sizeof ACCPLUG_TABLE_NOTE_NAME,
          sizeof head - offsetof (accplug_table_note, distance),
          ACCPLUG_TABLE_NOTE_TYPE,
          ACCPLUG_TABLE_NOTE_NAME,
          0,
          tables.size () / 2 };
  HOST_WIDE_INT bits[sizeof head / sizeof (uint64_t)];
  memcpy (bits, &head, sizeof head);
  word_list words;
  for (HOST_WIDE_INT value : bits)
    words.push_back (word (value));
  tree address = constant_words ("accplug_note", words),
       note = TREE_OPERAND (address, 0);
  /* A note is read-only, so the loader cannot fill in an address.  */
  CONSTRUCTOR_ELT (DECL_INITIAL (note),
                   offsetof (accplug_table_note, distance) / sizeof (uint64_t))
      ->value
      = build2 (MINUS_EXPR, uint64_type_node,
                to_word (constant_words ("accplug_tables", tables)),
                to_word (address));
  record_references_in_initializer (note, false);
  place_in_section (note, ".note.accplug");
}

static std::vector<tree> frozen;

unsigned
freeze_tables (function *fn)
{
  if (lang_GNU_Fortran () && is_prepared (fn->decl))
    for (tree table : fortran_tables ())
      if (!TREE_READONLY (table))
        {
          TREE_READONLY (table) = 1;
          frozen.push_back (table);
        }
  return 0;
}

unsigned
thaw_tables (function *)
{
  for (tree table : frozen)
    TREE_READONLY (table) = 0;
  frozen.clear ();
  return 0;
}

/* Whether OPERAND points to a table, a type_info or a virtual function.  */
static bool
is_virtual_address (tree operand)
{
  tree object = operand && TREE_CODE (operand) == ADDR_EXPR
                    ? get_base_address (TREE_OPERAND (operand, 0))
                    : NULL_TREE;
  return object && VAR_OR_FUNCTION_DECL_P (object)
         && (DECL_VIRTUAL_P (object) || is_fortran_table (object)
             || is_named (object, TYPE_INFO_PREFIX));
}

/* Whether PLACE is a C++ object's pointer to its table.  A call through a
   pointer to a member reads that by its type alone.  */
static bool
holds_class_table (tree place)
{
  if (TREE_CODE (place) == COMPONENT_REF)
    return DECL_VIRTUAL_P (TREE_OPERAND (place, 1));
  tree type = TREE_TYPE (place);
  tree name = TREE_CODE (place) == MEM_REF && POINTER_TYPE_P (type)
                  ? TYPE_IDENTIFIER (TREE_TYPE (type))
                  : NULL_TREE;
  return name && id_equal (name, TABLE_ENTRY_NAME);
}

tree
append_class_table (gimple_seq *sequence, tree object)
{
  static tree type;
  if (!type)
    {
      tree entry = build_distinct_type_copy (ptr_type_node);
      TYPE_NAME (entry) = build_decl (BUILTINS_LOCATION, TYPE_DECL,
                                      get_identifier (TABLE_ENTRY_NAME), entry);
      type = keep (build_pointer_type (entry));
    }
  return gimple_convert (sequence, uint64_type_node,
                         append_load (sequence, type, object, 0));
}

/* Whether POINTER points into a C++ table.  */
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
  return holds_class_table (first) || is_into_table (first, seen);
}

static bool
is_in_table (tree place)
{
  std::set<tree> seen;
  return table_field (place)
         || (TREE_CODE (place) == MEM_REF
             && is_into_table (TREE_OPERAND (place, 0), &seen));
}

static void
insert_before (gimple *stmt, gimple_seq sequence)
{
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
}

/* Make LOAD give VALUE, which SEQUENCE computes.  */
static void
replace_load (gimple *load, gimple_seq sequence, tree value)
{
  value
      = gimple_convert (&sequence, TREE_TYPE (gimple_assign_lhs (load)), value);
  insert_before (load, sequence);
  gimple_stmt_iterator at = gsi_for_stmt (load);
  gimple_assign_set_rhs_from_tree (&at, value);
  update_stmt (gsi_stmt (at));
}

/* Have LOAD give the WHAT of a type: the VALUE_OF the object with PREFIX that
   the host has at ON_HOST.  */
static void
load_known_constant (gimple *load, gimple_seq sequence, tree on_host,
                     const char *prefix, const std::string &what,
                     tree (*value_of) (tree))
{
  tree chosen = null_pointer_node, is_known = NULL_TREE;
  auto is = [&] (tree address) {
    tree same = gimple_build (&sequence, EQ_EXPR, boolean_type_node, on_host,
                              address);
    is_known = is_known ? gimple_build (&sequence, BIT_IOR_EXPR,
                                        boolean_type_node, is_known, same)
                        : same;
    return same;
  };
  is (word (0));
  varpool_node *each;
  FOR_EACH_VARIABLE (each)
    if (is_named (each->decl, prefix))
      {
        tree next = make_ssa_name (ptr_type_node);
        tree test = is (
            append_host_address (&sequence, build_fold_addr_expr (each->decl)));
        gimple_seq_add_stmt (
            &sequence, gimple_build_assign (next, COND_EXPR, test,
                                            value_of (each->decl), chosen));
        chosen = next;
      }
  insert_before (load, sequence);
  stop_if (load, EQ_EXPR, is_known, boolean_false_node,
           "this file does not know the " + what + " of the object's type");
  replace_load (load, NULL, chosen);
}

static tree
address_of (tree object)
{
  return build_fold_addr_expr (object);
}

/* The ABI spells a type's name as the rest of its type_info's symbol.  */
static tree
name_of_type (tree type_info)
{
  const char *name = user_name (type_info) + strlen (TYPE_INFO_PREFIX);
  return build_string_literal (strlen (name) + 1, name);
}

static void
load_from_host (gimple *load)
{
  tree place = gimple_assign_rhs1 (load), field = table_field (place);
  tree object = field ? TREE_OPERAND (place, 0) : place;
  bool is_indirect = TREE_CODE (object) == MEM_REF;
  gimple_seq sequence = NULL;
  tree table
      = append_handle (&sequence, is_indirect ? TREE_OPERAND (object, 0)
                                              : build_fold_addr_expr (object));
  if (is_type_name (place))
    return load_known_constant (load, sequence, table, TYPE_INFO_PREFIX, "name",
                                name_of_type);
  HOST_WIDE_INT offset
      = (field ? int_byte_position (field) : 0)
        + (is_indirect ? mem_ref_offset (object).force_shwi ().to_constant ()
                       : 0);
  tree value = append_host_load (
      &sequence, gimple_build (&sequence, PLUS_EXPR, uint64_type_node, table,
                               word (offset)));
  if (is_member (place, "_def_init"))
    load_known_constant (load, sequence, value, "__def_init_", "default value",
                         address_of);
  else
    replace_load (load, sequence, value);
}

/* Make LOAD, of an object's pointer to its table, read a number.  */
static void
load_as_number (gimple *load)
{
  scalar_code code;
  tree bits = code.load (gimple_assign_rhs1 (load), uint64_type_node)[0];
  replace_load (load, code.sequence, bits);
}

static tree
from_host (gimple_seq *sequence, tree address)
{
  /* A member's class may be one that GCC has not made fit for streaming.  */
  tree type = TREE_TYPE (address);
  if (TREE_CODE (TREE_TYPE (type)) == METHOD_TYPE)
    type = build_pointer_type (
        build_function_type_list (void_type_node, NULL_TREE));
  return gimple_convert (sequence, type,
                         append_host_address (sequence, address));
}

/* Whether STMT compares its operand INDEX, a procedure, with a table's word. */
static bool
compares_with_table (gimple *stmt, unsigned index)
{
  bool is_test = is_a<gcond *> (stmt);
  if (!is_test
      && !(is_gimple_assign (stmt)
           && TREE_CODE_CLASS (gimple_assign_rhs_code (stmt))
                  == tcc_comparison))
    return false;
  unsigned first = !is_test;
  return index == first + 1 && TREE_CODE (gimple_op (stmt, index)) == ADDR_EXPR
         && table_field_of (gimple_op (stmt, first));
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
        || compares_with_table (stmt, index))
      gimple_set_op (stmt, index,
                     from_host (&sequence, gimple_op (stmt, index)));
  if (!sequence)
    return false;
  if (gimple_assign_single_p (stmt))
    gimple_assign_set_rhs_code (stmt, SSA_NAME);
  insert_before (stmt, sequence);
  update_stmt (stmt);
  return true;
}

bool
read_tables_on_host ()
{
  if (!lang_GNU_CXX () && !lang_GNU_Fortran ())
    return false;
  std::vector<gimple *> words, pointers;
  bool changed = false;
  for (gimple *stmt : statements_of_function (true))
    if (gimple_assign_load_p (stmt)
        && TREE_CODE (gimple_assign_lhs (stmt)) == SSA_NAME)
      {
        tree place = gimple_assign_rhs1 (stmt);
        if (is_in_table (place))
          words.push_back (stmt);
        else if (TREE_CODE (place) == COMPONENT_REF
                     ? is_table_pointer (TREE_OPERAND (place, 1))
                     : holds_class_table (place))
          pointers.push_back (stmt);
      }
    else if (!is_gimple_debug (stmt))
      changed |= replace_addresses (stmt);
  gsi_commit_edge_inserts ();
  for (gimple *load : words)
    load_from_host (load);
  for (gimple *load : pointers)
    load_as_number (load);
  return changed || !words.empty () || !pointers.empty ();
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Let a virtual call reach the routines of files that its own does not know.

   Out: the offers and the families of abi-overrides.h.  Until it is fitted to a
   target, the call of a family is that of any routine in another file.  */

#include "target/families.h"
#include "common/abi-calls.h"
#include "common/abi-overrides.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "gcc/refuse.h"
#include "ir/routine.h"
#include "target/needs.h"
#include "target/tables.h"
#include "target/unrunnable.h"

#include "ipa-utils.h"

/* The struct accplug_family of each function that stands for one.  */
static std::map<tree, tree> families;

bool
is_family (tree function)
{
  return families.count (function);
}

std::string
class_binding (tree type, size_t index)
{
  return std::string (user_name (TYPE_NAME (TYPE_MAIN_VARIANT (type)))) + " "
         + std::to_string (index);
}

/* Types with the same letter are passed alike.  */
static char
letter_of (tree type)
{
  bool is_wide = int_size_in_bytes (type) > 4;
  if (POINTER_TYPE_P (type) || INTEGRAL_TYPE_P (type))
    return int_size_in_bytes (type) > 8 ? 'q' : is_wide ? 'l' : 'i';
  if (SCALAR_FLOAT_TYPE_P (type))
    return is_wide ? 'd' : 'f';
  if (TREE_CODE (type) == COMPLEX_TYPE)
    return TOUPPER (letter_of (TREE_TYPE (type)));
  return VOID_TYPE_P (type) ? 'v' : 'a';
}

/* The words of a struct accplug_offers, which this file then exports.  */
static word_list
offer_bounds ()
{
  auto bounds = [] {
    return word_list{ section_bound ("__start_" ACCPLUG_OFFER_SECTION),
                      section_bound ("__stop_" ACCPLUG_OFFER_SECTION) };
  };
  static bool is_exported;
  if (!std::exchange (is_exported, true))
    {
      tree symbol = TREE_OPERAND (writable_words ("accplug", bounds ()), 0);
      symtab->change_decl_assembler_name (symbol,
                                          get_identifier (ACCPLUG_OFFERS));
      TREE_PUBLIC (symbol) = DECL_VISIBILITY_SPECIFIED (symbol) = 1;
      DECL_VISIBILITY (symbol) = VISIBILITY_DEFAULT;
      symtab_node::get (symbol)->externally_visible = 1;
      set_weak (symbol, true);
      preserve_variable (symbol);
    }
  return bounds ();
}

static void
add_offer (tree function, word_list rest)
{
  rest.insert (rest.begin (), build_fold_addr_expr (function));
  rest.resize (sizeof (accplug_offer) / sizeof (uint64_t));
  tree offer = TREE_OPERAND (writable_words ("accplug_offer", rest), 0);
  place_in_section (offer, ACCPLUG_OFFER_SECTION);
  offer_bounds ();
}

void
offer_routine (tree function, tree routine, tree sim_code)
{
  if (!lang_GNU_Fortran () && !DECL_VIRTUAL_P (function))
    return;
  std::string signature (1, letter_of (TREE_TYPE (TREE_TYPE (function))));
  for (tree each = DECL_ARGUMENTS (function); each; each = DECL_CHAIN (each))
    signature += letter_of (TREE_TYPE (each));
  add_offer (function,
             { NULL_TREE, routine, string_address (symbol_name (function)),
               string_address (signature.c_str ()),
               sim_code ? build_fold_addr_expr (sim_code) : NULL_TREE });
}

/* Offer the function whose address is a table's ENTRY, unless it is surely no
   routine.  Fortran cannot tell that of another file's.  */
static void
offer_binding (tree entry, const std::string &binding)
{
  static std::set<std::pair<tree, std::string>> seen;
  tree address = tree_strip_nop_conversions (entry);
  tree function
      = TREE_CODE (address) == ADDR_EXPR ? TREE_OPERAND (address, 0) : address;
  if (TREE_CODE (function) == FUNCTION_DECL
      && (routine_find (function)
          || (lang_GNU_Fortran () && !visible_body (function)))
      && seen.insert ({ function, binding }).second)
    add_offer (function, { string_address (binding.c_str ()) });
}

static void
offer_class_table (tree table)
{
  tree info = TYPE_BINFO (DECL_CONTEXT (table)), used;
  unsigned HOST_WIDE_INT offset;
  /* A class with virtual bases has other tables too.  */
  if (!BINFO_VTABLE (info)
      || !vtable_pointer_value_to_vtable (BINFO_VTABLE (info), &used, &offset)
      || used != table)
    return;
  tree entries = DECL_INITIAL (table);
  size_t first = offset / sizeof (void *);
  for (tree base : shared_bases (table))
    for (size_t index = first; index < CONSTRUCTOR_NELTS (entries); index++)
      offer_binding (CONSTRUCTOR_ELT (entries, index)->value,
                     class_binding (base, index - first));
}

void
offer_bindings ()
{
  for (tree table : fortran_tables ())
    for (const constructor_elt &entry : CONSTRUCTOR_ELTS (DECL_INITIAL (table)))
      if (*user_name (entry.index) != '_')
        offer_binding (entry.value, user_name (entry.index));

  std::vector<tree> tables;
  varpool_node *each;
  FOR_EACH_DEFINED_VARIABLE (each)
  if (!DECL_EXTERNAL (each->decl) && !shared_bases (each->decl).empty ()
      && DECL_INITIAL (each->decl)
      && TREE_CODE (DECL_INITIAL (each->decl)) == CONSTRUCTOR)
    tables.push_back (each->decl);
  for (tree table : tables)
    offer_class_table (table);
}

/* The function that stands for CALL's family.  */
static tree
family_of (gcall *call, const std::string &binding, const word_list &known)
{
  std::vector<tree> types;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    types.push_back (TREE_TYPE (gimple_call_arg (call, index)));
  types.push_back (uint64_type_node);
  tree result = TREE_TYPE (gimple_call_fntype (call));
  std::string signature (1, letter_of (result));
  for (size_t index = 0; index + 1 < types.size (); index++)
    signature += letter_of (types[index]);

  /* The points-to constraints of all files go by this name.  */
  std::string key = binding + " " + signature;
  for (tree address : known)
    key += std::string (" ") + symbol_name (TREE_OPERAND (address, 0));
  /* Aggregates of different types have the same letter.  */
  for (tree type : types)
    key += " " + std::to_string (int_size_in_bytes (type));
  key += " " + std::to_string (int_size_in_bytes (result));
  std::string name
      = "virtual_" + std::to_string (accplug_routine_number (key.c_str ()));
  static std::map<std::string, tree> by_name;
  tree &function = by_name[name];
  if (function)
    return function;

  function = keep (external_function (
      name.c_str (),
      build_function_type_array (result, (int)types.size (), types.data ())));
  location_t place = LOCATION_LOCUS (statement_location (call));
  DECL_SOURCE_LOCATION (function) = place;
  DECL_NAME (function) = get_identifier (
      lang_GNU_Fortran () ? binding.c_str () : "a virtual function");
  routine_record (
      { function, NULL, place, CLAUSE_SEQ, false, NULL, NULL, NULL });

  word_list words
      = { word (ACCPLUG_FORMAT_VERSION), string_address (name.c_str ()) };
  words.resize (sizeof (accplug_routine) / sizeof (uint64_t));
  append_words (&words, { string_address (binding.c_str ()),
                          string_address (signature.c_str ()),
                          word ((HOST_WIDE_INT)known.size ()),
                          constant_words ("accplug_known", known) });
  append_words (&words, offer_bounds ());
  append_words (&words,
                site_words (place, known.empty () ? function : NULL_TREE));
  words.resize (sizeof (accplug_family) / sizeof (uint64_t));
  tree family = TREE_OPERAND (writable_words ("accplug_family", words), 0);
  preserve_variable (family);
  set_routine_symbol (name, families[function] = family);
  return function;
}

gcall *
call_family_instead (gcall *call, const std::string &binding,
                     const word_list &known)
{
  tree given = gimple_call_fn (call);
  if (TREE_CODE (given) == OBJ_TYPE_REF)
    given = OBJ_TYPE_REF_EXPR (given);
  gimple_seq sequence = NULL;
  auto_vec<tree> arguments;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    arguments.safe_push (gimple_call_arg (call, index));
  arguments.safe_push (gimple_convert (&sequence, uint64_type_node, given));

  gcall *fresh
      = gimple_build_call_vec (family_of (call, binding, known), arguments);
  gimple_call_copy_flags (fresh, call);
  gimple_call_set_lhs (fresh, gimple_call_lhs (call));
  gimple_move_vops (fresh, call);
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  gsi_replace (&at, fresh, true);
  return fresh;
}

static std::vector<tree> assumed_empty;

void
assume_empty_family (gcall *call, const std::string &binding,
                     const word_list &known)
{
  tree family = families[family_of (call, binding, known)];
  if (!std::count (assumed_empty.begin (), assumed_empty.end (), family))
    assumed_empty.push_back (family);
}

tree
append_families_are_empty (gimple_seq *sequence)
{
  tree members = word (0);
  for (tree family : assumed_empty)
    members = gimple_build (sequence, BIT_IOR_EXPR, uint64_type_node, members,
                            append_call (sequence, "accplug_family_size",
                                         uint64_type_node,
                                         { build_fold_addr_expr (family) }));
  return gimple_build (sequence, EQ_EXPR, boolean_type_node, members, word (0));
}

void
fit_family_call (gcall *call, unsigned target)
{
  tree function = gimple_call_fndecl (call);
  if (!is_family (function))
    return;
  gimple_seq sequence = NULL;
  tree found = gimple_call_arg (call, gimple_call_num_args (call) - 1);
  if (target == ACCPLUG_TARGET_NVPTX)
    found = append_call (
        &sequence, ACONCAT ((symbol_name (function), ACCPLUG_FAMILY_HAS, NULL)),
        unsigned_type_node, { found });
  else
    {
      if (target == ACCPLUG_TARGET_SIM)
        found = append_call (
            &sequence, "accplug_sim_override", ptr_type_node,
            { build_fold_addr_expr (families[function]), found });
      /* The callee takes no notice of the last argument.  */
      tree pointer = make_ssa_name (build_pointer_type (TREE_TYPE (function)));
      gimple_seq_add_stmt (&sequence,
                           gimple_build_assign (pointer, NOP_EXPR, found));
      gimple_call_set_fn (call, pointer);
      update_stmt (call);
    }
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  if (target & (ACCPLUG_TARGET_NVPTX | ACCPLUG_TARGET_SIM))
    stop_if (call, EQ_EXPR, found, build_zero_cst (TREE_TYPE (found)),
             NO_OVERRIDE);
}

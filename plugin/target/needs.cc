/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Describe, for the runtime, what device code reaches outside itself.  */

#include "target/needs.h"
#include "common/abi-image.h"
#include "gcc/edit.h"
#include "target/globals.h"
#include "gcc/descriptor.h"

#include "gcc/keep.h"
#include "gcc/words.h"

void
needs_merge (needs *into, const needs &more)
{
  into->imports.insert (more.imports.begin (), more.imports.end ());
  for (const auto &item : more.globals)
    {
      global_use &use = into->globals[item.first];
      use.decl = item.second.decl;
      use.is_written |= item.second.is_written;
      for (const auto &pointer : item.second.followed)
        use.followed[pointer.first] |= pointer.second;
    }
}

void
copy_linkage (tree copy, tree original)
{
  TREE_PUBLIC (copy) = TREE_PUBLIC (original);
  DECL_VISIBILITY (copy) = DECL_VISIBILITY (original);
  DECL_VISIBILITY_SPECIFIED (copy) = DECL_VISIBILITY_SPECIFIED (original);
  DECL_WEAK (copy) = DECL_WEAK (original) || DECL_COMDAT (original);
  symtab_node::get (copy)->externally_visible = TREE_PUBLIC (original);
  symtab_node::get (copy)->force_output = 1;
}

static std::map<std::string, tree> routine_symbols;

void
set_routine_symbol (const std::string &name, tree variable)
{
  routine_symbols[name] = keep (variable);
}

tree
routine_symbol (const std::string &name)
{
  tree &symbol = routine_symbols[name];
  if (!symbol)
    {
      tree type = build_array_type_nelts (
          uint64_type_node, sizeof (accplug_routine) / sizeof (uint64_t));
      symbol = keep (
          build_decl (UNKNOWN_LOCATION, VAR_DECL,
                      get_identifier ((name + ".acc_routine").c_str ()), type));
      SET_DECL_ASSEMBLER_NAME (symbol, DECL_NAME (symbol));
      DECL_EXTERNAL (symbol) = TREE_PUBLIC (symbol) = 1;
      TREE_ADDRESSABLE (symbol) = TREE_READONLY (symbol) = 1;
      DECL_ARTIFICIAL (symbol) = DECL_IGNORED_P (symbol) = 1;
    }
  return symbol;
}

void
set_weak (tree decl, bool is_weak)
{
  DECL_WEAK (decl) = is_weak;
  if (is_weak)
    add_attribute (decl, "weak");
}

/* By name, the first call of each import that may be missing; an empty list for
   one that must exist.  */
static std::map<std::string, word_list> optional_calls;

bool
note_import (tree callee, location_t optional_call)
{
  std::string name = symbol_name (callee);
  if (!optional_call)
    optional_calls[name].clear ();
  else if (!optional_calls.count (name))
    for (tree each : site_words (optional_call, callee))
      optional_calls[name].push_back (keep (each));
  /* A virtual function may be pure, which is worth no warning.  */
  if (!optional_calls[name].empty ())
    optional_calls[name][offsetof (accplug_site, function) / sizeof (uint64_t)]
        = DECL_VIRTUAL_P (callee)
              ? NULL_TREE
              : keep (string_address (spoken_name (callee).c_str ()));
  set_weak (routine_symbol (name), !optional_calls[name].empty ());
  return !optional_calls[name].empty ();
}

static HOST_WIDE_INT
bytes_of (tree size)
{
  return size && tree_fits_shwi_p (size) ? tree_to_shwi (size) : 0;
}

/* Append the struct accplug_global of USE, then those of its pointers.  */
static void
append_global (word_list *words, unsigned slot, const global_use &use)
{
  tree element = strip_array_types (TREE_TYPE (use.decl));
  std::map<HOST_WIDE_INT, bool> pointers = pointers_in_type (element);
  word_list offsets;
  for (const auto &pointer : pointers)
    offsets.push_back (word (pointer.first));

  tree name = string_address (user_name (use.decl));
  mark_addressable (use.decl);
  tree address = build_fold_addr_expr (use.decl);
  append_words (words, { name, word (bytes_of (TYPE_SIZE_UNIT (element))),
                         word (0), word (offsets.size ()),
                         constant_words ("accplug_pointers", offsets), address,
                         word (bytes_of (DECL_SIZE_UNIT (use.decl))),
                         word (use.is_written ? ACCPLUG_GLOBAL_WRITTEN : 0),
                         word (slot) });

  for (const auto &pointer : use.followed)
    {
      HOST_WIDE_INT stride = MAX (bytes_of (TYPE_SIZE_UNIT (element)), 1);
      unsigned flags = pointers[pointer.first % stride]
                           ? ACCPLUG_GLOBAL_DESCRIPTOR
                           : ACCPLUG_GLOBAL_POINTER;
      if (pointer.second)
        flags |= ACCPLUG_GLOBAL_WRITTEN;
      append_words (words,
                    { name, word (1), word (0), word (0), word (0),
                      fold_build_pointer_plus_hwi (address, pointer.first),
                      word (0), word (flags), word (slot) });
    }
}

/* The linker names the section from which a missing symbol is wanted.  */
static tree
callee_table (const needs &wanted, tree caller)
{
  word_list callees;
  for (const std::string &name : wanted.imports)
    callees.push_back (build_fold_addr_expr (routine_symbol (name)));
  for (const std::string &name : wanted.imports)
    {
      word_list site = optional_calls[name];
      site.resize (sizeof (accplug_site) / sizeof (uint64_t));
      for (tree each : site)
        callees.push_back (unshare_expr (each));
    }
  tree table = writable_words ("accplug_callees", callees);
  if (!callees.empty ())
    {
      std::string section = ".data.rel.device_routines_called_by.";
      for (const char *letter = user_name (caller); *letter; letter++)
        section += ISALNUM (*letter) ? *letter : '_';
      set_decl_section_name (TREE_OPERAND (table, 0), section.c_str ());
    }
  return table;
}

tree
needs_describe (const needs &wanted, tree caller, tree image, bool exported)
{
  word_list globals;
  for (const auto &item : wanted.globals)
    append_global (&globals, item.first, item.second);
  size_t global_count
      = globals.size () * sizeof (uint64_t) / sizeof (accplug_global);

  tree address = constant_words (
      "accplug_needs",
      { word (ACCPLUG_FORMAT_VERSION), string_address (user_name (caller)),
        image, word (global_count), constant_words ("accplug_globals", globals),
        word (wanted.imports.size ()), callee_table (wanted, caller),
        wanted.constraints[0], wanted.constraints[1] });
  if (exported)
    {
      tree symbol = TREE_OPERAND (address, 0);
      symtab->change_decl_assembler_name (
          symbol, DECL_NAME (routine_symbol (symbol_name (caller))));
      copy_linkage (symbol, caller);
    }
  return address;
}

void
preserve_variable (tree variable)
{
  DECL_PRESERVE_P (variable) = 1;
  varpool_node::get (variable)->force_output = 1;
}

void
place_in_section (tree variable, const char *section)
{
  set_decl_section_name (variable, section);
  SET_DECL_ALIGN (variable, 64);
  DECL_USER_ALIGN (variable) = 1;
  preserve_variable (variable);
}

tree
section_bound (const char *name)
{
  static std::map<std::string, tree> symbols;
  tree &symbol = symbols[name];
  if (symbol)
    return build_fold_addr_expr (symbol);
  symbol = keep (build_decl (UNKNOWN_LOCATION, VAR_DECL, get_identifier (name),
                             uint64_type_node));
  SET_DECL_ASSEMBLER_NAME (symbol, DECL_NAME (symbol));
  DECL_EXTERNAL (symbol) = TREE_PUBLIC (symbol) = TREE_ADDRESSABLE (symbol) = 1;
  DECL_ARTIFICIAL (symbol) = DECL_IGNORED_P (symbol) = 1;
  DECL_VISIBILITY (symbol) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (symbol) = 1;
  declare_weak (symbol);
  return build_fold_addr_expr (symbol);
}

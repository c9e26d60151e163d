/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Declared data that lives as long as the program.

   In: the items of declare directives, from the front ends.  Out: a constructor
   that tells the runtime of them, and a destructor for dlclose.  */

#include "construct/declare.h"
#include "common/abi-declare.h"
#include "construct/items.h"
#include "gcc/pass.h"
#include "construct/storage-view.h"
#include "gcc/keep.h"

struct global_item
{
  operand source;
  clause_kind kind;
  location_t location;
};

static std::vector<global_item> globals;

/* For each variable, the clauses in force, innermost last.  */
static std::map<tree, std::vector<clause_kind>> clauses;

void
declared_note (tree decl, clause_kind kind)
{
  clauses[keep (decl)].push_back (kind);
}

void
declared_forget (tree decl)
{
  clauses[decl].pop_back ();
}

bool
declared_clause (tree decl, clause_kind *kind)
{
  auto found = clauses.find (decl);
  if (found == clauses.end () || found->second.empty ())
    return false;
  *kind = found->second.back ();
  return true;
}

/* The variable whose storage holds OBJECT.  */
static tree
variable_under (tree object)
{
  tree base = get_base_address (object);
  tree member = common_member (base);
  return member ? TREE_OPERAND (member, 0) : base;
}

void
declare_global (const operand &source, clause_kind kind, location_t location)
{
  if (!source.object || error_operand_p (source.object))
    return;
  if (DECL_P (source.object))
    declared_note (source.object, kind);
  if (kind != CLAUSE_CREATE && kind != CLAUSE_COPYIN
      && kind != CLAUSE_DEVICE_RESIDENT)
    return;

  /* A pointer seldom has its target yet when the program starts, so it must
     follow the one that it gets later.  */
  if (!lang_GNU_Fortran () && !source.section.is_empty ()
      && TREE_CODE (TREE_TYPE (source.object)) == POINTER_TYPE)
    declare_global ({ source.text, source.object, vNULL }, kind, location);

  tree variable = variable_under (source.object);
  if (VAR_P (variable) && DECL_THREAD_LOCAL_P (variable))
    {
      error_at (
          location,
          "%qs is thread-local, so it cannot have one device copy; map it "
          "with %<enter data%> in each thread",
          source.text);
      return;
    }
  if (VAR_P (variable))
    TREE_ADDRESSABLE (variable) = 1;

  operand kept = { xstrdup (source.text), keep (unshare_expr (source.object)),
                   source.section.copy () };
  for (const subscript &taken : kept.section)
    for (tree part : { taken.lower, taken.length, taken.upper, taken.stride })
      keep (part);
  globals.push_back ({ kept, kind, location });
  if (is_fortran_pointer (kept))
    watch_allocations (kept, NULL_TREE);
}

/* Whether this file should tell the runtime of ENTRY.  A variable that it never
   uses need not exist, and a module speaks for its own.  */
static bool
is_ours (const global_item &entry)
{
  tree variable = variable_under (entry.source.object);
  if (!VAR_P (variable))
    return true;
  if (lang_GNU_Fortran () && DECL_EXTERNAL (variable))
    return false;
  varpool_node *node = varpool_node::get (variable);
  return node && (node->definition || node->referred_to_p ());
}

static unsigned
flags_of (const global_item &entry)
{
  unsigned flags = ACCPLUG_DECLARE_CREATE;
  if (entry.kind == CLAUSE_COPYIN)
    flags |= ACCPLUG_DECLARE_COPY_IN;
  tree variable = variable_under (entry.source.object);
  tree initial = VAR_P (variable) ? DECL_INITIAL (variable) : NULL_TREE;
  if (initial
      && (initial == error_mark_node || !initializer_zerop (initial)
          || entry.kind == CLAUSE_COPYIN))
    flags |= ACCPLUG_DECLARE_INITIALISED;
  return flags;
}

static tree
plain_common_member (const global_item &entry)
{
  return entry.source.section.is_empty ()
                 && !storage_of_operand (entry.source).holder
             ? common_member (entry.source.object)
             : NULL_TREE;
}

/* The last of the items from FIRST on that are neighbours in a common block. */
static size_t
last_neighbour (size_t first)
{
  size_t last = first;
  while (last + 1 < globals.size ()
         && globals[last + 1].kind == globals[first].kind
         && common_members_adjoin (plain_common_member (globals[last]),
                                   plain_common_member (globals[last + 1])))
    last++;
  return last;
}

static unsigned
emit_constructor ()
{
  tree start = NULL_TREE, finish = NULL_TREE;
  for (size_t index = 0; index < globals.size (); index++)
    {
      const global_item &entry = globals[index];
      if (!is_ours (entry))
        continue;
      declared_variable variable = describe_declared (entry.source);
      if (!variable.bytes)
        continue;
      size_t last = last_neighbour (index);
      if (last != index)
        {
          storage end = storage_of_operand (globals[last].source);
          variable.bytes = index_op (
              PLUS_EXPR, index_op (MINUS_EXPR, end.address, variable.address),
              end.bytes);
          index = last;
        }
      tree declaration = build_declaration (
          variable, entry.source.text, flags_of (entry), entry.location, NULL);
      append_to_statement_list (declare_call (declaration, variable), &start);
      append_to_statement_list (undeclare_call (declaration, variable.address),
                                &finish);
    }

  /* Before the user's constructors, which may hold directives.  */
  if (start)
    {
      cgraph_build_static_cdtor ('I', start, MAX_RESERVED_INIT_PRIORITY + 1);
      cgraph_build_static_cdtor ('D', finish, MAX_RESERVED_INIT_PRIORITY + 1);
    }
  return 0;
}

void
declare_register ()
{
  add_gimple_pass ("accplug-allocate", PASS_POS_INSERT_AFTER, "cfg",
                   instrument_allocations);
  /* The language's hooks are gone after that pass.  */
  add_ipa_pass ("accplug-declare", PASS_POS_INSERT_BEFORE, "*free_lang_data",
                emit_constructor);
}

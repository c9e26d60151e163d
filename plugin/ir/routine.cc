/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Remember the routine directives, and follow their bind clauses.  */

#include "ir/routine.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "ir/region.h"

#include "ipa-utils.h"

/* A directive may precede its function's decl, and Fortran makes several decls
   of one procedure, so records are found by name too.  */
static std::map<tree, routine *> by_decl;
static std::map<std::string, routine *> by_name;
static std::vector<routine *> unnamed;
static std::vector<tree> declared;
static std::set<std::string> bind_names;

static bool
is_bind_target (tree decl)
{
  return DECL_NAME (decl)
         && bind_names.count (IDENTIFIER_POINTER (DECL_NAME (decl)));
}

/* Nothing calls a static bind target yet, so GCC would discard it.  */
static void
preserve (tree decl)
{
  TREE_USED (decl) = DECL_PRESERVE_P (decl) = 1;
  cgraph_node *node = cgraph_node::get (decl);
  if (node && node->definition)
    node->mark_force_output ();
}

/* Return a lasting copy of NAME.  */
static const char *
preserve_named (const char *name)
{
  name = bind_names.insert (name).first->c_str ();
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (is_bind_target (node->decl))
      preserve (node->decl);
  return name;
}

void
routine_record (const routine &directive)
{
  routine *record = new routine (directive);
  keep (record->decl);
  keep (record->bind_decl);
  if (record->name)
    by_name[record->name = xstrdup (record->name)] = record;
  if (record->decl)
    {
      by_decl[record->decl] = record;
      unnamed.push_back (record);
      declared.push_back (record->decl);
      /* A virtual call may lead to it, on an object from another file.  */
      if (is_bind_target (record->decl) || DECL_VIRTUAL_P (record->decl))
        preserve (record->decl);
    }

  if (record->bind_decl)
    preserve (record->bind_decl);
  else if (record->bind_name)
    record->bind_name = preserve_named (record->bind_name);
  if (record->cpu_bind_name)
    record->cpu_bind_name = preserve_named (record->cpu_bind_name);
  device_code_expected ();
}

/* C++ cannot mangle a name while it parses, so this waits for the middle end,
   where each function that matters has a node.  */
static void
index_by_name ()
{
  if (symtab->state < IPA)
    return;
  for (routine *record : unnamed)
    if (DECL_ASSEMBLER_NAME_SET_P (record->decl)
        || cgraph_node::get (record->decl))
      by_name[symbol_name (record->decl)] = record;
  unnamed.clear ();
}

const routine *
routine_find (tree decl)
{
  for (tree key : { decl, DECL_ORIGIN (decl) })
    if (by_decl.count (key))
      return by_decl[key];
  index_by_name ();
  /* GCC may have dropped what it would need to name a constructor's
     pattern.  */
  if (by_name.empty ()
      || (lang_GNU_CXX () && symtab->state >= IPA
          && !DECL_ASSEMBLER_NAME_SET_P (DECL_ORIGIN (decl))))
    return NULL;
  auto found = by_name.find (symbol_name (DECL_ORIGIN (decl)));
  return found == by_name.end () ? NULL : found->second;
}

/* The function called NAME by the linker or else by the user, preferring a
   definition.  One that this file does not declare gets the type of LIKE.  */
static tree
function_named (const char *name, tree like)
{
  cgraph_node *node, *best = NULL;
  int best_score = 0;
  FOR_EACH_FUNCTION (node)
    {
      tree decl = node->decl;
      int score = strcmp (symbol_name (decl), name) == 0                  ? 2
                  : DECL_NAME (decl) && id_equal (DECL_NAME (decl), name) ? 1
                                                                          : 0;
      if (score && node->definition)
        score += 2;
      if (score && types_compatible_p (TREE_TYPE (decl), TREE_TYPE (like)))
        score += 4;
      if (score > best_score)
        best = node, best_score = score;
    }
  if (best)
    return best->decl;
  for (const auto &item : by_decl)
    if (DECL_NAME (item.first) && id_equal (DECL_NAME (item.first), name)
        && DECL_ASSEMBLER_NAME_SET_P (item.first))
      name = symbol_name (item.first);
  tree decl = external_function (name, TREE_TYPE (like));
  DECL_SOURCE_LOCATION (decl) = DECL_SOURCE_LOCATION (like);
  return decl;
}

tree
routine_bound_function (tree decl, bool on_cpu)
{
  routine *record = const_cast<routine *> (routine_find (decl));
  if (on_cpu)
    return record && record->cpu_bind_name
               ? keep (function_named (record->cpu_bind_name, decl))
               : decl;
  if (record && !record->bind_decl && record->bind_name)
    record->bind_decl = keep (function_named (record->bind_name, decl));
  return record && record->bind_decl ? record->bind_decl : decl;
}

bool
is_shared_class (tree type)
{
  type = TYPE_MAIN_VARIANT (type);
  return type_with_linkage_p (type) && !type_in_anonymous_namespace_p (type);
}

static void
find_shared_bases (tree info, std::vector<tree> *found)
{
  if (BINFO_VIRTUAL_P (info) || !integer_zerop (BINFO_OFFSET (info)))
    return;
  if (is_shared_class (BINFO_TYPE (info)))
    found->push_back (BINFO_TYPE (info));
  for (unsigned index = 0; index < BINFO_N_BASE_BINFOS (info); index++)
    find_shared_bases (BINFO_BASE_BINFO (info, index), found);
}

std::vector<tree>
shared_bases (tree member)
{
  std::vector<tree> found;
  tree owner = DECL_CONTEXT (member);
  if (DECL_VIRTUAL_P (member) && owner && RECORD_OR_UNION_TYPE_P (owner)
      && TYPE_BINFO (owner))
    find_shared_bases (TYPE_BINFO (owner), &found);
  return found;
}

std::vector<cgraph_node *>
routines_to_export ()
{
  std::vector<cgraph_node *> nodes;
  cgraph_node *node;
  /* Each file that calls an inline function by name has its body.  */
  FOR_EACH_DEFINED_FUNCTION (node)
    if (!DECL_EXTERNAL (node->decl)
        && ((TREE_PUBLIC (node->decl)
             && (!DECL_COMDAT (node->decl) || node->forced_by_abi))
            || !shared_bases (node->decl).empty ())
        && routine_find (node->decl))
      nodes.push_back (node);
  std::reverse (nodes.begin (), nodes.end ());
  return nodes;
}

std::vector<tree>
declared_routines ()
{
  return declared;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Stop a compute construct that would allocate or free for the host.

   A construct may allocate what it also deallocates.  It may leave an
   allocation behind only in a descriptor that is present, where the host does
   not see it.  */

#include "front/fortran-allocation.h"
#include "construct/storage.h"
#include "construct/storage-view.h"
#include "gcc/words.h"
#include "gcc/device-type.h"
#include "ir/construct.h"

tree
root_variable (tree reference)
{
  while (EXPR_P (reference))
    reference = TREE_OPERAND (reference, 0);
  return reference;
}

/* A call that stops the program at WHERE, since a device cannot do DEED to the
   variable of PLACE.  */
static tree
cannot (const char *deed, tree place, const char *cure, location_t where)
{
  tree callee = build_fn_decl (
      "_gfortran_runtime_error",
      build_varargs_function_type_list (void_type_node, ptr_type_node, NULL));
  TREE_THIS_VOLATILE (callee) = 1;
  tree variable = root_variable (place);
  char *message = xasprintf (
      "%s:%d: a device cannot %s '%s'; %s", lbasename (LOCATION_FILE (where)),
      LOCATION_LINE (where), deed,
      DECL_P (variable) ? variable_name (variable) : "", cure);
  tree text = string_address (message);
  free (message);
  return build_call_expr_loc (where, callee, 2, string_address ("%s"), text);
}

tree
shape_error (tree place, location_t where)
{
  return cannot ("allocate or resize", place,
                 "give it the right shape before the construct", where);
}

static bool
makes_private (clause_kind kind)
{
  return kind == CLAUSE_PRIVATE || kind == CLAUSE_FIRSTPRIVATE;
}

std::set<tree>
fortran_own_variables (tree body, const located_site &site,
                       const vec<tree> &terms)
{
  std::set<tree> own;
  const directive *parsed = site.directive;
  for (size_t term = 0; term < terms.length (); term++)
    if (terms[term] && parsed->terms[term].kind == TERM_OBJECT
        && makes_private (parsed->clauses[parsed->terms[term].clause].kind))
      own.insert (root_variable (terms[term]));
  for_each_tree (&body, [&] (tree *slot) {
    construct inner;
    if (TREE_CODE (*slot) == BIND_EXPR)
      for (tree each = BIND_EXPR_VARS (*slot); each; each = DECL_CHAIN (each))
        own.insert (each);
    else if (construct_from_tree (*slot, &inner))
      for (const clause &each : inner.clauses)
        for (const operand &item : each.operands)
          if (makes_private (each.kind))
            own.insert (root_variable (item.object));
    return !TYPE_P (*slot);
  });
  return own;
}

namespace
{
/* A variable, then the names of the components that lead to a pointer.  */
typedef std::vector<tree> path;

/* A statement that allocates or frees.  */
struct event
{
  tree *slot;
  tree pointer;
  bool frees;
  location_t where;
};
}

static path
path_to (tree pointer)
{
  path names;
  for (; EXPR_P (pointer); pointer = TREE_OPERAND (pointer, 0))
    if (TREE_CODE (pointer) == COMPONENT_REF && !in_descriptor (pointer)
        && !is_member (pointer, "_data"))
      names.insert (names.begin (), DECL_NAME (TREE_OPERAND (pointer, 1)));
  names.insert (names.begin (), pointer);
  return names;
}

static bool
is_call_of (tree value, built_in_function function)
{
  value = tree_strip_nop_conversions (value);
  tree callee
      = TREE_CODE (value) == CALL_EXPR ? get_callee_fndecl (value) : NULL_TREE;
  return callee && fndecl_built_in_p (callee, function);
}

/* What BODY does to the user's variables that are not among OWN, in order.  */
static std::vector<event>
find_events (tree *body, const std::set<tree> &own)
{
  std::vector<event> events;
  std::set<tree> fresh; /* Temporaries that hold new memory.  */
  location_t where = input_location;
  for_each_tree (body, [&] (tree *slot) {
    tree node = *slot, pointer = NULL_TREE;
    where = EXPR_LOC_OR_LOC (node, where);
    bool frees = is_call_of (node, BUILT_IN_FREE);
    if (frees)
      pointer = CALL_EXPR_ARG (tree_strip_nop_conversions (node), 0);
    else if (TREE_CODE (node) == MODIFY_EXPR)
      {
        tree source = tree_strip_nop_conversions (TREE_OPERAND (node, 1));
        if (fresh.count (source) || is_call_of (source, BUILT_IN_MALLOC)
            || is_call_of (source, BUILT_IN_CALLOC)
            || is_call_of (source, BUILT_IN_REALLOC))
          pointer = TREE_OPERAND (node, 0);
      }
    if (!pointer)
      return !TYPE_P (node);
    pointer = tree_strip_nop_conversions (pointer);
    tree variable = root_variable (pointer);
    if (!DECL_P (variable) || (VAR_P (variable) && DECL_ARTIFICIAL (variable)))
      fresh.insert (pointer);
    else if (!own.count (variable))
      events.push_back ({ slot, pointer, frees, where });
    return false;
  });
  return events;
}

/* The length of the shortest start of WHOLE that EVENTS first allocate and last
   free, or 0.  */
static size_t
scratch_part (const path &whole, const std::vector<event> &events)
{
  for (size_t length = 1; length <= whole.size (); length++)
    {
      std::vector<bool> frees;
      for (const event &each : events)
        if (path_to (each.pointer)
            == path (whole.begin (), whole.begin () + length))
          frees.push_back (each.frees);
      if (!frees.empty () && !frees.front () && frees.back ())
        return length;
    }
  return 0;
}

/* What must hold on the host, for a device to do WHAT; null for nothing.  */
static tree
permission (const event &what, const std::vector<event> &events)
{
  path names = path_to (what.pointer);
  tree data = storage_of_variable (names[0]).base;
  size_t scratch = scratch_part (names, events);
  if (scratch)
    return scratch == 1 && lang_hooks.decls.omp_allocatable_p (names[0])
               ? invert_truthvalue (is_set (data))
               : NULL_TREE;
  tree holder = data;
  if (names.size () == 1)
    {
      mark_addressable (what.pointer);
      holder = build_fold_addr_expr (unshare_expr (what.pointer));
    }
  return is_set (runtime_call (what.where, "acc_is_present",
                               { holder, word (1) }, integer_type_node));
}

void
fortran_guard_allocation (tree *body, tree function, tree bind,
                          const std::set<tree> &own, std::vector<tree> *before)
{
  std::vector<event> events = find_events (body, own);
  std::map<path, tree> allowed;
  for (const event &each : events)
    {
      auto known = allowed.emplace (path_to (each.pointer), NULL_TREE);
      tree &flag = known.first->second;
      if (tree test = known.second ? permission (each, events) : NULL_TREE)
        {
          flag = add_temporary (boolean_type_node, "allowed", function, bind);
          before->push_back (assign (flag, test));
        }
      if (!flag)
        continue;
      tree on_host
          = is_set (runtime_call (each.where, "acc_on_device",
                                  { word (DEVICE_HOST) }, integer_type_node));
      tree error = cannot (
          each.frees ? "deallocate the host's" : "allocate the host's",
          each.pointer, "do that outside the construct, or make it private",
          each.where);
      *each.slot = list_of (
          { build3 (COND_EXPR, void_type_node,
                    build2 (TRUTH_ORIF_EXPR, boolean_type_node, flag, on_host),
                    build_empty_stmt (each.where), error),
            *each.slot });
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the parts of the Fortran front share.  They all work on GENERIC, after
   gfortran has translated the file and before any of it is gimplified.  */

#ifndef ACCPLUG_FRONT_FORTRAN_TREES_H
#define ACCPLUG_FRONT_FORTRAN_TREES_H

#include "gcc/compat.h"
#include "directives/fortran-rewrite.h"

/* A site of directives/fortran-rewrite.h.  */
struct located_site : fortran_site
{
  location_t location;
};

/* Call VISIT (tree *slot) on *ROOT and all below it.  It returns whether to go
   on below that slot.  */
template <typename visitor>
void
for_each_tree (tree *root, visitor visit)
{
  auto callback = [] (tree *slot, int *walk_subtrees, void *data) -> tree {
    *walk_subtrees = (*static_cast<visitor *> (data)) (slot);
    return NULL_TREE;
  };
  walk_tree (root, callback, &visit, NULL);
}

/* The place of the first tree in *ROOT that passes TEST, or null.  */
template <typename predicate>
tree *
find_tree (tree *root, predicate test)
{
  tree *found = nullptr;
  for_each_tree (root, [&] (tree *slot) {
    if (!found && test (*slot))
      found = slot;
    return !found && !TYPE_P (*slot);
  });
  return found;
}

inline bool
has_part (tree code, tree part)
{
  return find_tree (&code, [part] (tree node) { return node == part; });
}

inline const char *
name_of (const_tree decl)
{
  return DECL_NAME (decl) ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "";
}

/* The statements of BODY, which is a list, one statement, or null.  */
inline std::vector<tree>
statements_of (tree body)
{
  std::vector<tree> statements;
  if (body && TREE_CODE (body) == STATEMENT_LIST)
    for (tree statement : tsi_range (body))
      statements.push_back (statement);
  else if (body)
    statements.push_back (body);
  return statements;
}

inline tree
list_of (const std::vector<tree> &statements)
{
  tree list = alloc_stmt_list ();
  for (tree statement : statements)
    append_to_statement_list_force (statement, &list);
  return list;
}

inline tree
assign (tree target, tree value)
{
  return build2 (MODIFY_EXPR, void_type_node, target,
                 fold_convert (TREE_TYPE (target), value));
}

/* A scope with no variables or statements yet.  */
inline tree
new_scope ()
{
  tree bind
      = build3 (BIND_EXPR, void_type_node, NULL_TREE, NULL_TREE, NULL_TREE);
  TREE_SIDE_EFFECTS (bind) = 1;
  return bind;
}

/* A new variable of FUNCTION, in the scope BIND.  */
inline tree
add_temporary (tree type, const char *name, tree function, tree bind)
{
  tree variable = create_tmp_var_raw (type, name);
  DECL_CONTEXT (variable) = function;
  DECL_CHAIN (variable) = BIND_EXPR_VARS (bind);
  BIND_EXPR_VARS (bind) = variable;
  return variable;
}

/* fortran-preprocess.cc.  Call before gfortran has checked its options.  */
void fortran_set_up_preprocessor ();

/* fortran-markers.cc.  Replace the markers of SITES in FUNCTION by nodes.  */
void fortran_convert_markers (tree function,
                              const std::vector<located_site> &sites);

/* fortran-terms.cc.  The code that gfortran made for a term.  */
struct term_code
{
  size_t term;
  tree bind; /* Null for a dummy that must be found by name.  */
};

/* Fill *TERMS, as ir/node.h wants them, from the CODES of SITE's terms.  Add
   to *STATEMENTS what must run first.  The site is in FUNCTION's scope BIND.
   Return false after an error.  */
bool fortran_resolve_terms (const located_site &site,
                            const std::vector<term_code> &codes, tree function,
                            tree bind, vec<tree> *terms,
                            std::vector<tree> *statements);

/* fortran-routines.cc.  */
void fortran_record_routine (const located_site &site, tree function);
/* List the procedures that FUNCTIONS are or name; call before any other.  */
void fortran_find_procedures (const std::vector<tree> &functions);
/* Record those that SITES name, and those that modules say are routines.  */
void fortran_record_other_routines (const std::vector<located_site> &sites);

/* fortran-intrinsics.cc.  Make plain reductions of maxval, minval, any and all
   in *BODY, that of a kernels construct.  */
void fortran_flatten_intrinsics (tree *body, tree function);

/* fortran-atomic.cc.  BODY, that of the atomic directive at SITE, with GCC's
   atomic trees in it.  */
tree fortran_make_atomic (const located_site &site, tree function, tree body);

/* fortran-bounds.cc.  Add to *BEFORE, in FUNCTION's scope BIND, the type-bound
   calls in the bounds of *LOOPS, those of a combined construct.  */
void fortran_hoist_bounds (tree *loops, tree function, tree bind,
                           std::vector<tree> *before);

/* fortran-arguments.cc.  Call once FUNCTION has its nodes.  */
void fortran_edit_argument_copies (tree function);

/* fortran-pointers.cc.  In *BODY, that of a compute construct, reach each Cray
   pointee through its pointer, if the construct may set that or has it among
   its OWN variables.  */
void fortran_follow_cray_pointers (tree *body, const std::set<tree> &own);
/* Start FUNCTION's pointers that are private somewhere as null, so that a copy
   gets no target from one that is undefined.  Call once it has its nodes.  */
void fortran_nullify_private_pointers (tree function);

/* fortran-indices.cc.  Call once FUNCTION has its nodes.  */
void fortran_copy_indices (tree function);

/* fortran-locals.cc.  Call once FUNCTION has its nodes.  */
void fortran_forget_locals (tree function);
/* If FUNCTION is the main program, make its large variables static.  */
void fortran_save_main_arrays (tree function);

/* fortran-locality.cc.  Return BODY, that of a "do concurrent" in FUNCTION,
   with a copy of its own of each variable in SITE's TERMS.  */
tree fortran_localise (const located_site &site, const vec<tree> &terms,
                       tree function, tree body);

#endif

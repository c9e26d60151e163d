/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Assign a derived type with allocatable components in place.

   For "a = b", gfortran keeps a's old value, copies b's descriptors, gives each
   component new memory, and frees the old.  On a device that would lose the
   values, and free what is not the device's.  So where the components have the
   same bounds on both sides, only their elements are copied.  */

#include "front/fortran-allocation.h"
#include "front/fortran-nests.h"
#include "construct/storage-view.h"
#include "ir/construct.h"
#include "ir/routine.h"

/* Whether the component FIELD is allocatable.  */
static bool
is_allocatable (tree field)
{
  if (fortran_form_of (TREE_TYPE (field)) == FORTRAN_CLASS)
    field = field_named (TREE_TYPE (field), "_data");
  return lang_hooks.decls.omp_allocatable_p (field);
}

static bool
has_allocatables (tree type)
{
  type = strip_array_types (type);
  if (TREE_CODE (type) == RECORD_TYPE
      && fortran_form_of (type) == FORTRAN_PLAIN)
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (is_allocatable (field) || has_allocatables (TREE_TYPE (field)))
        return true;
  return false;
}

namespace
{

/* Writes the code that goes through two objects of one type together.  */
class pair_writer
{
public:
  /* With MISFIT, the code only compares, and runs that at each difference in
     what is allocated.  Without, it copies.  */
  pair_writer (tree function, location_t where, tree misfit)
      : out (where, function), misfit (misfit)
  {
  }
  tree
  write (tree target, tree source)
  {
    visit (target, source);
    return out.finish ();
  }

private:
  nest_writer out;
  tree misfit;
  std::set<tree> open_types; /* Those that enclose the object at hand.  */

  void visit (tree target, tree source);
  void visit_elements (tree target, tree source, tree type, tree count);
  void visit_allocatable (tree target, tree source);
  void require (tree test, const std::function<void ()> &then);
};

}

static tree
both (tree left, tree right)
{
  return build2 (TRUTH_ANDIF_EXPR, boolean_type_node, left, right);
}

static tree
are_equal (tree left, tree right)
{
  return compare (EQ_EXPR, unshare_expr (left), unshare_expr (right));
}

void
pair_writer::require (tree test, const std::function<void ()> &then)
{
  if (misfit)
    out.when (test, then, unshare_expr (misfit));
  else
    then ();
}

/* TARGET and SOURCE point to COUNT objects of TYPE each.  */
void
pair_writer::visit_elements (tree target, tree source, tree type, tree count)
{
  if (misfit && !has_allocatables (type))
    return;
  auto element = [type] (tree base, tree index) {
    return build_simple_mem_ref (fold_build_pointer_plus (
        fold_convert (build_pointer_type (type), unshare_expr (base)),
        index_op (MULT_EXPR, index, type_bytes (type))));
  };
  if (integer_onep (count))
    visit (element (target, ssize_int (0)), element (source, ssize_int (0)));
  else
    out.nest ({ out.hold (ssizetype, count) }, [&] (const tuple &at) {
      visit (element (target, at[0]), element (source, at[0]));
    });
}

void
pair_writer::visit_allocatable (tree target, tree source)
{
  view to = fortran_view (target, false), from = fortran_view (source, false);
  tree type = to.element_type;
  bool is_text = TREE_CODE (type) == ARRAY_TYPE;
  tree fits = is_text ? are_equal (to.element_bytes, from.element_bytes)
                      : boolean_true_node;
  tree count = ssize_int (1);
  for (size_t index = 0; index < to.dimensions.size (); index++)
    {
      const view_dimension &one = to.dimensions[index];
      const view_dimension &other = from.dimensions[index];
      tree extent = index_op (MAX_EXPR, one.extent, ssize_int (0));
      fits = both (
          both (fits, are_equal (one.lower, other.lower)),
          are_equal (extent, index_op (MAX_EXPR, other.extent, ssize_int (0))));
      count = index_op (MULT_EXPR, count, extent);
    }
  if (is_text || length_field (TREE_OPERAND (target, 1)))
    {
      count = index_op (MULT_EXPR, count, to.element_bytes);
      type = unsigned_char_type_node;
    }
  /* No code can be written for a dynamic type, or for a list of any length.  */
  bool is_unknown = fortran_form_of (TREE_TYPE (target)) == FORTRAN_CLASS
                    || open_types.count (TYPE_MAIN_VARIANT (type));

  require (are_equal (is_set (to.base), is_set (from.base)), [&] {
    out.when (is_set (unshare_expr (to.base)), [&] {
      require (is_unknown ? boolean_false_node : unshare_expr (fits), [&] {
        if (!is_unknown)
          visit_elements (to.base, from.base, type, count);
      });
    });
  });
}

void
pair_writer::visit (tree target, tree source)
{
  tree type = TREE_TYPE (target);
  if (!has_allocatables (type))
    {
      if (!misfit)
        out.set (unshare_expr (target), source);
      return;
    }
  if (TREE_CODE (type) == ARRAY_TYPE)
    {
      tree element = strip_array_types (type);
      mark_addressable (target), mark_addressable (source);
      visit_elements (
          build_fold_addr_expr (target), build_fold_addr_expr (source), element,
          index_op (EXACT_DIV_EXPR, type_bytes (type), type_bytes (element)));
      return;
    }

  open_types.insert (TYPE_MAIN_VARIANT (type));
  std::set<tree> lengths;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (is_allocatable (field))
      lengths.insert (length_field (field));
  tree other = TYPE_FIELDS (TREE_TYPE (source));
  for (tree field = TYPE_FIELDS (type); field;
       field = DECL_CHAIN (field), other = DECL_CHAIN (other))
    if (is_allocatable (field))
      visit_allocatable (field_of (target, field), field_of (source, other));
    else if (!lengths.count (field))
      visit (field_of (target, field), field_of (source, other));
  open_types.erase (TYPE_MAIN_VARIANT (type));
}

static bool
is_temporary (tree node)
{
  return VAR_P (node) && !DECL_NAME (node);
}

/* Whether STATEMENTS have "old = a; a = ..." from INDEX on.  */
static bool
starts_assignment (const std::vector<tree> &statements, size_t index)
{
  if (index + 2 >= statements.size ())
    return false;
  tree keeping = statements[index], copying = statements[index + 1];
  return TREE_CODE (keeping) == MODIFY_EXPR
         && TREE_CODE (copying) == MODIFY_EXPR
         && is_temporary (TREE_OPERAND (keeping, 0))
         && has_allocatables (TREE_TYPE (TREE_OPERAND (keeping, 0)))
         && operand_equal_p (TREE_OPERAND (keeping, 1),
                             TREE_OPERAND (copying, 0), OEP_MATCH_SIDE_EFFECTS);
}

/* Whether STATEMENT is "if (same) ; else ...", which does a part of the work
   unless both sides are one variable.  */
static bool
is_unless_same (tree statement)
{
  return TREE_CODE (statement) == COND_EXPR
         && !TREE_SIDE_EFFECTS (COND_EXPR_THEN (statement))
         && COND_EXPR_ELSE (statement)
         && TREE_SIDE_EFFECTS (COND_EXPR_ELSE (statement));
}

/* Take gfortran's assignment at INDEX out of *STATEMENTS, and put ours there.
   If MAY_ALLOCATE, gfortran's still runs where the components do not fit.  */
static void
replace_assignment (std::vector<tree> *statements, size_t index, tree function,
                    bool may_allocate, location_t where)
{
  auto first = statements->begin () + index, end = first + 2;
  tree old = TREE_OPERAND (first[0], 0), target = TREE_OPERAND (first[1], 0);
  tree source = TREE_OPERAND (first[1], 1);
  where = EXPR_LOC_OR_LOC (first[1], where);
  tree scope = new_scope ();
  std::vector<tree> code;

  /* A variable is copied deeply.  Any other value hands over its memory.  */
  auto frees = [old] (tree each) { return has_part (each, old); };
  bool is_variable = is_unless_same (*end) || !frees (*end);
  auto last_free
      = std::find_if (statements->rbegin (), statements->rend (), frees)
            .base ();
  if (last_free <= end)
    return;
  if (is_variable)
    end = last_free;
  std::vector<tree> original (first, end);
  if (!is_variable)
    {
      /* What was to free the old value then frees the new one.  */
      code.push_back (assign (old, source));
      source = old;
      tree moved = add_temporary (TREE_TYPE (old), NULL, function, scope);
      original = { assign (moved, unshare_expr (target)),
                   assign (unshare_expr (target), old), assign (old, moved) };
    }

  tree copy = pair_writer (function, where, NULL_TREE).write (target, source);
  tree misfit = shape_error (target, where);
  if (may_allocate)
    {
      tree fits = add_temporary (boolean_type_node, "fits", function, scope);
      code.push_back (assign (fits, boolean_true_node));
      misfit = assign (fits, boolean_false_node);
      copy = build3 (COND_EXPR, void_type_node, fits, copy, list_of (original));
    }
  code.push_back (pair_writer (function, where, misfit).write (target, source));
  code.push_back (copy);
  BIND_EXPR_BODY (scope) = list_of (code);
  *statements->erase (first, end - 1) = scope;
}

/* Edit the assignments in *BODY.  IS_OWN tells of a variable that the device
   may allocate for.  What one of those points to may be anyone's.  */
static void
edit_assignments (tree *body, tree function,
                  const std::function<bool (tree)> &is_own)
{
  location_t where = DECL_SOURCE_LOCATION (function);
  std::vector<std::pair<tree *, location_t>> lists;
  for_each_tree (body, [&] (tree *slot) {
    where = EXPR_LOC_OR_LOC (*slot, where);
    if (TREE_CODE (*slot) == STATEMENT_LIST)
      lists.emplace_back (slot, where);
    return !TYPE_P (*slot);
  });
  for (auto at = lists.rbegin (); at != lists.rend (); ++at)
    {
      std::vector<tree> statements = statements_of (*at->first);
      size_t count = statements.size ();
      for (size_t index = 0; index < statements.size (); index++)
        if (starts_assignment (statements, index))
          {
            tree target = TREE_OPERAND (statements[index], 1);
            bool may_allocate = is_own (root_variable (target));
            if (!may_allocate || !DECL_P (get_base_address (target))
                || is_global_var (root_variable (target)))
              replace_assignment (&statements, index, function, may_allocate,
                                  at->second);
          }
      if (statements.size () != count)
        *at->first = list_of (statements);
    }
}

static bool
is_named (tree node, const char *name)
{
  return VAR_P (node) && strcmp (name_of (node), name) == 0;
}

/* An assignment whose sides overlap is spelt twice, the second time by way of a
   copy.  That is shallow, so keep the first where the type has allocatables. */
static void
choose_spellings (tree *body)
{
  bool is_deep = false;
  for_each_tree (body, [&] (tree *slot) {
    tree node = *slot;
    if (TREE_CODE (node) == MODIFY_EXPR
        && is_named (root_variable (TREE_OPERAND (node, 0)), "accplug_source"))
      {
        tree type = TREE_TYPE (root_variable (TREE_OPERAND (node, 0)));
        is_deep = has_allocatables (
            gfortran::is_descriptor (type)
                ? fortran_view (root_variable (TREE_OPERAND (node, 0)), false)
                      .element_type
            : POINTER_TYPE_P (type) ? TREE_TYPE (type)
                                    : type);
      }
    if (TREE_CODE (node) == COND_EXPR
        && is_named (root_variable (COND_EXPR_COND (node)), "accplug_is_deep"))
      *slot = is_deep ? COND_EXPR_THEN (node) : COND_EXPR_ELSE (node);
    return !TYPE_P (node);
  });
}

void
fortran_assign_in_place (tree *body, tree function, const std::set<tree> &own)
{
  choose_spellings (body);
  edit_assignments (body, function, [&own] (tree variable) {
    return own.count (variable)
           || (VAR_P (variable) && DECL_ARTIFICIAL (variable));
  });
}

void
fortran_assign_in_routines (const std::vector<tree> &functions)
{
  std::vector<tree> reached;
  std::set<tree> seen;
  auto note_function = [&] (tree *slot) {
    if (TREE_CODE (*slot) == FUNCTION_DECL && DECL_SAVED_TREE (*slot)
        && seen.insert (*slot).second)
      reached.push_back (*slot);
    return !TYPE_P (*slot);
  };
  for (tree function : functions)
    {
      if (routine_find (function))
        note_function (&function);
      for_each_tree (&DECL_SAVED_TREE (function), [&] (tree *slot) {
        construct found;
        if (!construct_from_tree (*slot, &found)
            || !directive_is_compute (found.kind))
          return !TYPE_P (*slot);
        for_each_tree (slot, note_function);
        return false;
      });
    }
  for (size_t index = 0; index < reached.size (); index++)
    {
      tree function = reached[index];
      for_each_tree (&DECL_SAVED_TREE (function), note_function);
      edit_assignments (&DECL_SAVED_TREE (function), function,
                        [] (tree) { return true; });
      fortran_copy_results_in_place (&DECL_SAVED_TREE (function), function);
    }
}

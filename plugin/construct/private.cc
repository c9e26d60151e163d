/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The copies that private and firstprivate make.  */

#include "construct/blocks.h"
#include "gcc/descriptor.h"
#include "construct/scope.h"
#include "construct/storage-view.h"
#include "construct/association.h"

static tree
release (tree pointer)
{
  return build_call_expr (builtin_decl_explicit (BUILT_IN_FREE), 1, pointer);
}

/* An OpenMP clause that carries what the front end's hooks need to
   construct and destroy a copy of OBJECT.  */
static tree
hook_clause (location_t location, tree object, bool copies)
{
  bool in_cxx = lang_GNU_CXX ();
  tree clause = build_omp_clause (location, copies   ? OMP_CLAUSE_FIRSTPRIVATE
                                            : in_cxx ? OMP_CLAUSE_LASTPRIVATE
                                                     : OMP_CLAUSE_PRIVATE);
  OMP_CLAUSE_DECL (clause) = object;
  if (in_cxx)
    {
      /* The one clause for which C++ looks up a default constructor.  */
      if (!copies)
        OMP_CLAUSE_LASTPRIVATE_LOOP_IV (clause) = 1;
      lang_hooks.decls.omp_finish_clause (clause, NULL, true);
    }
  return clause;
}

static tree
require_in_construct (tree *node, int *walk_subtrees, void *)
{
  construct found;
  *walk_subtrees = !TYPE_P (*node);
  if (construct_from_tree (*node, &found))
    for (const clause &each : found.clauses)
      for (const operand &item : each.operands)
        if ((each.kind == CLAUSE_PRIVATE || each.kind == CLAUSE_FIRSTPRIVATE)
            && DECL_P (item.object) && item.section.is_empty ())
          hook_clause (found.location, item.object,
                       each.kind == CLAUSE_FIRSTPRIVATE);
  return NULL_TREE;
}

void
require_constructors (void *function, void *)
{
  walk_tree_without_duplicates (&DECL_SAVED_TREE ((tree)function),
                                require_in_construct, NULL);
}

/* A copy of the whole of OBJECT, which starts as FIRST if that is given.  */
void
private_scope::add_private_value (tree object, tree first)
{
  tree original = value_of (object);
  tree copy = declare (TREE_TYPE (original), object);
  tree type = TREE_TYPE (copy);
  if (DECL_P (object) && (AGGREGATE_TYPE_P (type) || POINTER_TYPE_P (type)))
    {
      tree clause = hook_clause (location, object, first);
      auto &hooks = lang_hooks.decls;
      /* What is left unset would seem to come from the iteration before.  */
      if (is_descriptor (type))
        before (assignment (copy, unshare_expr (original)));
      before (first ? hooks.omp_clause_copy_ctor (clause, copy, first)
                    : hooks.omp_clause_default_ctor (clause, copy, original));
      tree destroy = hooks.omp_clause_dtor (clause, copy);
      if (destroy && is_descriptor (type)
          && !AGGREGATE_TYPE_P (storage_of_variable (object).element_type))
        {
          /* Free the very pointer that was allocated, so that the pair shows
             even where a callee has seen the descriptor.  */
          tree saved = declare (ptr_type_node, NULL_TREE);
          tree data = fold_convert (ptr_type_node, member (copy, "data"));
          before (assignment (saved, data));
          destroy = build3 (
              COND_EXPR, void_type_node,
              build2 (EQ_EXPR, boolean_type_node, unshare_expr (data), saved),
              release (saved), destroy);
        }
      after (destroy);
    }
  if (is_gimple_reg_type (type) && (!DECL_P (object) || !POINTER_TYPE_P (type)))
    before (assignment (copy, first ? first : build_zero_cst (type)));
  else if (first && !DECL_P (object))
    before (assignment (copy, first));
  substitute (object, copy);
}

/* A copy of the scalar pointer OBJECT, which leads to a copy of its target if
   it has one.  */
void
private_scope::add_private_target (tree object,
                                   const std::function<tree (tree)> &source)
{
  tree pointer = value_of (object), type = TREE_TYPE (pointer);
  tree copy = declare (type, object), first = declare (type, NULL_TREE);
  tree target = declare (TREE_TYPE (type), object);
  TREE_ADDRESSABLE (target) = 1;
  auto if_associated = [&] (tree code) {
    return code ? build3 (COND_EXPR, void_type_node, is_set (first), code,
                          NULL_TREE)
                : NULL_TREE;
  };
  tree address = unshare_expr (storage_of_variable (object).base);
  before (assignment (
      first, fold_convert (type, source ? source (address) : address)));
  before (
      assignment (copy, build3 (COND_EXPR, type, is_set (first),
                                build_fold_addr_expr_with_type (target, type),
                                build_zero_cst (type))));
  tree clause = hook_clause (location, target, source != nullptr);
  tree original = build_simple_mem_ref (first);
  auto &hooks = lang_hooks.decls;
  before (if_associated (
      source ? hooks.omp_clause_copy_ctor (clause, target, original)
             : hooks.omp_clause_default_ctor (clause, target, original)));
  after (if_associated (hooks.omp_clause_dtor (clause, target)));
  substitute (object, copy);
}

static tree
distance (tree from, tree to)
{
  return fold_build2 (POINTER_DIFF_EXPR, ssizetype,
                      fold_convert (ptr_type_node, unshare_expr (to)),
                      fold_convert (ptr_type_node, unshare_expr (from)));
}

static tree
allocation (tree bytes)
{
  return build_call_expr (builtin_decl_explicit (BUILT_IN_MALLOC), 1,
                          fold_convert (size_type_node, bytes));
}

static tree
size_op (tree_code code, tree left, tree right)
{
  return fold_build2 (code, sizetype,
                      fold_convert (sizetype, unshare_expr (left)),
                      fold_convert (sizetype, unshare_expr (right)));
}

static tree
pointers_in (tree bytes)
{
  return size_op (EXACT_DIV_EXPR, bytes, TYPE_SIZE_UNIT (ptr_type_node));
}

/* Run what WORK makes of each pointer in the BYTES of TABLE, and its number. */
tree
private_scope::for_each_pointer (tree table, tree bytes, tree index,
                                 const std::function<tree (tree)> &work)
{
  tree slot = build_simple_mem_ref (fold_convert (
      build_pointer_type (ptr_type_node),
      fold_build_pointer_plus (
          unshare_expr (table),
          size_op (MULT_EXPR, index, TYPE_SIZE_UNIT (ptr_type_node)))));
  return build2 (
      COMPOUND_EXPR, void_type_node, assignment (index, size_zero_node),
      counted_loop (index, pointers_in (bytes), work (slot), location));
}

/* Point each element of the *BYTES at *BLOCK, the private copy of PLACE, at a
   fresh row, and so on down.  Leave there the block that has the last rows.  */
void
private_scope::add_private_rows (const storage &place, tree *block, tree *bytes)
{
  for (size_t level = 0; level < place.rows.size (); level += 2)
    {
      tree rows = declare (ptr_type_node, NULL_TREE),
           index = declare (sizetype, NULL_TREE);
      tree length = place.rows[level + 1];
      tree total = size_op (MULT_EXPR, pointers_in (*bytes), length);
      before (assignment (rows, allocation (total)));
      after (release (rows));
      before (for_each_pointer (*block, *bytes, index, [&] (tree slot) {
        return assignment (
            slot,
            fold_build_pointer_plus (
                rows, size_op (MINUS_EXPR, size_op (MULT_EXPR, index, length),
                               place.rows[level])));
      }));
      *block = rows, *bytes = unshare_expr (total);
    }
}

/* Copy the rows behind the BYTES of TABLE, which is at LEVEL of PLACE, one
   after another to CURSOR, and move that on.  */
tree
private_scope::gather_rows (const storage &place, size_t level, tree table,
                            tree bytes, tree cursor)
{
  tree index
      = is_loop ? declare (sizetype, NULL_TREE) : create_tmp_var (sizetype);
  return for_each_pointer (table, bytes, index, [&] (tree slot) {
    tree row = fold_build_pointer_plus (slot, unshare_expr (place.rows[level]));
    tree length
        = fold_convert (size_type_node, unshare_expr (place.rows[level + 1]));
    if (level + 2 < place.rows.size ())
      return gather_rows (place, level + 2, row, length, cursor);
    return build2 (COMPOUND_EXPR, void_type_node,
                   build_call_expr (builtin_decl_explicit (BUILT_IN_MEMCPY), 3,
                                    cursor, row, length),
                   assignment (cursor, fold_build_pointer_plus (
                                           cursor, unshare_expr (length))));
  });
}

/* The address of a block on the host that has all the rows of PLACE.  */
tree
private_scope::gather_on_host (const storage &place)
{
  tree block = create_tmp_var (ptr_type_node),
       cursor = create_tmp_var (ptr_type_node);
  tree bytes = place.bytes;
  for (size_t level = 0; level < place.rows.size (); level += 2)
    bytes = size_op (MULT_EXPR, pointers_in (bytes), place.rows[level + 1]);
  for (tree step :
       { assignment (block, allocation (bytes)), assignment (cursor, block),
         gather_rows (place, 0, place.address, place.bytes, cursor) })
    append_to_statement_list (step, &host_entry);
  append_to_statement_list (release (block), &host_exit);
  return block;
}

/* A copy of an array or a section whose size is known only at run time.  */
void
private_scope::add_private_buffer (const operand &item,
                                   const std::function<tree (tree)> &source)
{
  storage place = storage_of_operand (item);
  if (!place.bytes
      || std::count (place.rows.begin (), place.rows.end (), NULL_TREE))
    {
      error_at (location,
                "the size of %qs is not known; give its bounds in the clause",
                item.text);
      return;
    }

  tree bytes = declare (size_type_node, NULL_TREE);
  tree buffer = declare (ptr_type_node, NULL_TREE);
  before (assignment (
      bytes, fold_convert (size_type_node, unshare_expr (place.bytes))));
  before (assignment (buffer, allocation (bytes)));
  tree data = buffer;
  add_private_rows (place, &data, &bytes);
  if (source && is_loop && !place.rows.empty ())
    {
      tree cursor = declare (ptr_type_node, NULL_TREE);
      before (assignment (cursor, data));
      before (gather_rows (place, 0, place.address, place.bytes, cursor));
    }
  else if (source)
    {
      tree first = place.rows.empty () ? unshare_expr (place.address)
                                       : gather_on_host (place);
      /* A polymorphic element may be longer than its type.  */
      tree element = lang_GNU_Fortran () && place.holder
                             && fortran_form_of (TREE_TYPE (place.holder))
                                    == FORTRAN_CLASS
                         ? unsigned_char_type_node
                         : place.element_type;
      tree elements = build_pointer_type (element);
      tree size = size_in_bytes (element);
      tree whole_elements
          = build2 (MULT_EXPR, sizetype,
                    build2 (TRUNC_DIV_EXPR, sizetype,
                            fold_convert (sizetype, bytes), size),
                    size);
      before (build_call_expr (builtin_decl_explicit (BUILT_IN_MEMCPY), 3,
                               fold_convert (elements, data),
                               fold_convert (elements, source (first)),
                               whole_elements));
    }
  after (release (buffer));

  tree skipped = distance (place.address, place.base);
  tree base
      = declare (place.pointer ? TREE_TYPE (place.pointer)
                               : build_pointer_type (TREE_TYPE (item.object)),
                 NULL_TREE);
  tree start = fold_build_pointer_plus (buffer, skipped);
  /* The copy of what is absent or not allocated is so too.  */
  if (TREE_CODE (place.base) == COND_EXPR)
    start = build3 (COND_EXPR, ptr_type_node,
                    unshare_expr (COND_EXPR_COND (place.base)), start,
                    null_pointer_node);
  before (assignment (base, fold_convert (TREE_TYPE (base), start)));
  tree original = value_of (item.object);
  if (place.pointer && TREE_CODE (TREE_TYPE (original)) == RECORD_TYPE)
    {
      /* A descriptor or a container, whose pointers all move alike.  */
      tree copy = declare (TREE_TYPE (original), item.object);
      for_each_scalar (original, copy, [&] (tree from, tree to) {
        from = unshare_expr (from);
        if (POINTER_TYPE_P (TREE_TYPE (to)) && !is_member (to, "_vptr"))
          from = fold_convert (
              TREE_TYPE (to),
              fold_build_pointer_plus (base, distance (place.base, from)));
        before (assignment (unshare_expr (to), from));
      });
      substitute (item.object, copy);
    }
  else if (!place.pointer
           || (VAR_P (item.object) && !place.descriptor
               && TREE_CODE (TREE_TYPE (item.object)) == ARRAY_TYPE))
    substitute (
        item.object,
        build1 (
            INDIRECT_REF, TREE_TYPE (item.object),
            fold_convert (build_pointer_type (TREE_TYPE (item.object)), base)));
  else if (DECL_P (place.pointer))
    rebind (place.pointer, base);
  else
    substitute (place.pointer, base);
}

void
private_scope::add_private (const operand &item,
                            const std::function<tree (tree)> &source)
{
  tree original = value_of (item.object);
  tree type = TREE_TYPE (original);
  storage place = storage_of_operand (item);
  bool is_fixed
      = TYPE_SIZE_UNIT (type) && TREE_CONSTANT (TYPE_SIZE_UNIT (type));
  /* The front end's hooks copy only a variable that is allocatable.  */
  bool behind_pointer
      = place.is_array
        && (POINTER_TYPE_P (type)
            || (place.pointer && TREE_CODE (type) == RECORD_TYPE));
  bool is_scalar_pointer = lang_GNU_Fortran () && !place.is_array
                           && fortran_form_of (type) == FORTRAN_ADDRESS;
  if (is_fortran_pointer (item.object))
    behind_pointer = !item.section.is_empty ()
                     || may_use_first_target (body, place.holder);
  else if (is_descriptor (type) || is_scalar_pointer)
    behind_pointer = !DECL_P (item.object) || (is_scalar_pointer && source);
  if (behind_pointer && is_scalar_pointer)
    add_private_target (item.object, source);
  else if (!is_fixed || behind_pointer)
    add_private_buffer (item, source);
  else if (!source)
    add_private_value (item.object, NULL_TREE);
  else if (place.descriptor || is_gimple_reg_type (type))
    add_private_value (item.object, original);
  else
    {
      mark_addressable (original);
      tree address = source (build_fold_addr_expr (original));
      add_private_value (item.object, build_simple_mem_ref (fold_convert (
                                          build_pointer_type (type), address)));
    }
}

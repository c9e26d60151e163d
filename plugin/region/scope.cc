/* private, firstprivate and reduction, as ordinary local variables.

   In: a construct's body and its items.  Out: a GIMPLE_BIND that declares,
   builds and destroys the copies around the body.  Where each copy lives on a
   device is decided much later, from the loop that holds its uses.  */

#include "region/scope.h"
#include "region/blocks.h"
#include "region/descriptor.h"
#include "region/markers.h"
#include "region/operators.h"
#include "region/storage.h"

bool
is_by_reference (tree object)
{
  return DECL_P (object) && POINTER_TYPE_P (TREE_TYPE (object))
         && lang_hooks.decls.omp_privatize_by_reference (object);
}

tree
value_of (tree object)
{
  return is_by_reference (object) ? build_simple_mem_ref (object) : object;
}

static tree
assignment (tree target, tree value)
{
  return build2 (MODIFY_EXPR, void_type_node, target, value);
}

private_scope::private_scope (const construct &owner)
    : location (owner.location), body (owner.body)
{
}

tree
private_scope::declare (tree type, tree like)
{
  bool named = like && DECL_P (like);
  tree var
      = build_decl (location, VAR_DECL, named ? DECL_NAME (like) : NULL_TREE,
                    build_qualified_type (type, TYPE_UNQUALIFIED));
  DECL_CONTEXT (var) = current_function_decl;
  DECL_ARTIFICIAL (var) = DECL_IGNORED_P (var) = TREE_USED (var) = 1;
  TREE_ADDRESSABLE (var) = named && TREE_ADDRESSABLE (like);
  suppress_warning (var);
  DECL_CHAIN (var) = variables;
  return variables = var;
}

tree
private_scope::declare_unscoped (tree decl)
{
  return *unscoped.insert (declare (TREE_TYPE (decl), decl)).first;
}

void
private_scope::before (tree stmt)
{
  append_to_statement_list (stmt, &entry);
}

void
private_scope::after (tree stmt)
{
  append_to_statement_list (stmt, &exit);
}

void
private_scope::rebind (tree decl, tree value)
{
  bindings.emplace_back (decl, value);
}

static tree
replace_member (tree *node, int *walk_subtrees, void *data)
{
  tree *pair = (tree *)data;
  if (TREE_CODE (*node) == TREE_CODE (pair[0])
      && operand_equal_p (*node, pair[0], OEP_LEXICOGRAPHIC))
    {
      *node = pair[1];
      *walk_subtrees = 0;
    }
  return NULL_TREE;
}

void
private_scope::substitute (tree object, tree copy)
{
  if (is_by_reference (object))
    rebind (object,
            fold_convert (TREE_TYPE (object), build_fold_addr_expr (copy)));
  else if (DECL_P (object))
    rebind (object, copy);
  else
    {
      tree pair[] = { object, copy };
      mark_addressable (copy);
      walk_tree (&body, replace_member, pair, NULL);
    }
}

/* An OpenMP clause of CODE that carries what the front end's hooks need to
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
              build_call_expr (builtin_decl_explicit (BUILT_IN_FREE), 1, saved),
              destroy);
        }
      after (destroy);
    }
  if (is_gimple_reg_type (type) && (!DECL_P (object) || !POINTER_TYPE_P (type)))
    before (assignment (copy, first ? first : build_zero_cst (type)));
  else if (first && !DECL_P (object))
    before (assignment (copy, first));
  substitute (object, copy);
}

/* A copy of an array or a section whose size is known only at run time.  */
void
private_scope::add_private_buffer (const operand &item,
                                   const std::function<tree (tree)> &source)
{
  storage place = storage_of_operand (item);
  if (!place.bytes)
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
  before (assignment (
      buffer,
      build_call_expr (builtin_decl_explicit (BUILT_IN_MALLOC), 1, bytes)));
  if (source)
    {
      tree elements = build_pointer_type (place.element_type);
      tree size = size_in_bytes (place.element_type);
      tree whole_elements
          = build2 (MULT_EXPR, sizetype,
                    build2 (TRUNC_DIV_EXPR, sizetype,
                            fold_convert (sizetype, bytes), size),
                    size);
      before (build_call_expr (
          builtin_decl_explicit (BUILT_IN_MEMCPY), 3,
          fold_convert (elements, buffer),
          fold_convert (elements, source (unshare_expr (place.address))),
          whole_elements));
    }
  after (build_call_expr (builtin_decl_explicit (BUILT_IN_FREE), 1, buffer));

  tree skipped = fold_build2 (POINTER_DIFF_EXPR, ssizetype,
                              fold_convert (ptr_type_node, place.base),
                              fold_convert (ptr_type_node, place.address));
  tree base
      = declare (place.pointer ? TREE_TYPE (place.pointer)
                               : build_pointer_type (TREE_TYPE (item.object)),
                 NULL_TREE);
  before (assignment (
      base,
      fold_convert (TREE_TYPE (base),
                    fold_build_pointer_plus (buffer, unshare_expr (skipped)))));
  if (!place.pointer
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
  bool behind_pointer = POINTER_TYPE_P (type) && place.is_array;
  if (!is_fixed || behind_pointer)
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

/* Call VISIT with each pair of like scalars in LEFT and RIGHT.  */
static void
for_each_scalar (tree left, tree right,
                 const std::function<void (tree, tree)> &visit)
{
  tree type = TREE_TYPE (left);
  if (TREE_CODE (type) != RECORD_TYPE)
    return visit (left, right);
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL)
      for_each_scalar (
          build3 (COMPONENT_REF, TREE_TYPE (field), left, field, NULL_TREE),
          build3 (COMPONENT_REF, TREE_TYPE (field), right, field, NULL_TREE),
          visit);
}

/* The one scalar type of which TYPE is made, or null.  */
static tree
uniform_scalar (tree type)
{
  type = strip_array_types (type);
  if (TREE_CODE (type) != RECORD_TYPE)
    return TYPE_MAIN_VARIANT (type);
  tree found = NULL_TREE;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL)
      {
        tree scalar = uniform_scalar (TREE_TYPE (field));
        if (!scalar || (found && found != scalar))
          return NULL_TREE;
        found = scalar;
      }
  return found;
}

static bool
check_operator (location_t location, const operand &item, reduction_op op,
                tree type)
{
  if (type && reduction_applies (op, type))
    return true;
  error_at (location, "%<reduction(%s)%> does not apply to the type of %qs",
            reduction_spelling (op), item.text);
  return false;
}

static tree
reduction_marker (tree address, tree bytes, tree scalar, reduction_op op)
{
  return build_call_expr (
      marker_decl (MARKER_REDUCTION), 4, unshare_expr (address),
      fold_convert (ssizetype, unshare_expr (bytes)), build_zero_cst (scalar),
      build_int_cst (integer_type_node, op));
}

void
private_scope::mark_reduction (const operand &item, reduction_op op)
{
  storage place = storage_of_operand (item);
  tree scalar = uniform_scalar (place.element_type);
  if (!place.bytes)
    error_at (location,
              "the size of %qs is not known; give its bounds in the clause",
              item.text);
  else if (check_operator (location, item, op, scalar))
    before (reduction_marker (place.address, place.bytes, scalar, op));
}

static bool
holds_array (tree type)
{
  if (TREE_CODE (type) == RECORD_TYPE)
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && holds_array (TREE_TYPE (field)))
        return true;
  return TREE_CODE (type) == ARRAY_TYPE;
}

void
private_scope::add_reduction (const operand &item, reduction_op op,
                              const std::function<tree (tree, tree)> &finish)
{
  tree original = value_of (item.object);
  tree type = TREE_TYPE (original);
  if (!item.section.is_empty () || POINTER_TYPE_P (type) || holds_array (type)
      || storage_of_operand (item).is_array)
    return mark_reduction (item, op);

  tree copy = declare (type, item.object);
  for_each_scalar (original, copy, [&] (tree whole, tree part) {
    if (!check_operator (location, item, op, TREE_TYPE (part)))
      return;
    before (assignment (part, reduction_identity (op, TREE_TYPE (part))));
    after (finish (unshare_expr (whole), unshare_expr (part)));
  });
  substitute (item.object, copy);
}

void
private_scope::expand_block_operations ()
{
  expand_blocks (&entry);
  expand_blocks (&body);
}

/* Exchange each decl's DECL_VALUE_EXPR with the one in its pair.  */
static void
swap_binding (std::pair<tree, tree> &binding)
{
  tree decl = binding.first;
  tree old = DECL_HAS_VALUE_EXPR_P (decl) ? DECL_VALUE_EXPR (decl) : NULL_TREE;
  if (binding.second)
    SET_DECL_VALUE_EXPR (decl, binding.second);
  DECL_HAS_VALUE_EXPR_P (decl) = binding.second != NULL_TREE;
  binding.second = old;
}

gbind *
private_scope::gimplify ()
{
  /* The gimplifier takes a variable for a register until it meets its
     address, which may be after a use.  */
  for (auto &binding : bindings)
    if (TREE_CODE (tree_strip_nop_conversions (binding.second)) == ADDR_EXPR)
      mark_addressable (
          TREE_OPERAND (tree_strip_nop_conversions (binding.second), 0));

  push_gimplify_context ();
  /* Only a BIND_EXPR tells an enclosing OpenMP construct that the copies are
     each thread's own.  */
  gimple_seq unused = NULL, seq = NULL, inner = NULL, cleanup = NULL;
  tree announce = build3 (BIND_EXPR, void_type_node, variables, NULL, NULL);
  gimplify_and_add (announce, &unused);
  gimplify_and_add (entry, &seq);
  for (auto &binding : bindings)
    swap_binding (binding);
  gimplify_and_add (body, &inner);
  for (auto at = bindings.rbegin (); at != bindings.rend (); ++at)
    swap_binding (*at);
  gimplify_and_add (exit, &cleanup);

  /* The end of a copy's life also shows which loop owns it.  */
  for (tree var = variables; var; var = DECL_CHAIN (var))
    if (!is_gimple_reg (var) && !unscoped.count (var))
      gimple_seq_add_stmt (
          &cleanup, gimple_build_assign (var, build_clobber (TREE_TYPE (var))));
  if (cleanup)
    gimple_seq_add_stmt (&seq,
                         gimple_build_try (inner, cleanup, GIMPLE_TRY_FINALLY));
  else
    gimple_seq_add_seq (&seq, inner);
  annotate_all_with_location (seq, location);

  gbind *bind = gimple_build_bind (variables, seq, NULL_TREE);
  pop_gimplify_context (bind);
  return bind;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take reallocation on assignment out of a compute construct.

   For "a = b + c", gfortran first compares a's shape with the right side's, and
   may call malloc or realloc and change a's descriptor.  A device cannot do so
   for the host.  Where the assignment is sure to run and its shape is known on
   entry, the host does that before the construct.  Otherwise a variable with
   the wrong shape stops the program.  */

#include "front/fortran-nests.h"
#include "ir/construct.h"
#include "gcc/descriptor.h"
#include "construct/items.h"
#include "construct/uses.h"
#include "front/fortran-allocation.h"
#include "construct/storage.h"
#include "construct/storage-view.h"

/* The statements that give a string a new length.  */
static const size_t STRING_STEPS = 8;

static bool
calls (tree code, built_in_function function)
{
  bool found = false;
  for_each_tree (&code, [&] (tree *slot) {
    found |= TREE_CODE (*slot) == FUNCTION_DECL
             && fndecl_built_in_p (*slot, function);
    return !found;
  });
  return found;
}

static bool
calls_any (tree code)
{
  bool found = false;
  for_each_tree (&code, [&] (tree *slot) {
    found |= TREE_CODE (*slot) == CALL_EXPR;
    return !TYPE_P (*slot);
  });
  return found;
}

static tree
without_conversions (tree value)
{
  STRIP_NOPS (value);
  return value;
}

/* P if TEST is "P CODE null", else null.  */
static tree
pointer_tested (tree test, tree_code code)
{
  test = without_conversions (test);
  if (TREE_CODE (test) != code || !integer_zerop (TREE_OPERAND (test, 1))
      || !POINTER_TYPE_P (TREE_TYPE (TREE_OPERAND (test, 0))))
    return NULL_TREE;
  return without_conversions (TREE_OPERAND (test, 0));
}

/* The label of STATEMENT, if it is "if (...) goto LABEL".  */
static tree
conditional_jump (tree statement)
{
  return TREE_CODE (statement) == COND_EXPR
                 && TREE_CODE (COND_EXPR_THEN (statement)) == GOTO_EXPR
             ? GOTO_DESTINATION (COND_EXPR_THEN (statement))
             : NULL_TREE;
}

/* Some statements in a list, and the pointer that they may allocate.  */
struct reallocation
{
  tree pointer;
  size_t end;
};

static size_t
past_label (const std::vector<tree> &statements, size_t start, tree label)
{
  for (size_t index = start; index < statements.size (); index++)
    if (TREE_CODE (statements[index]) == LABEL_EXPR
        && LABEL_EXPR_LABEL (statements[index]) == label)
      return index + 1;
  return 0;
}

/* "if (a.data != 0) { free and allocate, unless it fits } else allocate", which
   comes before an inlined matmul.  Return a.data, or null.  */
static tree
renewed_pointer (tree statement)
{
  return TREE_CODE (statement) == COND_EXPR && COND_EXPR_ELSE (statement)
                 && calls (COND_EXPR_ELSE (statement), BUILT_IN_MALLOC)
                 && calls (COND_EXPR_THEN (statement), BUILT_IN_MALLOC)
                 && calls (COND_EXPR_THEN (statement), BUILT_IN_FREE)
             ? pointer_tested (COND_EXPR_COND (statement), NE_EXPR)
             : NULL_TREE;
}

/* "if (s != 0) goto resize; s = malloc (); goto done; resize: if (length == n)
   goto done; s = realloc (); done: length = n".  Return its last statement, if
   CODE starts so.  */
static tree
new_length (const std::vector<tree> &code, size_t start = 0)
{
  return start + STRING_STEPS <= code.size () && conditional_jump (code[start])
                 && calls (code[start + 1], BUILT_IN_MALLOC)
                 && TREE_CODE (code[start + 2]) == GOTO_EXPR
                 && calls (code[start + 5], BUILT_IN_REALLOC)
                 && TREE_CODE (code[start + 6]) == LABEL_EXPR
                 && TREE_CODE (code[start + 7]) == MODIFY_EXPR
             ? code[start + 7]
             : NULL_TREE;
}

/* A scalar: "if (p != 0) goto done; p = malloc (); done:".  An array:
   "none = a.data == 0; if (none) goto change; ...; goto done; change: ...;
   done:".  */
static reallocation
match_reallocation (const std::vector<tree> &statements, size_t start)
{
  tree first = statements[start];
  reallocation found = { NULL_TREE, 0 };
  if (tree pointer = renewed_pointer (first))
    return { pointer, start + 1 };
  if (new_length (statements, start))
    return { pointer_tested (COND_EXPR_COND (first), NE_EXPR),
             start + STRING_STEPS };
  if (tree done = conditional_jump (first))
    found
        = { pointer_tested (COND_EXPR_COND (first), NE_EXPR),
            DECL_ARTIFICIAL (done) ? past_label (statements, start, done) : 0 };
  else if (TREE_CODE (first) == MODIFY_EXPR)
    {
      found.pointer = pointer_tested (TREE_OPERAND (first, 1), EQ_EXPR);
      size_t next = start + 1;
      while (found.pointer && next < statements.size ()
             && TREE_CODE (statements[next]) != GOTO_EXPR)
        next++;
      if (found.pointer && next < statements.size ())
        found.end = past_label (statements, next,
                                GOTO_DESTINATION (statements[next]));
    }
  if (!found.pointer || !found.end)
    return { NULL_TREE, 0 };

  bool is_array = TREE_CODE (first) == MODIFY_EXPR;
  bool allocates = false;
  for (size_t index = start; index < found.end; index++)
    if (!is_array && TREE_CODE (statements[index]) == GOTO_EXPR)
      return { NULL_TREE, 0 };
    else
      allocates |= calls (statements[index],
                          is_array ? BUILT_IN_REALLOC : BUILT_IN_MALLOC);
  return allocates ? found : reallocation{ NULL_TREE, 0 };
}

/* Whether STATEMENT only gives bounds to an unallocated array, as newer GCCs do
   ahead of a reallocation to quiet a warning.  */
static bool
clears_bounds (tree statement)
{
  if (TREE_CODE (statement) != COND_EXPR)
    return false;
  std::vector<tree> stores = statements_of (COND_EXPR_THEN (statement));
  return stores.size () > 3
         && std::all_of (stores.begin (), stores.end (), [] (tree store) {
              if (TREE_CODE (store) != MODIFY_EXPR
                  || TREE_CODE (TREE_OPERAND (store, 1)) != INTEGER_CST)
                return false;
              tree place = TREE_OPERAND (store, 0);
              return in_descriptor (place) && !is_member (place, "data");
            });
}

/* Let JUMP, if it compares upper bounds, take two empty extents as equal.  */
static void
allow_empty (tree jump)
{
  tree &test = COND_EXPR_COND (jump);
  if (TREE_CODE (test) != NE_EXPR
      || !is_member (TREE_OPERAND (test, 1), "ubound"))
    return;
  tree wanted = TREE_OPERAND (test, 0), upper = TREE_OPERAND (test, 1);
  tree is_used = build2 (GE_EXPR, TREE_TYPE (test),
                         build2 (MAX_EXPR, TREE_TYPE (upper), wanted, upper),
                         member (TREE_OPERAND (upper, 0), "lbound"));
  test
      = build2 (TRUTH_AND_EXPR, TREE_TYPE (test), test, unshare_expr (is_used));
}

/* CODE, which may allocate POINTER, with an error in place of doing so.  */
static tree
only_check (std::vector<tree> code, tree pointer, location_t where)
{
  tree error = shape_error (pointer, where);
  if (tree change = new_length (code))
    return build3 (COND_EXPR, void_type_node,
                   build2 (TRUTH_ORIF_EXPR, boolean_type_node,
                           invert_truthvalue (COND_EXPR_COND (code[0])),
                           compare (NE_EXPR, TREE_OPERAND (change, 0),
                                    TREE_OPERAND (change, 1))),
                   error, NULL_TREE);
  if (renewed_pointer (code[0]))
    COND_EXPR_ELSE (code[0]) = unshare_expr (error);
  if (code.size () == 1)
    {
      for_each_tree (&code[0], [&] (tree *slot) {
        if (TREE_CODE (*slot) == COND_EXPR && *slot != code[0]
            && calls (COND_EXPR_THEN (*slot), BUILT_IN_MALLOC))
          COND_EXPR_THEN (*slot) = unshare_expr (error);
        return true;
      });
      return code[0];
    }
  /* An array's tests end at the first label; a scalar has one.  */
  auto change = std::find_if (code.begin (), code.end () - 1, [] (tree each) {
    return TREE_CODE (each) == LABEL_EXPR;
  });
  if (change == code.end () - 1)
    change = code.begin ();
  for (auto each = code.begin (); each != change; each++)
    if (conditional_jump (*each))
      allow_empty (*each);
  code.insert (code.erase (change + 1, code.end () - 1), error);
  return list_of (code);
}

static bool
stores_in (tree statement, const char *name)
{
  return TREE_CODE (statement) == MODIFY_EXPR
         && is_member (TREE_OPERAND (statement, 0), name);
}

static bool
is_data_pointer (tree value)
{
  return POINTER_TYPE_P (TREE_TYPE (value))
         && VOID_TYPE_P (TREE_TYPE (TREE_TYPE (value)));
}

/* "a.dtype = ...; t = a; t.data = 0; ...; intrinsic (&t, ...); ...;
   none = a.data == 0; free (a.data); a.data = t.data; ...", to the end of a
   list.  The library is to allocate A's new data.  */
struct library_result
{
  tree array = NULL_TREE; /* A, or null if the list is no such thing.  */
  size_t call = 0, none = 0;
};

static library_result
match_library_result (const std::vector<tree> &statements)
{
  library_result found;
  if (statements.size () < 7 || !stores_in (statements[0], "dtype")
      || TREE_CODE (statements[1]) != MODIFY_EXPR
      || !stores_in (statements[2], "data")
      || !integer_zerop (TREE_OPERAND (statements[2], 1)))
    return found;
  tree result = TREE_OPERAND (statements[1], 0);
  for (size_t index = 3; index < statements.size (); index++)
    {
      tree each = statements[index];
      if (TREE_CODE (each) == CALL_EXPR && call_expr_nargs (each)
          && root_variable (CALL_EXPR_ARG (each, 0)) == result)
        found.call = index;
      else if (found.call && stores_in (each, "data")
               && root_variable (TREE_OPERAND (each, 1)) == result)
        found.none = index - 2, found.array = TREE_OPERAND (statements[1], 1);
    }
  return found;
}

/* Make STATEMENTS, which are FOUND, copy the library's result into the array if
   that has its shape.  If not, run OTHERWISE; or if that is null, what they
   did.  */
static void
copy_result_in_place (std::vector<tree> *statements, library_result found,
                      tree otherwise)
{
  tree result = TREE_OPERAND ((*statements)[1], 0),
       data = member (found.array, "data");
  /* Elements with allocatable components take further statements.  */
  if (calls (list_of (
                 { statements->begin () + found.none + 2, statements->end () }),
             BUILT_IN_MALLOC))
    return;
  auto extent = [] (tree array, unsigned place) {
    tree dimension
        = build4 (ARRAY_REF, TREE_TYPE (TREE_TYPE (member (array, "dim"))),
                  member (unshare_expr (array), "dim"), size_int (place),
                  NULL_TREE, NULL_TREE);
    tree lower = member (dimension, "lbound"), type = TREE_TYPE (lower);
    tree span = build2 (MINUS_EXPR, type,
                        member (unshare_expr (dimension), "ubound"), lower);
    return build2 (MAX_EXPR, type,
                   build2 (PLUS_EXPR, type, span, build_one_cst (type)),
                   build_zero_cst (type));
  };
  tree fits = is_set (unshare_expr (data));
  tree bytes = fold_convert (size_type_node,
                             member (member (result, "dtype"), "elem_len"));
  for (unsigned place = 0; place < descriptor_rank (TREE_TYPE (result));
       place++)
    {
      fits = build2 (TRUTH_ANDIF_EXPR, boolean_type_node, fits,
                     compare (EQ_EXPR, extent (found.array, place),
                              extent (result, place)));
      bytes = build2 (MULT_EXPR, size_type_node, bytes,
                      fold_convert (size_type_node, extent (result, place)));
    }
  tree copy = list_of (
      { build_call_expr (builtin_decl_explicit (BUILT_IN_MEMCPY), 3,
                         unshare_expr (data), member (result, "data"), bytes),
        build_call_expr (builtin_decl_explicit (BUILT_IN_FREE), 1,
                         member (result, "data")) });
  if (!otherwise)
    otherwise
        = list_of ({ statements->begin () + found.none, statements->end () });
  statements->resize (found.none);
  statements->push_back (
      build3 (COND_EXPR, void_type_node, fits, copy, otherwise));
}

void
fortran_copy_results_in_place (tree *body, tree function)
{
  for_each_tree (body, [&] (tree *slot) {
    if (TREE_CODE (*slot) != STATEMENT_LIST)
      return !TYPE_P (*slot);
    std::vector<tree> statements = statements_of (*slot);
    library_result found = match_library_result (statements);
    tree variable = found.array ? root_variable (found.array) : NULL_TREE;
    if (!variable
        || (VAR_P (variable) && auto_var_in_fn_p (variable, function)))
      return true;
    copy_result_in_place (&statements, found, NULL_TREE);
    *slot = list_of (statements);
    return false;
  });
}

/* Whether NODE is a user's pointer that may share its target with another.  */
static bool
is_loose_pointer (tree node)
{
  return (TREE_CODE (node) == COMPONENT_REF || VAR_P (node)
          || TREE_CODE (node) == PARM_DECL)
         && DECL_P (root_variable (node)) && is_users (root_variable (node))
         && POINTER_TYPE_P (TREE_TYPE (node))
         && !TYPE_RESTRICT (TREE_TYPE (node));
}

/* Whether POINTER is that of an allocatable.  */
static bool
owns_target (tree pointer)
{
  tree whole = in_descriptor (pointer) ? TREE_OPERAND (pointer, 0) : pointer;
  if (TREE_CODE (whole) == COMPONENT_REF)
    whole = TREE_OPERAND (whole, 1);
  return DECL_P (whole) && lang_hooks.decls.omp_allocatable_p (whole);
}

/* Whether the reference ONE is OTHER, or a part of it.  */
static bool
lies_in (tree one, tree other)
{
  for (; EXPR_P (one); one = TREE_OPERAND (one, 0))
    if (operand_equal_p (one, other, 0))
      return true;
  return one == other;
}

class hoister
{
public:
  hoister (tree function, tree body, const std::set<tree> &own,
           std::vector<tree> *before)
      : function (function), before (before), own (own)
  {
    std::set<tree> labels;
    for_each_tree (&body, [&] (tree *slot) {
      if (TREE_CODE (*slot) == CALL_EXPR && get_callee_fndecl (*slot)
          && fndecl_built_in_p (get_callee_fndecl (*slot), BUILT_IN_FREE))
        freed.push_back (without_conversions (CALL_EXPR_ARG (*slot, 0)));
      if (TREE_CODE (*slot) == LABEL_EXPR)
        labels.insert (LABEL_EXPR_LABEL (*slot));
      if (TREE_CODE (*slot) == GOTO_EXPR
          && labels.count (GOTO_DESTINATION (*slot)))
        loop_heads.insert (GOTO_DESTINATION (*slot));
      if (is_loose_pointer (*slot) && !owns_target (*slot))
        loose_pointers.push_back (*slot);
      return !renewed_pointer (*slot)
             && !(TREE_CODE (*slot) == STATEMENT_LIST
                  && match_library_result (statements_of (*slot)).array);
    });
  }
  void visit (tree *slot, bool certain);

private:
  tree function;
  std::vector<tree> freed;
  std::vector<tree> *before;
  std::set<tree> locals;     /* Declared in the construct.  */
  const std::set<tree> &own; /* Those, and the private ones.  */
  std::set<tree> varying;    /* Locals that depend on what it computes.  */
  std::set<tree> changed;    /* Outer scalars that it may have set.  */
  /* The members and variables that it has used, each as a whole.  */
  std::vector<tree> accessed;
  std::set<tree *> selected_from; /* Places that only lead to one of those.  */
  std::vector<tree> loose_pointers;
  /* Whether it has called a procedure, and one that may be contained.  */
  bool has_called = false, has_called_contained = false;
  std::set<tree> named;        /* Variables that it has used in any way.  */
  std::vector<tree> followed;  /* Those whose elements it has used.  */
  std::map<tree, tree> values; /* Of temporaries, as the host can tell them.  */
  /* ACCESSED before the user's current statement.  */
  size_t accessed_earlier = 0;
  unsigned scope_depth = 0;
  location_t where = input_location; /* Of the latest scope that has one.  */
  bool reads_scalar = false;         /* The last shape came from a variable.  */
  /* Labels that a jump before this point may skip to, or a later one go back
     to; and all of the second kind.  */
  std::set<tree> open_jumps, loop_heads;

  void visit_list (tree *slot, bool certain);
  bool is_freed (tree pointer);
  void keep_result_in_place (std::vector<tree> *statements, bool certain);
  void note (tree statement, bool certain);
  tree on_entry (tree value, const std::map<tree, tree> &renamed);
  bool varies (tree value);
  bool stays_on_device (const std::vector<tree> &code, tree pointer);
  bool callees_reach (tree decl);
  bool may_be_seen (tree pointer);
  bool hoist (const std::vector<tree> &code, tree pointer);
};

/* Whether a procedure that has been called could name DECL.  */
bool
hoister::callees_reach (tree decl)
{
  return has_called && (VAR_P (decl) || TREE_CODE (decl) == PARM_DECL)
         && is_users (decl) && !(VAR_P (decl) && TREE_READONLY (decl))
         && (has_called_contained || DECL_CONTEXT (decl) != function
             || common_member (decl));
}

/* A copy of VALUE that the host can evaluate before the construct, with the
   decls in RENAMED replaced; or null.  */
tree
hoister::on_entry (tree value, const std::map<tree, tree> &renamed)
{
  bool known = true;
  for_each_tree (&value, [&] (tree *slot) {
    tree node = *slot;
    if (renamed.count (node))
      *slot = renamed.at (node);
    else if (values.count (node))
      *slot = unshare_expr (values[node]);
    else if (DECL_P (node))
      known &= (!locals.count (node) || TREE_STATIC (node))
               && !changed.count (node) && !callees_reach (node);
    else if (TREE_CODE (node) == STATEMENT_LIST)
      {
        *slot = list_of (statements_of (node));
        return true;
      }
    else if (EXPR_P (node))
      {
        /* The device may hold newer elements than the host.  */
        if (TREE_CODE (node) == ARRAY_REF)
          {
            tree array = TREE_OPERAND (node, 0);
            known &= TREE_CODE (array) == STRING_CST
                     || (VAR_P (array) && TREE_STATIC (array)
                         && TREE_READONLY (array))
                     || renamed.count (root_variable (array))
                     || (TREE_CODE (array) == COMPONENT_REF
                         && gfortran::is_descriptor (
                             TREE_TYPE (TREE_OPERAND (array, 0))));
          }
        *slot = copy_node (node);
        return known;
      }
    return false;
  });
  return known ? value : NULL_TREE;
}

/* Whether the construct could tell if POINTER got its new data at the start. */
bool
hoister::may_be_seen (tree pointer)
{
  bool is_array = in_descriptor (pointer);
  tree whole = is_array ? TREE_OPERAND (pointer, 0) : pointer;
  for (size_t index = 0; index < accessed_earlier; index++)
    if (lies_in (accessed[index], whole) || lies_in (whole, accessed[index]))
      return true;
  /* The right side may have been read already, as in "a = a(2:)".  */
  for (tree other : followed)
    if (operand_equal_p (other, pointer, 0))
      return true;
  for (tree other : loose_pointers)
    if (is_loose_pointer (pointer) && !lies_in (pointer, other))
      return true;
  return false;
}

/* Have the host run CODE, which may allocate POINTER, if it can.  */
bool
hoister::hoist (const std::vector<tree> &code, tree pointer)
{
  if (!open_jumps.empty () || may_be_seen (pointer))
    return false;
  if (tree change = new_length (code))
    if (named.count (root_variable (pointer))
        || named.count (root_variable (TREE_OPERAND (change, 0))))
      return false;

  /* The code sets some temporaries again that it has read.  */
  tree bind = new_scope ();
  std::map<tree, tree> renamed;
  std::vector<tree> statements;
  tree list = list_of (code);
  for_each_tree (&list, [&] (tree *slot) {
    if (TREE_CODE (*slot) == BIND_EXPR)
      for (tree variable = BIND_EXPR_VARS (*slot); variable;
           variable = DECL_CHAIN (variable))
        if (VAR_P (variable))
          renamed[variable]
              = add_temporary (TREE_TYPE (variable), NULL, function, bind);
    if (TREE_CODE (*slot) == LABEL_EXPR)
      {
        tree label = create_artificial_label (where);
        DECL_CONTEXT (label) = function;
        renamed[LABEL_EXPR_LABEL (*slot)] = label;
      }
    /* An array of gfortran's own is filled through its address.  */
    bool is_scratch
        = TREE_CODE (*slot) == ADDR_EXPR && VAR_P (TREE_OPERAND (*slot, 0))
          && DECL_ARTIFICIAL (TREE_OPERAND (*slot, 0))
          && !TREE_STATIC (TREE_OPERAND (*slot, 0))
          && !named.count (TREE_OPERAND (*slot, 0))
          && TREE_CODE (TREE_TYPE (TREE_OPERAND (*slot, 0))) == ARRAY_TYPE;
    if (TREE_CODE (*slot) != MODIFY_EXPR && !is_scratch)
      return true;
    tree target = get_base_address (TREE_OPERAND (*slot, 0));
    if (locals.count (target) && !renamed.count (target))
      {
        renamed[target]
            = add_temporary (TREE_TYPE (target), NULL, function, bind);
        if (values.count (target))
          statements.push_back (
              assign (renamed[target], unshare_expr (values[target])));
      }
    return true;
  });
  tree copy = on_entry (list, renamed);
  if (!copy)
    return false;
  for_each_tree (&copy, [] (tree *slot) {
    if (TREE_CODE (*slot) == BIND_EXPR)
      BIND_EXPR_VARS (*slot) = BIND_EXPR_BLOCK (*slot) = NULL_TREE;
    return !TYPE_P (*slot);
  });
  statements.push_back (copy);
  BIND_EXPR_BODY (bind) = list_of (statements);
  reads_scalar = false;
  for_each_tree (&BIND_EXPR_BODY (bind), [&] (tree *slot) {
    tree type = DECL_P (*slot) && is_users (*slot) ? TREE_TYPE (*slot)
                                                   : void_type_node;
    reads_scalar
        |= TREE_CODE (*slot) != FIELD_DECL
           && INTEGRAL_TYPE_P (POINTER_TYPE_P (type) ? TREE_TYPE (type) : type);
    return !TYPE_P (*slot);
  });
  before->push_back (bind);
  return true;
}

/* Whether the construct deallocates POINTER, whose data is then the device's
   own affair.  */
bool
hoister::is_freed (tree pointer)
{
  return std::any_of (freed.begin (), freed.end (), [pointer] (tree other) {
    return operand_equal_p (other, pointer, 0);
  });
}

bool
hoister::varies (tree value)
{
  bool found = false;
  for_each_tree (&value, [&] (tree *slot) {
    found |= changed.count (*slot) || varying.count (*slot)
             || (TREE_CODE (*slot) == ARRAY_REF && !in_descriptor (*slot))
             || TREE_CODE (*slot) == CALL_EXPR;
    return !TYPE_P (*slot);
  });
  return found;
}

/* Whether the device is to run CODE, which may allocate POINTER.  A private
   array that has one shape throughout does better without the heap.  */
bool
hoister::stays_on_device (const std::vector<tree> &code, tree pointer)
{
  tree variable = root_variable (pointer);
  if (locals.count (variable) || is_freed (pointer))
    return true;
  auto tests_new_shape = [&] (tree statement) {
    tree test
        = conditional_jump (statement) ? COND_EXPR_COND (statement) : NULL;
    return test && TREE_CODE (test) == NE_EXPR
           && varies (TREE_OPERAND (test, 0));
  };
  return own.count (variable)
         && (renewed_pointer (code[0])
             || std::any_of (code.begin (), code.end (), tests_new_shape));
}

/* Take note of the expression or simple statement NODE.  */
void
hoister::note (tree node, bool certain)
{
  if (DECL_P (node))
    named.insert (node);
  if (TREE_CODE (node) == GOTO_EXPR)
    open_jumps.insert (GOTO_DESTINATION (node));
  if (TREE_CODE (node) == LABEL_EXPR
      && loop_heads.count (LABEL_EXPR_LABEL (node)))
    open_jumps.insert (LABEL_EXPR_LABEL (node));
  else if (TREE_CODE (node) == LABEL_EXPR)
    open_jumps.erase (LABEL_EXPR_LABEL (node));
  if (INDIRECT_REF_P (node))
    {
      tree pointer = without_conversions (TREE_OPERAND (node, 0));
      if (values.count (pointer))
        pointer = without_conversions (values[pointer]);
      if (TREE_CODE (pointer) == COMPONENT_REF)
        followed.push_back (pointer);
    }
  if (TREE_CODE (node) == CALL_EXPR && CALL_EXPR_FN (node))
    {
      tree callee = get_callee_fndecl (node);
      has_called |= !callee
                    || !(fndecl_built_in_p (callee) || DECL_ARTIFICIAL (callee)
                         || startswith (name_of (callee), "_gfortran"));
      has_called_contained |= !callee || decl_function_context (callee);
    }
  if (TREE_CODE (node) == CALL_EXPR)
    for (int index = 0; index < call_expr_nargs (node); index++)
      {
        tree argument = CALL_EXPR_ARG (node, index);
        if (POINTER_TYPE_P (TREE_TYPE (argument)) && !call_expr_flags (node))
          changed.insert (root_variable (argument));
      }
  if (TREE_CODE (node) != MODIFY_EXPR)
    return;

  tree target = TREE_OPERAND (node, 0), source = TREE_OPERAND (node, 1);
  if (locals.count (target))
    {
      if (varies (source))
        varying.insert (target);
      tree value = certain && !TREE_SIDE_EFFECTS (source)
                       ? on_entry (source, {})
                       : NULL_TREE;
      if (value)
        values[target] = value;
      else
        values.erase (target);
      return;
    }
  tree part = target;
  while (TREE_CODE (part) == COMPONENT_REF || TREE_CODE (part) == INDIRECT_REF)
    part = TREE_OPERAND (part, 0);
  if (DECL_P (part))
    changed.insert (part);
}

/* If STATEMENTS have the library allocate an outer variable, make them use the
   data that it has, to which the host gives the right shape.  */
void
hoister::keep_result_in_place (std::vector<tree> *statements, bool certain)
{
  std::vector<tree> &all = *statements;
  library_result found = match_library_result (all);
  tree variable = found.array ? root_variable (found.array) : NULL_TREE;
  if (!variable || own.count (variable)
      || is_freed (member (found.array, "data")))
    return;
  tree shaping = fortran_expand_call (all[found.call], function, found.array);
  if (shaping == all[found.call])
    return copy_result_in_place (statements, found,
                                 shape_error (found.array, where));

  /* The shape follows from the arguments' descriptors, but for their data. That
     of "pack" needs its mask, which only the device may have; that of "reshape"
     needs all that follows its source.  */
  std::vector<tree> code = { all[0] };
  const char *callee = name_of (get_callee_fndecl (all[found.call]));
  certain &= !startswith (callee, "_gfortran_pack");
  bool needs_data = false;
  for (size_t index = 3; index < found.call; index++)
    {
      tree each = all[index];
      bool sets = TREE_CODE (each) == MODIFY_EXPR;
      if (TREE_CODE (each) == CALL_EXPR || (needs_data && calls_any (each)))
        certain = false;
      else if (needs_data ? TREE_CODE (each) != DECL_EXPR
                          : sets && !is_data_pointer (TREE_OPERAND (each, 0))
                                && !TREE_SIDE_EFFECTS (TREE_OPERAND (each, 1))
                                && locals.count (
                                    get_base_address (TREE_OPERAND (each, 0))))
        code.push_back (each);
      needs_data
          |= sets && startswith (callee, "_gfortran_reshape")
             && TREE_OPERAND (each, 0) == CALL_EXPR_ARG (all[found.call], 1);
    }
  certain &= needs_data || !startswith (callee, "_gfortran_reshape");
  code.push_back (shaping);
  if (scope_depth <= 1)
    accessed_earlier = accessed.size ();
  tree pointer = member (found.array, "data");
  if (!certain || !hoist (code, pointer) || reads_scalar || needs_data)
    all[found.call] = list_of (
        { only_check ({ shaping }, pointer, where), all[found.call] });
  all.resize (found.none);
  all.erase (all.begin () + 2);
  all.erase (all.begin ());
}

void
hoister::visit_list (tree *slot, bool certain)
{
  std::vector<tree> statements = statements_of (*slot), kept;
  keep_result_in_place (&statements, certain);
  statements.erase (
      std::remove_if (statements.begin (), statements.end (), clears_bounds),
      statements.end ());
  for (size_t index = 0; index < statements.size ();)
    {
      if (scope_depth <= 1)
        accessed_earlier = accessed.size ();
      reallocation found = match_reallocation (statements, index);
      std::vector<tree> code (&statements[index],
                              statements.data () + MAX (found.end, index));
      if (!found.pointer || stays_on_device (code, found.pointer))
        {
          kept.push_back (statements[index++]);
          visit (&kept.back (), certain);
          continue;
        }
      /* The device may have another value of a scalar than the host had.  */
      if (!certain || !hoist (code, found.pointer) || reads_scalar)
        kept.push_back (
            only_check (code, found.pointer, EXPR_LOC_OR_LOC (code[0], where)));
      index = found.end;
    }
  *slot = list_of (kept);
}

/* CERTAIN says that *SLOT runs exactly once.  */
void
hoister::visit (tree *slot, bool certain)
{
  for_each_tree (slot, [&] (tree *inner) {
    tree node = *inner;
    if (TREE_CODE (node) == STATEMENT_LIST)
      visit_list (inner, certain && inner == slot);
    else if (TREE_CODE (node) == BIND_EXPR)
      {
        for (tree variable = BIND_EXPR_VARS (node); variable;
             variable = DECL_CHAIN (variable))
          locals.insert (variable);
        if (certain && inner == slot)
          fortran_drop_inlined_product (node);
        where = EXPR_LOC_OR_LOC (node, where);
        scope_depth++;
        visit (&BIND_EXPR_BODY (node), certain && inner == slot);
        scope_depth--;
      }
    else
      {
        bool selects
            = TREE_CODE (node) == COMPONENT_REF || INDIRECT_REF_P (node);
        if ((selects || DECL_P (node)) && !selected_from.count (inner))
          accessed.push_back (node);
        if (selects)
          selected_from.insert (&TREE_OPERAND (node, 0));
        note (node, certain && inner == slot);
        return !TYPE_P (node);
      }
    return false;
  });
}

void
fortran_hoist_reallocation (tree *body, tree function,
                            const std::set<tree> &own,
                            std::vector<tree> *before)
{
  if (calls (*body, BUILT_IN_MALLOC) || calls (*body, BUILT_IN_FREE))
    hoister (function, *body, own, before).visit (body, true);
}

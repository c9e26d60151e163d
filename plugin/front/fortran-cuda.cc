/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Allocate and free CUDA Fortran's variables, and call its modules.

   gfortran frees memory in many places that the source does not show.  Each is
   found by the variable's name alone, which is safe because the runtime hands
   on to the C library whatever is not its own.  */

#include "front/fortran-cuda.h"
#include "common/cuda-fortran.h"
#include "construct/storage.h"
#include "gcc/thunks.h"
#include "gcc/words.h"

static tree
site_address (location_t location, tree function)
{
  return constant_words ("__accplug_site", site_words (location, function));
}

tree
fortran_place_variable (const located_site &site, tree node, tree function)
{
  construct directive;
  construct_from_tree (node, &directive);
  const operand &variable = directive.clauses[0].operands[0];
  storage place = storage_of_operand (variable);
  if (!place.pointer || !place.bytes)
    {
      error_at (site.location, "%qs cannot be a device or pinned variable",
                variable.text);
      return build_empty_stmt (site.location);
    }
  return assign (
      unshare_expr (place.pointer),
      runtime_call (site.location, "accplug_place_variable",
                    { site_address (site.location, function),
                      string_address (variable.text), unshare_expr (place.base),
                      unshare_expr (place.bytes), word (site.placement) },
                    ptr_type_node));
}

/* gfortran describes a scalar C pointer by its value where that is no dummy,
   and not by its address.  Mend that in the DESCRIPTORS of FUNCTION.  */
static void
describe_c_pointers (tree function, const std::set<tree> &descriptors)
{
  for_each_tree (&DECL_SAVED_TREE (function), [&] (tree *slot) {
    tree field = TREE_CODE (*slot) == MODIFY_EXPR ? TREE_OPERAND (*slot, 0)
                                                  : NULL_TREE;
    if (field && TREE_CODE (field) == COMPONENT_REF
        && descriptors.count (TREE_OPERAND (field, 0)))
      {
        tree value = tree_strip_nop_conversions (TREE_OPERAND (*slot, 1));
        if (TREE_CODE (value) != POINTER_PLUS_EXPR
            && POINTER_TYPE_P (TREE_TYPE (value))
            && VOID_TYPE_P (TREE_TYPE (TREE_TYPE (value))))
          {
            mark_addressable (value);
            TREE_OPERAND (*slot, 1)
                = build_fold_addr_expr_with_type (value, TREE_TYPE (field));
          }
      }
    return !TYPE_P (*slot);
  });
}

/* Add to *DESCRIPTORS those of CALL's arguments that describe C pointers.  */
static void
note_c_pointers (tree call, std::set<tree> *descriptors)
{
  for (int index = 0; index < call_expr_nargs (call); index++)
    for_each_tree (&CALL_EXPR_ARG (call, index), [&] (tree *slot) {
      tree type
          = VAR_P (*slot) ? TYPE_IDENTIFIER (TREE_TYPE (*slot)) : NULL_TREE;
      if (type && id_equal (type, "array00_void"))
        descriptors->insert (*slot);
      return !TYPE_P (*slot);
    });
}

static bool
names_any (tree pointer, const fortran_rewrite &rewrite)
{
  return find_tree (&pointer, [&] (tree node) {
    return DECL_P (node)
           && std::any_of (rewrite.cuda_names,
                           rewrite.cuda_names + rewrite.cuda_name_count,
                           [node] (const char *name) {
                             return strcmp (name, name_of (node)) == 0;
                           });
  });
}

/* What takes the place of CALL, which stands at WHERE.  */
static tree
edited_call (tree call, location_t where, tree function,
             const fortran_rewrite &rewrite, std::set<tree> *c_pointers)
{
  tree callee = get_callee_fndecl (call);
  if (!callee)
    return call;
  if (startswith (name_of (callee), CUDA_FORTRAN_PREFIX))
    {
      note_c_pointers (call, c_pointers);
      runtime_function (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (callee)),
                        TREE_TYPE (callee));
      return build2 (COMPOUND_EXPR, TREE_TYPE (call),
                     runtime_call (where, "accplug_note_call",
                                   { site_address (where, function) }),
                     call);
    }
  bool frees = fndecl_built_in_p (callee, BUILT_IN_FREE);
  if (!(frees || fndecl_built_in_p (callee, BUILT_IN_REALLOC))
      || !names_any (CALL_EXPR_ARG (call, 0), rewrite))
    return call;
  return frees ? runtime_call (where, "accplug_free_variable",
                               { CALL_EXPR_ARG (call, 0) })
               : runtime_call (
                   where, "accplug_resize_variable",
                   { CALL_EXPR_ARG (call, 0), CALL_EXPR_ARG (call, 1) },
                   TREE_TYPE (call));
}

void
fortran_edit_cuda_calls (tree function, const fortran_rewrite &rewrite)
{
  location_t where = DECL_SOURCE_LOCATION (function);
  std::set<tree> done, c_pointers;
  for_each_tree (&DECL_SAVED_TREE (function), [&] (tree *slot) {
    construct directive;
    where = EXPR_LOC_OR_LOC (*slot, where);
    if (construct_from_tree (*slot, &directive))
      {
        if (directive_is_compute (directive.kind))
          for_each_tree (&directive.body, [&] (tree *inner) {
            if (TREE_CODE (*inner) == CALL_EXPR)
              done.insert (*inner);
            return !TYPE_P (*inner);
          });
      }
    else if (TREE_CODE (*slot) == CALL_EXPR && done.insert (*slot).second)
      *slot = edited_call (*slot, where, function, rewrite, &c_pointers);
    return !TYPE_P (*slot);
  });
  if (!c_pointers.empty ())
    describe_c_pointers (function, c_pointers);
}

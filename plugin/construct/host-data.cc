/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make the body of a host_data construct see device addresses.

   In: the construct.  Out: its body, with each listed object replaced by a
   private copy that lies on the device, or that points there.  */

#include "construct/emit.h"
#include "construct/items.h"
#include "construct/storage-view.h"

struct substitution
{
  tree from, to;
};

typedef std::vector<substitution> substitutions;

/* A new variable that starts as VALUE and passes for the lvalue ORIGINAL.  */
static tree
private_copy (tree original, tree value, gimple_seq *seq)
{
  tree type = TREE_TYPE (original);
  tree copy = create_tmp_var (type);
  /* create_tmp_var drops the variant, where gfortran keeps an array's shape. */
  if (lang_GNU_Fortran ())
    TREE_TYPE (copy) = type;
  if (DECL_P (original))
    {
      DECL_NAME (copy) = DECL_NAME (original);
      if (lang_GNU_Fortran ())
        DECL_LANG_SPECIFIC (copy) = DECL_LANG_SPECIFIC (original);
    }
  TREE_ADDRESSABLE (copy) = !DECL_P (original) || TREE_ADDRESSABLE (original)
                            || AGGREGATE_TYPE_P (type)
                            || is_global_var (original);
  if (value)
    gimplify_assign (copy, unshare_expr (fold_convert (type, value)), seq);
  return copy;
}

/* Replace the lvalue HOLDER by a copy whose first word is DEVICE.  */
static void
redirect (tree holder, tree device, substitutions *changes, gimple_seq *seq)
{
  tree copy = private_copy (holder, NULL_TREE, seq);
  tree first = copy;
  while (TREE_CODE (TREE_TYPE (first)) == RECORD_TYPE)
    first = field_of (first, TYPE_FIELDS (TREE_TYPE (first)));

  /* The body may pass on a dummy argument itself, which may be absent.  */
  tree argument
      = INDIRECT_REF_P (holder) && DECL_P (TREE_OPERAND (holder, 0))
                && (lang_GNU_Fortran ()
                    || TREE_CODE (TREE_TYPE (TREE_OPERAND (holder, 0)))
                           == REFERENCE_TYPE)
            ? TREE_OPERAND (holder, 0)
            : NULL_TREE;
  tree exists = argument ? is_set (argument) : boolean_true_node;
  if (first != copy)
    gimplify_and_add (build3 (COND_EXPR, void_type_node, unshare_expr (exists),
                              build2 (MODIFY_EXPR, void_type_node, copy,
                                      unshare_expr (holder)),
                              NULL_TREE),
                      seq);
  gimplify_assign (first, fold_convert (TREE_TYPE (first), device), seq);
  if (!argument)
    {
      changes->push_back ({ holder, copy });
      return;
    }
  tree type = TREE_TYPE (argument);
  tree address = build3 (COND_EXPR, type, exists,
                         build_fold_addr_expr_with_type (copy, type), argument);
  changes->push_back ({ argument, private_copy (argument, address, seq) });
}

static void
substitute_item (const item &entry, tree device, substitutions *changes,
                 gimple_seq *seq)
{
  const storage &place = entry.place;
  if (!place.holder)
    {
      tree object = entry.source.object;
      tree pointer = get_initialized_tmp_var (
          fold_convert (build_pointer_type (TREE_TYPE (object)), device), seq,
          NULL, false);
      changes->push_back (
          { object, build1 (INDIRECT_REF, TREE_TYPE (object), pointer) });
      return;
    }

  redirect (place.holder, device, changes, seq);
  /* An assumed-shape array is both a pointer and a descriptor.  */
  if (place.descriptor && DECL_P (place.holder)
      && POINTER_TYPE_P (TREE_TYPE (place.holder)))
    redirect (place.descriptor, device, changes, seq);
}

static tree
substitute_at (tree *node, int *walk_subtrees, void *data)
{
  for (const substitution &change : *static_cast<substitutions *> (data))
    if (*node == change.from
        || (EXPR_P (*node) && TREE_CODE (*node) == TREE_CODE (change.from)
            && operand_equal_p (*node, change.from)))
      {
        *node = unshare_expr (change.to);
        *walk_subtrees = 0;
        break;
      }
  if (TYPE_P (*node))
    *walk_subtrees = 0;
  return NULL_TREE;
}

void
expand_host_data (const construct &directive, gimple_seq *seq)
{
  tree condition = evaluate_if (directive, seq);
  std::vector<item> items = items_of (directive, seq);
  substitutions changes;
  if (!items.empty ())
    {
      item_table table = item_table_fill (directive, items, seq);
      gimple_seq call = NULL;
      gimplify_and_add (runtime_call (directive.location, "accplug_use_device",
                                      { table.directive,
                                        build_fold_addr_expr (table.items) }),
                        &call);
      emit_when (condition, call, seq);
      for (size_t index = 0; index < items.size (); index++)
        {
          tree device = get_initialized_tmp_var (
              fold_convert (ptr_type_node, item_table_base (table, index)), seq,
              NULL, false);
          substitute_item (items[index], device, &changes, seq);
        }
      item_table_end (table, seq);
    }

  tree body = directive.body;
  walk_tree (&body, substitute_at, &changes, NULL);
  emit_guarded_body (body, NULL, seq);
}

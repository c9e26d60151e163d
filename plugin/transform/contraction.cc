/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Contract to a scalar an array that the region allocates, and that only takes
   a value from one statement to others of the same iteration.

   Fusion leaves such arrays where gfortran has made a temporary, as for a shift
   or a mask.  */

#include "transform/reshape.h"
#include "gcc/edit.h"

/* The accesses to BASE, if the first is a store whose value all others find;
   else none.  */
static std::vector<gimple *>
passing_accesses (region_model &model, int base)
{
  std::vector<gimple *> found;
  const expr *element = NULL;
  tree type = NULL_TREE;
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const region_access &access = model.accesses[index];
      if (model.bases[access.base].candidates.count (base))
        return {};
      if (access.base != base)
        continue;
      const expr *offset = model.abstract->accesses[index].offset;
      if (!offset || !model.access_notes[index].is_scalar
          || !gimple_assign_single_p (access.stmt))
        return {};
      offset = expr_simplify (model.abstract, offset);
      if (found.empty ())
        element = offset, type = TREE_TYPE (access.ref);
      found.push_back (access.stmt);
      basic_block first = found[0]->bb, own = access.stmt->bb;
      if (offset != element || !gimple_store_p (found[0])
          || !types_compatible_p (type, TREE_TYPE (access.ref))
          || model.home (own) != model.home (first)
          || !dominated_by_p (CDI_DOMINATORS, own, first))
        return {};
    }
  return found;
}

static void
contract (const std::vector<gimple *> &accesses)
{
  tree scalar = create_tmp_reg (
      TYPE_MAIN_VARIANT (TREE_TYPE (gimple_assign_lhs (accesses[0]))));
  for (gimple *stmt : accesses)
    {
      unlink_stmt_vdef (stmt);
      if (gimple_store_p (stmt))
        gimple_assign_set_lhs (stmt, scalar);
      else
        gimple_assign_set_rhs1 (stmt, scalar);
      update_stmt (stmt);
    }
}

/* Whether all that the region does with the pointer of BASE is to reach its
   elements, and then free it in *RELEASES.  */
static bool
is_only_storage (region_model &model, int index, std::vector<gcall *> *releases)
{
  const region_base &base = model.bases[index];
  bool holds = base.kind == BASE_ALLOCATION && !base.escapes
               && gimple_call_builtin_p (SSA_NAME_DEF_STMT (base.node),
                                         BUILT_IN_MALLOC);
  for (gcall *call : holds ? calls_of_function () : std::vector<gcall *> ())
    if (gimple_call_builtin_p (call, BUILT_IN_FREE) || is_reallocation (call))
      {
        int freed = model.base_of_pointer (gimple_call_arg (call, 0));
        holds &= freed < 0 || !model.bases[freed].candidates.count (index);
        holds &= freed != index || !is_reallocation (call);
        if (freed == index)
          releases->push_back (call);
      }
  return holds && base.compared.empty ();
}

void
contract_arrays (region_model &model)
{
  if (model.assumptions ())
    return;
  std::vector<std::vector<gimple *>> arrays;
  std::vector<gcall *> calls;
  for (int base = 0; base < model.described_bases; base++)
    {
      std::vector<gcall *> releases;
      if (!is_only_storage (model, base, &releases))
        continue;
      std::vector<gimple *> accesses = passing_accesses (model, base);
      if (accesses.empty ())
        continue;
      arrays.push_back (accesses);
      calls.insert (calls.end (), releases.begin (), releases.end ());
      calls.push_back (
          as_a<gcall *> (SSA_NAME_DEF_STMT (model.bases[base].node)));
    }
  for (const auto &accesses : arrays)
    contract (accesses);
  for (gcall *call : calls)
    replace_call (call, NULL,
                  gimple_call_lhs (call) ? build_int_cst (ptr_type_node, 1)
                                         : NULL_TREE);
  renew_after_editing ();
}

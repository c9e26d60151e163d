/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Unroll the short loops over arrays that the front end has made, such as those
   of "std::min ({ a, b, c })" or "ij(:, n) = [i, j]".

   GCC's early passes then dissolve the arrays, and the loop around has plain
   scalars.  */

#include "alias/escape.h"
#include "extract/study.h"
#include "gcc/edit.h"
#include "transform/prepare.h"

#include "pass_manager.h"

static const int MOST_ITERATIONS = 4;
static const unsigned MOST_BLOCKS = 8;

static bool
is_short_temporary (tree object)
{
  tree type = TREE_TYPE (object);
  return VAR_P (object) && auto_var_in_fn_p (object, cfun->decl)
         && DECL_ARTIFICIAL (object)
         && (!DECL_NAME (object)
             || strchr (IDENTIFIER_POINTER (DECL_NAME (object)), '.'))
         && TREE_CODE (type) == ARRAY_TYPE
         && IN_RANGE (int_size_in_bytes (type), 1,
                      MOST_ITERATIONS * int_size_in_bytes (TREE_TYPE (type)));
}

static bool
walks_temporary (class loop *loop)
{
  bool found = false, has_directive = false;
  auto note = [&] (gimple *stmt) {
    has_directive |= marker_of (stmt) == MARKER_LOOP;
    for_each_operand (stmt, [&] (tree operand, unsigned) {
      if (TREE_CODE (operand) == ADDR_EXPR)
        operand = TREE_OPERAND (operand, 0);
      tree object = get_base_address (operand);
      found |= object && is_short_temporary (object);
    });
  };
  for (basic_block block : blocks_of (loop))
    for_each_phi_and_stmt (block, note);
  return found && !has_directive;
}

/* Mark those of the current function, and no others, to be unrolled.  */
static bool
choose_loops ()
{
  std::set<class loop *> chosen;
  for (class loop *loop : loops_list (cfun, LI_ONLY_INNERMOST))
    if (loop_depth (loop) > 1 && loop->num_nodes <= MOST_BLOCKS
        && walks_temporary (loop))
      chosen.insert (loop);
  if (!chosen.empty ())
    for (class loop *loop : loops_list (cfun, 0))
      loop->unroll = chosen.count (loop) ? MOST_ITERATIONS + 1 : 1;
  return !chosen.empty ();
}

void
unroll_temporary_loops (const region &outlined)
{
  bool found = false;
  within (outlined.function, [&] { found = choose_loops (); });
  if (!found)
    return;
  push_cfun (DECL_STRUCT_FUNCTION (outlined.function));
  static opt_pass *unroller = make_pass_complete_unrolli (g);
  opt_pass *own = current_pass;
  execute_one_pass (unroller);
  current_pass = own;
  for (class loop *loop : loops_list (cfun, 0))
    loop->unroll = 0;
  cgraph_edge::rebuild_edges ();
  g->get_passes ()->execute_early_local_passes ();
  pop_cfun ();
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Have GCC inline the functions that only wrap compute constructs, so that
   those of neighbouring calls become neighbours.

   Its early passes, which alone come before the regions are lowered, take such
   a function for too large.  */

#include "gcc/edit.h"
#include "gcc/options.h"
#include "ir/directive-calls.h"
#include "transform/prepare.h"

/* The most constructs that a wrapper may come to, and the most calls of it.  */
static const int WRAPPED_LIMIT = 8, CALLS_LIMIT = 8;

/* How many constructs NODE runs, if it does nothing else of note; else 0.  */
static int
wrapped_constructs (cgraph_node *node, std::map<cgraph_node *, int> *known)
{
  if (region_of_function (node->decl))
    return 1;
  function *body = DECL_STRUCT_FUNCTION (node->decl);
  /* A recursive call finds none.  */
  if (!known->insert ({ node, 0 }).second || !node->has_gimple_body_p ()
      || !body || !body->cfg || node->indirect_calls
      || node->get_availability () <= AVAIL_INTERPOSABLE
      || DECL_UNINLINABLE (node->decl) || number_of_loops (body) > 1
      || lookup_attribute ("noinline", DECL_ATTRIBUTES (node->decl)))
    return (*known)[node];
  int total = 0;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    {
      data_call_kind kind = data_call (call->call_stmt).kind;
      if (kind == DATA_CALL_BEGIN || kind == DATA_CALL_END
          || (gimple_call_flags (call->call_stmt) & ECF_CONST))
        continue;
      int count
          = wrapped_constructs (call->callee->ultimate_alias_target (), known);
      if (!count)
        return 0;
      total += count;
    }
  return (*known)[node] = total <= WRAPPED_LIMIT ? total : 0;
}

void
inline_wrappers ()
{
  if (!optimize || optimize_size || flag_no_inline
      || !optimisation_enabled ("fusion"))
    return;
  std::map<cgraph_node *, int> known;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    {
      if (region_of_function (node->decl) || !wrapped_constructs (node, &known))
        continue;
      int calls = 0;
      bool has_company = false;
      for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        {
          calls++;
          has_company |= bb_loop_depth (call->call_stmt->bb) > 0;
          for (cgraph_edge *other = call->caller->callees; other;
               other = other->next_callee)
            has_company
                |= other != call && wrapped_constructs (other->callee, &known);
        }
      if (has_company && calls <= CALLS_LIMIT)
        DECL_DISREGARD_INLINE_LIMITS (node->decl) = 1;
    }
}

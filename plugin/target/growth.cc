/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Leave some calls in a function that would grow too large.

   In: a prepared function, whose callees are flattened already.  Out: its
   largest callees stay calls, unless it has just one call.  A tree of calls
   would otherwise multiply at each level.  So does the end of a long chain of
   routines, since each of them is compiled with all that it has inlined.  */

#include "target/growth.h"
#include "gcc/edit.h"
#include "gcc/options.h"
#include "gcc/statements.h"
#include "ir/region.h"
#include "target/prepare.h"

/* In statements.  */
static const long LARGEST_FLATTENED = 10000, LEAST_LEFT = 500;

/* A chain is cut where it has this many functions and statements.  */
static const long LONGEST_CHAIN = 8, LEAST_CHAIN_STATEMENTS = 100;

static long
statements_in (cgraph_node *node)
{
  function *body = DECL_STRUCT_FUNCTION (node->decl);
  long count = 0;
  basic_block block;
  if (body && body->cfg)
    FOR_EACH_BB_FN (block, body)
      for_each_stmt (block, [&] (gimple *) { count++; });
  return count;
}

/* prepare_routines keeps these, whether they are called or not.  */
static bool
is_exported_copy (tree function)
{
  return cgraph_node::get (function)->force_output
         && !region_of_function (function);
}

static void
leave_as_call (cgraph_node *callee)
{
  forbid_inlining (callee->decl);
  add_attribute (callee->decl, TOO_LARGE_ATTRIBUTE);
  compute_fn_summary (callee, true);
  if (options.info)
    inform (DECL_SOURCE_LOCATION (callee->decl),
            "this function is too large to inline at each of its calls");
}

unsigned
limit_growth (function *fn)
{
  if (!is_prepared (fn->decl))
    return 0;
  std::vector<cgraph_node *> callees;
  std::map<cgraph_node *, long> calls, sizes;
  long total = 0;
  for (cgraph_edge *call = cgraph_node::get (fn->decl)->callees; call;
       call = call->next_callee)
    {
      cgraph_node *callee = call->callee;
      if (!is_prepared (callee->decl) || DECL_UNINLINABLE (callee->decl)
          || callee->decl == fn->decl)
        continue;
      if (!calls[callee]++)
        {
          callees.push_back (callee);
          sizes[callee] = statements_in (callee);
        }
      total += sizes[callee];
    }
  std::stable_sort (callees.begin (), callees.end (),
                    [&] (cgraph_node *one, cgraph_node *other) {
                      return sizes[one] > sizes[other];
                    });
  for (cgraph_node *callee : callees)
    if (total > LARGEST_FLATTENED && sizes[callee] >= LEAST_LEFT
        && (calls[callee] > 1 || callees.size () > 1))
      {
        total -= calls[callee] * sizes[callee];
        leave_as_call (callee);
      }

  /* For each function, the most routines that are inlined in one another.  */
  static std::map<tree, long> chains;
  long longest = 0;
  for (cgraph_node *callee : callees)
    if (DECL_UNINLINABLE (callee->decl))
      continue;
    else if (chains[callee->decl] >= LONGEST_CHAIN
             && sizes[callee] >= LEAST_CHAIN_STATEMENTS
             && is_exported_copy (fn->decl))
      leave_as_call (callee);
    else
      longest = MAX (longest, chains[callee->decl]);
  chains[fn->decl] = longest + is_exported_copy (fn->decl);
  return 0;
}

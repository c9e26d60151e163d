/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep a path that a GPU cannot run from refusing the whole file.

   A statement is certain if only the tests of its loops, and paths that end the
   program, can lead round it.  Kernels hold copies of statements, so they are
   known by their places in the source.  */

#include "target/unrunnable.h"
#include "gcc/edit.h"
#include "gcc/refuse.h"
#include "gcc/words.h"
#include "target/random.h"

typedef std::pair<location_t, std::string> statement_key;

static std::set<statement_key> certain, choices;
static std::map<location_t, const char *> callers;

static statement_key
key_of (const gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return { LOCATION_LOCUS (gimple_location (stmt)),
           callee                  ? symbol_name (callee)
           : is_gimple_call (stmt) ? "*"
                                   : "" };
}

bool
is_choice (const gimple *stmt)
{
  return choices.count (key_of (stmt));
}

bool
is_certain (const gimple *stmt)
{
  return certain.count (key_of (stmt)) && !is_choice (stmt);
}

void
note_choice (const gimple *stmt)
{
  choices.insert (key_of (stmt));
}

const char *
caller_name (const gimple *stmt)
{
  auto found = callers.find (key_of (stmt).first);
  return found == callers.end () ? user_name (source_function (stmt))
                                 : found->second;
}

static bool
is_always_run (basic_block block)
{
  class loop *loop = block->loop_father;
  for (; loop && loop_outer (loop); loop = loop_outer (loop))
    {
      for (edge back : loop->header->preds)
        if (flow_bb_inside_loop_p (loop, back->src)
            && !dominated_by_p (CDI_DOMINATORS, back->src, block))
          return false;
      block = loop->header;
    }
  std::vector<greturn *> returns = returns_of_function ();
  for (greturn *last : returns)
    if (!dominated_by_p (CDI_DOMINATORS, gimple_bb (last), block))
      return false;
  return !returns.empty ();
}

/* A kernel's copy of CALL will not know where it was inlined.  */
static void
blame_user (gcall *call)
{
  location_t place = LOCATION_LOCUS (statement_location (call));
  tree block = gimple_block (call), function = source_function (call);
  if (in_system_header_at (gimple_location (call)))
    gimple_set_location (call, block ? set_block (place, block) : place);
  /* A region is named after its function, and then a dot.  */
  std::string name = spoken_name (function);
  if (!callers.count (place))
    callers[place] = xstrdup (name.substr (0, name.find ('.')).c_str ());
}

void
note_certain_statements (cgraph_node *function)
{
  static std::set<cgraph_node *> seen;
  if (!seen.insert (function).second)
    return;
  std::vector<cgraph_node *> callees;
  push_cfun (DECL_STRUCT_FUNCTION (function->decl));
  for (gcall *call : calls_of_function ())
    blame_user (call);
  calculate_dominance_info (CDI_DOMINATORS);
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (is_always_run (block))
      for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
        {
          gimple *stmt = gsi_stmt (at);
          certain.insert (key_of (stmt));
          tree callee
              = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL;
          if (callee && visible_body (callee))
            callees.push_back (visible_body (callee));
        }
  free_dominance_info (CDI_DOMINATORS);
  pop_cfun ();
  for (cgraph_node *callee : callees)
    note_certain_statements (callee);
}

void
stop_before (gimple *stmt, const std::string &reason)
{
  expanded_location place = expand_location (statement_location (stmt));
  std::string message = std::string (place.file ? place.file : "") + ":"
                        + std::to_string (place.line) + ": accplug: " + reason
                        + "\n";
  end_before (stmt, "accplug_device_stop",
              { string_address (message.c_str ()) });
}

void
stop_if (gimple *stmt, tree_code code, tree left, tree right,
         const std::string &reason)
{
  gimple *before = gimple_build_nop (), *failure = gimple_build_nop ();
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_insert_before (&at, before, GSI_SAME_STMT);
  at = gsi_start_bb (insert_cond_bb (
      gimple_bb (before), before,
      gimple_build_cond (code, left, right, NULL_TREE, NULL_TREE),
      profile_probability::never ()));
  gimple_set_location (failure, statement_location (stmt));
  gsi_insert_after (&at, failure, GSI_NEW_STMT);
  stop_before (failure, reason);
}

/* Return whether the rest of STMT's block is gone.  */
static bool
cut_statement (gimple *stmt, const std::string &reason)
{
  /* A construct of this file has its own copy of a routine that draws.  */
  if (has_keyed_copy (stmt))
    {
      stop_before (stmt, reason);
      return true;
    }
  if (is_certain (stmt))
    {
      refuse (stmt, "%s", reason.c_str ());
      return false;
    }
  std::string cause = reason.substr (0, reason.find (';'));
  caution (stmt, cause + "; the program stops if device code gets here");
  stop_before (stmt, cause);
  return true;
}

void
cut_unrunnable (const std::function<std::string (gimple *)> &obstacle)
{
  /* Only the first obstacle on each path is worth a word.  */
  std::vector<basic_block> pending
      = { single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun)) };
  std::set<basic_block> seen;
  for (size_t next = 0; next < pending.size (); next++)
    {
      basic_block block = pending[next];
      for (auto at = gsi_start_nondebug_bb (block); !gsi_end_p (at);
           gsi_next_nondebug (&at))
        {
          std::string reason = obstacle (gsi_stmt (at));
          if (!reason.empty () && cut_statement (gsi_stmt (at), reason))
            break;
        }
      for (edge out : block->succs)
        if (out->dest->index != EXIT_BLOCK && seen.insert (out->dest).second)
          pending.push_back (out->dest);
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Name the cooperative version of routines, and tie each call of it to that
   code.

   A routine may be recursive, so a call is built before its target is.  */

#include "target/cooperative.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "common/levels.h"
#include "ir/routine.h"

/* By cooperative_name: this file's own code, or null where it has none.  */
static std::map<std::string, tree> own_code;
static std::set<tree> placeholders;

unsigned
cooperative_levels (tree decl)
{
  const routine *directive = routine_find (decl);
  switch (directive ? directive->level : CLAUSE_SEQ)
    {
    case CLAUSE_GANG:
      return LEVELS_ALL;
    case CLAUSE_WORKER:
      return LEVELS_BLOCK;
    case CLAUSE_VECTOR:
      return LEVEL_VECTOR;
    default:
      return 0;
    }
}

unsigned
cooperative_levels_of_call (const gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return callee && !(gimple_call_flags (stmt) & (ECF_CONST | ECF_NORETURN))
             ? cooperative_levels (callee)
             : 0;
}

std::string
cooperative_name (const std::string &name, unsigned levels,
                  accplug_target target)
{
  return name
         + (target == ACCPLUG_TARGET_NVPTX ? "$"
            : target == ACCPLUG_TARGET_SIM ? ".acc_sim_"
                                           : ".acc_multicore_")
         + (levels == LEVELS_ALL     ? "gang"
            : levels == LEVELS_BLOCK ? "worker"
                                     : "vector");
}

tree
cooperative_version (tree decl, accplug_target target, size_t words)
{
  static std::map<std::pair<std::string, size_t>, tree> known;
  std::string name = cooperative_name (symbol_name (decl),
                                       cooperative_levels (decl), target);
  tree &code = known[{ name, words }];
  if (code)
    return code;

  bool is_gpu = target == ACCPLUG_TARGET_NVPTX;
  std::vector<tree> types (is_gpu ? words : 2,
                           is_gpu ? uint64_type_node : ptr_type_node);
  code = keep (external_function (name.c_str (),
                                  build_function_type_array (unsigned_type_node,
                                                             (int)types.size (),
                                                             types.data ())));
  placeholders.insert (code);
  if (visible_body (decl))
    own_code.emplace (name, NULL_TREE);
  else if (!is_gpu)
    {
      DECL_WEAK (code) = 1;
      add_attribute (code, "weak");
    }
  return code;
}

bool
is_cooperative_version (tree decl)
{
  return placeholders.count (decl);
}

void
cooperative_record (tree decl, unsigned levels, accplug_target target,
                    tree code)
{
  own_code[cooperative_name (symbol_name (decl), levels, target)] = keep (code);
}

bool
fit_cooperative_call (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  if (!is_cooperative_version (callee))
    return false;
  auto own = own_code.find (symbol_name (callee));
  if (own != own_code.end () && own->second)
    redirect_call (call, own->second);
  else if (own != own_code.end ())
    replace_call (call, NULL, NULL_TREE);
  return true;
}

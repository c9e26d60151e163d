/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make device code reach globals through their device addresses.

   Each variable has a slot, which the runtime fills from the present table
   before a launch.  A function loads the slots that it needs on entry.  */

#include "target/globals.h"
#include "common/abi-image.h"
#include "gcc/edit.h"
#include "gcc/variables.h"
#include "gcc/descriptor.h"
#include "gcc/keep.h"

static std::map<std::string, unsigned> slots;
static std::vector<tree> constants;

unsigned
slot_count ()
{
  return slots.size ();
}

const std::vector<tree> &
device_constants ()
{
  return constants;
}

static bool
is_global (tree node)
{
  return node && VAR_P (node) && is_global_var (node);
}

static bool is_constant (tree decl, int depth = 0);

static tree
find_host_address (tree *node, int *, void *depth)
{
  return TREE_CODE (*node) == FUNCTION_DECL
                 || (is_global (*node) && !is_constant (*node, *(int *)depth))
             ? *node
             : NULL_TREE;
}

/* Whether DECL's value is known, and holds no address but those of its like.
   The limit on DEPTH ends a cycle.  */
static bool
is_constant (tree decl, int depth)
{
  if (!TREE_READONLY (decl) || ++depth > 8)
    return false;
  tree value = ctor_for_folding (decl);
  return value != error_mark_node
         && !walk_tree (&value, find_host_address, &depth, NULL);
}

static tree device_constant (tree decl);

static tree
replace_constants (tree *node, int *, void *)
{
  if (is_global (*node))
    *node = device_constant (*node);
  return NULL_TREE;
}

static tree
device_constant (tree decl)
{
  static std::map<tree, tree> copies;
  if (copies.count (decl))
    return copies[decl];

  tree copy = keep (build_decl (DECL_SOURCE_LOCATION (keep (decl)), VAR_DECL,
                                create_tmp_var_name ("accplug_constant"),
                                TREE_TYPE (decl)));
  copies[decl] = copies[copy] = copy;
  SET_DECL_ASSEMBLER_NAME (copy, DECL_NAME (copy));
  SET_DECL_ALIGN (copy, DECL_ALIGN (decl));
  TREE_STATIC (copy) = TREE_READONLY (copy) = TREE_ADDRESSABLE (copy) = 1;
  DECL_ARTIFICIAL (copy) = DECL_IGNORED_P (copy) = 1;
  add_attribute (copy, "no_icf");
  DECL_INITIAL (copy) = unshare_expr (ctor_for_folding (decl));
  walk_tree (&DECL_INITIAL (copy), replace_constants, NULL, NULL);
  varpool_node::add (copy);
  varpool_node::get (copy)->force_output = 1;
  constants.push_back (copy);
  return copy;
}

namespace
{
struct redirection
{
  accplug_target target;
  needs *wanted;
  gimple *statement;
  gimple_seq on_entry;
  std::map<tree, tree> addresses;
};
}

/* Fortran makes a decl of a module's variable for each use of the module.  */
static global_use &
use_of (redirection *state, tree decl, unsigned *slot = NULL)
{
  unsigned number
      = slots.emplace (symbol_name (decl), slots.size ()).first->second;
  if (slot)
    *slot = number;
  global_use &use = state->wanted->globals[number];
  if (!use.decl)
    use.decl = keep (decl);
  return use;
}

static tree
device_address (redirection *state, tree decl)
{
  tree &address = state->addresses[decl];
  if (address)
    return address;
  unsigned slot;
  use_of (state, decl, &slot);
  mark_addressable (decl);
  if (state->target == ACCPLUG_TARGET_SIM)
    return address
           = append_call (&state->on_entry, "accplug_sim_global", ptr_type_node,
                          { build_fold_addr_expr (decl) });
  std::string load = "ld.global.nc.u64 %0, [" ACCPLUG_IMAGE_SLOTS "+"
                     + std::to_string (slot * sizeof (uint64_t)) + "];";
  return address = append_ptx (&state->on_entry, ptr_type_node, load.c_str ());
}

/* Whether anything may be written through POINTER or what derives from it.  */
static bool
may_write_through (tree pointer, std::set<tree> *seen)
{
  if (TREE_CODE (pointer) != SSA_NAME)
    return true;
  if (!seen->insert (pointer).second)
    return false;
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, pointer)
    {
      gimple *user = USE_STMT (use);
      tree result = is_a<gphi *> (user) ? gimple_phi_result (user)
                                        : gimple_get_lhs (user);
      if (gimple_vdef (user) || is_a<greturn *> (user))
        {
          /* A copy of an aggregate may only read.  */
          tree base = gimple_assign_load_p (user) ? get_base_address (result)
                                                  : NULL_TREE;
          if (!base
              || (TREE_CODE (base) == MEM_REF
                  && TREE_OPERAND (base, 0) == pointer))
            return true;
        }
      else if (result && !gimple_assign_load_p (user)
               && may_write_through (result, seen))
        return true;
    }
  return false;
}

static global_use *
noted_use (void *data, tree base)
{
  redirection *state = static_cast<redirection *> (data);
  base = get_base_address (base);
  return is_global (base) && !is_constant (base) ? &use_of (state, base) : NULL;
}

static void
follow_descriptors (global_use *use)
{
  for (const auto &pointer : pointers_in_type (TREE_TYPE (use->decl)))
    if (pointer.second)
      use->followed[pointer.first] = true;
}

static bool
note_load (gimple *statement, tree base, tree reference, void *data)
{
  global_use *use = noted_use (data, base);
  if (!use)
    return false;
  poly_int64 offset;
  std::set<tree> seen;
  if (!get_addr_base_and_unit_offset (reference, &offset))
    follow_descriptors (use);
  else
    for (const auto &pointer : pointers_in_type (TREE_TYPE (reference)))
      use->followed[offset.to_constant () + pointer.first]
          |= !is_gimple_assign (statement)
             || may_write_through (gimple_assign_lhs (statement), &seen);
  return false;
}

static bool
note_store (gimple *, tree base, tree, void *data)
{
  if (global_use *use = noted_use (data, base))
    use->is_written = true;
  return false;
}

static bool
note_address (gimple *statement, tree base, tree, void *data)
{
  if (global_use *use = noted_use (data, base))
    {
      std::set<tree> seen;
      use->is_written
          |= !TREE_READONLY (use->decl)
             && (!is_gimple_assign (statement)
                 || may_write_through (gimple_assign_lhs (statement), &seen));
      follow_descriptors (use);
    }
  return false;
}

/* What device code uses for the global DECL.  */
static tree
redirected (redirection *state, tree decl)
{
  if (!is_constant (decl))
    return object_at (device_address (state, decl), decl);
  return state->target == ACCPLUG_TARGET_NVPTX ? device_constant (decl) : decl;
}

void
redirect_globals (accplug_target target, needs *wanted)
{
  redirection state = { target, wanted, NULL, NULL, {} };
  for (gimple *statement : statements_of_function (true))
    if (!is_gimple_debug (statement))
      {
        state.statement = statement;
        walk_stmt_load_store_addr_ops (statement, &state, note_load, note_store,
                                       note_address);
        replace_variables (
            statement, is_global,
            [&] (tree decl) { return redirected (&state, decl); },
            &state.on_entry);
      }
  insert_on_entry (state.on_entry);
}

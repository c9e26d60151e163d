/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give device code the host's own addresses.

   Until code is fitted to a target, each is a call of a const function, in
   which the analysis sees no memory.  A GPU then reads it from an array of its
   image, which the runtime fills when it loads that.  */

#include "target/host-words.h"
#include "common/abi-image.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "gcc/statements.h"

static const char ADDRESS_QUERY[] = "__accplug_host_address";
static const char HANDLE_QUERY[] = "__accplug_handle";
static const char LOAD_QUERY[] = "__accplug_host_load";
static const char CAST_QUERY[] = "__accplug_cast";

static word_list asked, in_images;

const word_list &
host_words_of_images ()
{
  return in_images;
}

static size_t
place_in (word_list *list, tree address)
{
  for (size_t index = 0; index < list->size (); index++)
    if (operand_equal_p ((*list)[index], address))
      return index;
  list->push_back (keep (unshare_expr_without_location (address)));
  return list->size () - 1;
}

static tree
append_query (gimple_seq *sequence, const char *name, tree argument)
{
  static std::map<std::string, tree> decls;
  tree &decl = decls[name];
  if (!decl)
    {
      tree type = POINTER_TYPE_P (TREE_TYPE (argument)) ? ptr_type_node
                                                        : uint64_type_node;
      decl = keep (external_function (
          name, build_function_type_list (uint64_type_node, type, NULL_TREE)));
      TREE_READONLY (decl) = 1;
      add_attribute (decl, "leaf");
    }
  gcall *call = gimple_build_call (decl, 1, argument);
  gimple_call_set_lhs (call, make_ssa_name (uint64_type_node, call));
  gimple_seq_add_stmt (sequence, call);
  return gimple_call_lhs (call);
}

tree
append_host_address (gimple_seq *sequence, tree address)
{
  /* Nothing else may refer to it until the query is answered.  */
  tree object = get_base_address (TREE_OPERAND (address, 0));
  if (symtab_node *node = DECL_P (object) ? symtab_node::get (object) : NULL)
    node->force_output |= node->definition && !DECL_EXTERNAL (object);
  if (DECL_P (object))
    TREE_ADDRESSABLE (object) = 1;
  return append_query (sequence, ADDRESS_QUERY,
                       word ((HOST_WIDE_INT)place_in (&asked, address)));
}

tree
append_handle (gimple_seq *sequence, tree pointer)
{
  if (TREE_CODE (pointer) == ADDR_EXPR && is_gimple_ip_invariant (pointer))
    return append_host_address (sequence, pointer);
  return append_query (sequence, HANDLE_QUERY, pointer);
}

tree
append_host_load (gimple_seq *sequence, tree address)
{
  return append_query (sequence, LOAD_QUERY, address);
}

tree
append_cast_answer (gimple_seq *sequence, tree question)
{
  return append_query (sequence, CAST_QUERY, question);
}

static bool
is_handed_back (tree pointer, std::set<tree> *seen)
{
  if (!pointer || TREE_CODE (pointer) != SSA_NAME
      || !POINTER_TYPE_P (TREE_TYPE (pointer))
      || !seen->insert (pointer).second)
    return false;
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, pointer)
    {
      gimple *user = USE_STMT (use);
      tree callee = is_gimple_call (user) ? gimple_call_fndecl (user) : NULL;
      if (callee
              ? strcmp (symbol_name (callee), HANDLE_QUERY) == 0
              : !gimple_vuse (user) && is_handed_back (result_of (user), seen))
        return true;
    }
  return false;
}

bool
is_handed_back (tree pointer)
{
  std::set<tree> seen;
  return is_handed_back (pointer, &seen);
}

bool
is_host_word_query (tree callee)
{
  for (const char *name :
       { ADDRESS_QUERY, HANDLE_QUERY, LOAD_QUERY, CAST_QUERY })
    if (strcmp (symbol_name (callee), name) == 0)
      return true;
  return false;
}

tree
answer_host_word_query (gimple_seq *sequence, gcall *call, unsigned target)
{
  const char *name = symbol_name (gimple_call_fndecl (call));
  tree given = gimple_call_arg (call, 0);
  bool on_gpu = target == ACCPLUG_TARGET_NVPTX;
  if (strcmp (name, HANDLE_QUERY) == 0)
    return gimple_convert (sequence, uint64_type_node, given);
  if (on_gpu && strcmp (name, ADDRESS_QUERY) != 0)
    return append_query (sequence, "__accplug_host_word", given);
  if (strcmp (name, CAST_QUERY) == 0)
    return append_call (sequence, "accplug_cast_answer", uint64_type_node,
                        { given });
  if (strcmp (name, LOAD_QUERY) == 0)
    return append_load (sequence, uint64_type_node,
                        gimple_convert (sequence, ptr_type_node, given), 0);

  tree address = asked[tree_to_uhwi (given)];
  if (!on_gpu)
    {
      tree value = make_ssa_name (uint64_type_node);
      gimple_seq_add_stmt (
          sequence,
          gimple_build_assign (value, NOP_EXPR, unshare_expr (address)));
      return value;
    }
  size_t offset = place_in (&in_images, address) * sizeof (uint64_t);
  std::string load = "ld.global.nc.u64 %0, [" ACCPLUG_IMAGE_HOST "+"
                     + std::to_string (offset) + "];";
  return append_ptx (sequence, uint64_type_node, load.c_str ());
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Have the host make a call for device code.

   The host's function is compiled with the program, so the call has its own
   prototype, and finds its library however that was linked.  Constants stay
   in that function, and are not sent.  */

#include "target/host-call.h"
#include "common/abi-channel.h"
#include "gcc/edit.h"
#include "gcc/optimize.h"
#include "target/host-words.h"

tree
new_packet ()
{
  tree packet = create_tmp_var (
      build_array_type_nelts (uint64_type_node,
                              sizeof (accplug_packet) / sizeof (uint64_t)),
      "output");
  TREE_ADDRESSABLE (packet) = 1;
  return packet;
}

gimple *
origin_of (tree value)
{
  gimple *stmt
      = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
  return stmt && gimple_assign_ssa_name_copy_p (stmt)
             ? origin_of (gimple_assign_rhs1 (stmt))
             : stmt;
}

/* VALUE, or the constant of which it is a copy.  */
static tree
simplest (tree value)
{
  gimple *stmt = origin_of (value);
  return stmt && gimple_assign_single_p (stmt)
                 && is_gimple_min_invariant (gimple_assign_rhs1 (stmt))
             ? gimple_assign_rhs1 (stmt)
             : value;
}

host_call::host_call (gcall *place, tree packet, bool starts)
    : place (place), packet (packet),
      function (IDENTIFIER_POINTER (
                    clone_function_name_numbered ("accplug", "output")),
                LOCATION_LOCUS (gimple_location (place)),
                launcher_optimization_node ()),
      in_body (function, &body)
{
  DECL_IGNORED_P (function.decl) = 1;
  function.add_param (ptr_type_node);
  function.add_param (ptr_type_node);
  if (starts)
    send ("accplug_output_begin", {});
}

void
host_call::send (const char *name, const std::vector<tree> &operands)
{
  std::vector<tree> arguments = { build_fold_addr_expr (packet) };
  for (tree each : operands)
    arguments.push_back (
        POINTER_TYPE_P (TREE_TYPE (each))
            ? unshare_expr (each)
            : gimple_convert (&sequence, uint64_type_node, each));
  /* It only reads what it is to send.  */
  std::string effects = ". w ";
  for (size_t at = 0;
       at < operands.size () && POINTER_TYPE_P (TREE_TYPE (operands[at])); at++)
    effects += "r ";
  append_call (&sequence, name, void_type_node, arguments, effects.c_str ());
}

tree
host_call::next_argument ()
{
  return emit_value (memory_at (
      ptr_type_node,
      offset_by (function.params[1], (int)sizeof (void *) * argument_count++)));
}

tree
host_call::value (tree given)
{
  given = simplest (given);
  tree type = TYPE_MAIN_VARIANT (TREE_TYPE (given));
  if (is_gimple_ip_invariant (given))
    return unshare_expr (given);
  if (INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= 64)
    {
      send ("accplug_output_word", { given });
      return emit_value (
          fold_convert (type, memory_at (uint64_type_node, next_argument ())));
    }
  if (type == double_type_node)
    send ("accplug_output_word", { gimple_build (&sequence, VIEW_CONVERT_EXPR,
                                                 uint64_type_node, given) });
  else
    {
      tree copy = create_tmp_var (type);
      TREE_ADDRESSABLE (copy) = 1;
      gimple_seq_add_stmt (&sequence,
                           gimple_build_assign (copy, unshare_expr (given)));
      send ("accplug_output_bytes",
            { build_fold_addr_expr (copy), TYPE_SIZE_UNIT (type) });
    }
  tree received = new_variable (type);
  emit (gimple_build_assign (received, memory_at (type, next_argument ())));
  return received;
}

tree
host_call::object (tree pointer, tree type)
{
  return address_of_variable (
      value (fold_build2 (MEM_REF, TYPE_MAIN_VARIANT (type), pointer,
                          build_int_cst (ptr_type_node, 0))));
}

tree
host_call::handle (tree pointer)
{
  pointer = simplest (pointer);
  if (is_gimple_ip_invariant (pointer))
    return unshare_expr (pointer);
  /* The host reads such a variable as stderr for itself.  */
  gimple *load = origin_of (pointer);
  tree variable
      = load && gimple_assign_load_p (load) ? gimple_assign_rhs1 (load) : NULL;
  if (variable && VAR_P (variable) && DECL_EXTERNAL (variable)
      && DECL_IN_SYSTEM_HEADER (variable))
    {
      tree copy = new_variable (TREE_TYPE (pointer));
      emit (gimple_build_assign (copy, variable));
      return copy;
    }
  return emit_value (
      fold_convert (ptr_type_node, value (append_handle (&sequence, pointer))));
}

static bool
is_literal (tree pointer)
{
  return TREE_CODE (pointer) == ADDR_EXPR && is_gimple_ip_invariant (pointer)
         && TREE_CODE (get_base_address (TREE_OPERAND (pointer, 0)))
                == STRING_CST;
}

tree
host_call::bytes (tree pointer, tree count)
{
  if (is_literal (simplest (pointer)))
    return value (pointer);
  send ("accplug_output_bytes", { pointer, count });
  return next_argument ();
}

tree
host_call::text (tree pointer, tree limit, int width)
{
  if (is_literal (simplest (pointer)))
    return value (pointer);
  send ("accplug_output_text",
        { pointer, limit ? limit : word (-1), word (width) });
  return next_argument ();
}

tree
host_call::formatted (tree pointer, tree format, unsigned number)
{
  if (is_literal (simplest (pointer)))
    return value (pointer);
  send ("accplug_output_formatted", { format, pointer, word (number) });
  tree copy = next_argument ();
  tree address = fold_convert (ptr_type_node, handle (pointer));
  return emit_value (
      build3 (COND_EXPR, ptr_type_node,
              build2 (NE_EXPR, boolean_type_node, copy, null_pointer_node),
              copy, address));
}

tree
host_call::array (tree descriptor)
{
  send ("accplug_output_array", { descriptor });
  return next_argument ();
}

void
host_call::finish (const std::vector<tree> &arguments, tree result, bool ends)
{
  /* A fortified printf's own body can only be inlined, with its options.  */
  tree callee = gimple_call_fndecl (place);
  if (lookup_attribute ("always_inline", DECL_ATTRIBUTES (callee))
      && lookup_attribute ("gnu_inline", DECL_ATTRIBUTES (callee)))
    callee = external_function (symbol_name (callee), TREE_TYPE (callee));
  emit_plain_call (callee, arguments);
  function.finish (body);
  cgraph_node::get (function.decl)->force_output = 1;

  send ("accplug_output_call",
        { append_host_address (&sequence,
                               build_fold_addr_expr (function.decl)) });
  if (ends)
    send ("accplug_output_end", {});
  replace_call (place, sequence, result);
}

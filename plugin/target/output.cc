/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn the output of C and C++ into messages to the host.

   In: a function in SSA form, before anything is inlined into it.  Out: it
   sends the arguments of each call of printf's family and of ostream's
   inserters, and the host makes the call.  */

#include "target/output.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"
#include "gcc/refuse.h"
#include "target/host-call.h"
#include "target/host-words.h"
#include "target/unrunnable.h"

/* The arguments of C's function for output, one letter each: a value, a stream,
   text, a format, or bytes whose size is the product of the next two.  After a
   colon stands the one that is its result, if that is not zero.  */
static const char *
signature_of (const gcall *call)
{
  static const std::map<std::string, const char *> signatures
      = { { "printf", "f" },     { "__printf_chk", "vf" },
          { "fprintf", "sf" },   { "__fprintf_chk", "svf" },
          { "dprintf", "vf" },   { "__dprintf_chk", "vvf" },
          { "puts", "t" },       { "fputs", "ts" },
          { "putchar", "v:0" },  { "fputc", "vs:0" },
          { "putc", "vs:0" },    { "fflush", "s" },
          { "fwrite", "bvvs:2" } };
  tree callee = gimple_call_fndecl (call);
  auto found = signatures.find (callee ? symbol_name (callee) : "");
  if (found == signatures.end ()
      || (visible_body (callee) && !DECL_EXTERNAL (callee))
      || gimple_call_va_arg_pack_p (call)
      || gimple_call_num_args (call) < strcspn (found->second, ":"))
    return NULL;
  return found->second;
}

namespace
{
/* What a format says of one argument.  */
struct conversion
{
  char letter;
  bool is_wide;
  tree precision;
};
}

/* Read a width or a precision at *AT.  A star takes an argument of CALL: the
   one that it numbers, counted from FIRST, or else *NEXT.  */
static tree
read_size (const char **at, gcall *call, unsigned first, unsigned *next)
{
  bool is_star = **at == '*';
  char *end;
  unsigned long number = strtoul (*at + is_star, &end, 10);
  *at = end + (is_star && *end == '$');
  if (!is_star)
    return word ((HOST_WIDE_INT)number);
  unsigned long index = *end == '$' ? first + number - 1 : (*next)++;
  return index < gimple_call_num_args (call) ? gimple_call_arg (call, index)
                                             : NULL_TREE;
}

/* The conversions of FORMAT, by the number of CALL's argument.  */
static std::map<unsigned, conversion>
read_format (const char *format, gcall *call, unsigned first)
{
  std::map<unsigned, conversion> found;
  unsigned next = first;
  for (const char *at = format; (at = strchr (at, '%')) && *++at; at += !!*at)
    {
      size_t digits = strspn (at, "0123456789");
      unsigned place = at[digits] == '$' ? strtoul (at, NULL, 10) : 0;
      at += place ? digits + 1 : 0;
      at += strspn (at, "-+ #0'I");
      read_size (&at, call, first, &next);
      tree precision = NULL_TREE;
      if (*at == '.')
        precision = read_size (&++at, call, first, &next);
      bool is_wide = *at == 'l' || *at == 'S';
      at += strspn (at, "hlLqjzZt");
      if (*at != '%' && *at != 'm')
        found[place ? first + place - 1 : next++]
            = { (char)TOLOWER (*at), is_wide, precision };
    }
  return found;
}

static bool
is_text (tree type)
{
  return TREE_CODE (type) == POINTER_TYPE
         && TREE_CODE (TREE_TYPE (type)) == INTEGER_TYPE
         && TYPE_PRECISION (TREE_TYPE (type)) == BITS_PER_UNIT;
}

/* The letters of the string at POINTER, if they are known.  */
static const char *
known_text (tree pointer)
{
  gimple *copy = origin_of (pointer);
  return c_getstr (copy && gimple_assign_single_p (copy) && !gimple_vuse (copy)
                       ? gimple_assign_rhs1 (copy)
                       : pointer);
}

/* Add the arguments of CALL from FIRST on, which follow a format.  Where that
   is not known, the device reads it: a pointer's type does not tell.  */
static void
add_formatted (host_call *sent, gcall *call, unsigned first,
               std::vector<tree> *arguments)
{
  const char *format = known_text (gimple_call_arg (call, first - 1));
  std::map<unsigned, conversion> uses
      = read_format (format ? format : "", call, first);
  for (unsigned index = first; index < gimple_call_num_args (call); index++)
    {
      tree given = gimple_call_arg (call, index), type = TREE_TYPE (given);
      conversion use = uses[index];
      arguments->push_back (
          !POINTER_TYPE_P (type) ? sent->value (given)
          : !format ? sent->formatted (given, gimple_call_arg (call, first - 1),
                                       index - first)
          : use.letter == 's'
              ? sent->text (given, use.precision, use.is_wide ? 4 : 1)
          /* The count of "%n" stays with the host.  */
          : use.letter == 'n' ? sent->state ()
                              : sent->handle (given));
    }
}

static void
send_stdio_call (gcall *call, const char *signature)
{
  host_call sent (call, new_packet (), true);
  std::vector<tree> arguments;
  for (unsigned index = 0; ISALPHA (*signature); index++, signature++)
    {
      tree given = gimple_call_arg (call, index);
      arguments.push_back (
          *signature == 'v'   ? sent.value (given)
          : *signature == 's' ? sent.handle (given)
          : *signature != 'b'
              ? sent.text (given)
              : sent.bytes (given, gimple_build (&sent.sequence, MULT_EXPR,
                                                 size_type_node,
                                                 gimple_call_arg (call, 1),
                                                 gimple_call_arg (call, 2))));
      if (*signature == 'f')
        add_formatted (&sent, call, index + 1, &arguments);
    }
  sent.finish (arguments,
               *signature ? gimple_call_arg (call, signature[1] - '0') : NULL,
               true);
}

/* The complete record that POINTER points to, or null.  */
static tree
record_at (tree pointer)
{
  tree type
      = TREE_TYPE (TREE_CODE (pointer) == ADDR_EXPR ? TREE_OPERAND (pointer, 0)
                                                    : TREE_TYPE (pointer));
  return TREE_CODE (type) == RECORD_TYPE && COMPLETE_TYPE_P (type) ? type
                                                                   : NULL_TREE;
}

/* Whether CALL is of a library's function that takes an ostream and returns it,
   and whose other arguments can be sent.  */
static bool
is_inserter (gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  if (!callee || !lang_GNU_CXX () || !DECL_IN_SYSTEM_HEADER (callee))
    return false;
  tree item = TYPE_ARG_TYPES (TREE_TYPE (callee));
  if (!item || !is_stream (TREE_VALUE (item))
      || !is_stream (TREE_TYPE (TREE_TYPE (callee)))
      || TREE_CODE (TREE_TYPE (TREE_TYPE (callee))) != REFERENCE_TYPE)
    return false;
  for (unsigned index = 1; (item = TREE_CHAIN (item)); index++)
    {
      tree type = TREE_VALUE (item);
      /* Other libraries take their objects by a reference to a base.  */
      if (TREE_CODE (type) == REFERENCE_TYPE
          && startswith (symbol_name (callee), "_ZSt"))
        if (tree record = record_at (gimple_call_arg (stmt, index)))
          type = record;
      if (TREE_CODE (type) == POINTER_TYPE
              ? !is_text (type) && !VOID_TYPE_P (TREE_TYPE (type))
                    && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type))
              : contains_pointer (type) || TREE_ADDRESSABLE (type))
        return false;
    }
  return true;
}

/* The inserter that goes on with CALL's result, whenever CALL is made.  */
static gcall *
next_inserter (gcall *call)
{
  gimple *user = call;
  tree result;
  use_operand_p use;
  do
    if (!(result = gimple_get_lhs (user)) || TREE_CODE (result) != SSA_NAME
        || !single_imm_use (result, &use, &user))
      return NULL;
  while (gimple_assign_ssa_name_copy_p (user));
  return is_inserter (user) && gimple_call_arg (user, 0) == result
                 && user->bb->loop_father == call->bb->loop_father
                 && dominated_by_p (CDI_POST_DOMINATORS, call->bb, user->bb)
             ? as_a<gcall *> (user)
             : NULL;
}

/* One message holds a whole CHAIN, so that lines do not mix.  */
static void
send_inserters (const std::vector<gcall *> &chain)
{
  tree packet = new_packet (), stream = gimple_call_arg (chain[0], 0);
  for (gcall *call : chain)
    {
      host_call sent (call, packet, call == chain[0]);
      std::vector<tree> arguments = { sent.handle (stream) };
      tree item = TYPE_ARG_TYPES (TREE_TYPE (gimple_call_fndecl (call)));
      unsigned count = gimple_call_num_args (call);
      for (unsigned index = 1; index < count; index++)
        {
          tree type = TREE_VALUE (item = TREE_CHAIN (item));
          tree given = gimple_call_arg (call, index);
          arguments.push_back (!POINTER_TYPE_P (type) ? sent.value (given)
                               : TREE_CODE (type) == REFERENCE_TYPE
                                   ? sent.object (given, record_at (given))
                               : !is_text (type)   ? sent.handle (given)
                               : index + 1 < count ? sent.bytes (
                                     given, gimple_call_arg (call, index + 1))
                                                   : sent.text (given));
        }
      sent.finish (arguments, unshare_expr (stream), call == chain.back ());
    }
}

/* Whether CALL is of a member that sets or tells the state of a stream.  */
static bool
is_stream_member (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  if (!callee || TREE_CODE (TREE_TYPE (callee)) != METHOD_TYPE
      || DECL_CXX_CONSTRUCTOR_P (callee) || DECL_CXX_DESTRUCTOR_P (callee))
    return false;
  const char *name = symbol_name (callee);
  name += strspn (name, "_ZNK");
  for (unsigned index = 1; index < gimple_call_num_args (call); index++)
    if (!INTEGRAL_TYPE_P (TREE_TYPE (gimple_call_arg (call, index))))
      return false;
  return startswith (name, "St8ios_base") || startswith (name, "St9basic_iosI");
}

static void
send_stream_member (gcall *call)
{
  tree result = gimple_call_lhs (call);
  if (result && (TREE_CODE (result) != SSA_NAME || !has_zero_uses (result)))
    {
      const char *reason = "device code cannot see the state of a stream";
      caution (call, std::string (reason)
                         + "; the program stops if device code gets here");
      stop_before (call, reason);
      return;
    }
  /* The state is a virtual base.  Only the host can read where that lies, three
     words before the stream's virtual functions.  */
  tree object = gimple_call_arg (call, 0);
  gimple *sum = origin_of (object);
  bool is_base = sum && is_gimple_assign (sum)
                 && gimple_assign_rhs_code (sum) == POINTER_PLUS_EXPR
                 && TREE_CODE (gimple_assign_rhs2 (sum)) == SSA_NAME;
  host_call sent (call, new_packet (), true);
  object = sent.handle (is_base ? gimple_assign_rhs1 (sum) : object);
  if (is_base)
    {
      tree table = emit_value (memory_at (ptr_type_node, object));
      object = emit_value (offset_by (
          object, memory_at (long_integer_type_node,
                             offset_by (table, -3 * (int)sizeof (void *)))));
    }
  std::vector<tree> arguments = { object };
  for (unsigned index = 1; index < gimple_call_num_args (call); index++)
    arguments.push_back (sent.value (gimple_call_arg (call, index)));
  sent.finish (arguments, NULL_TREE, true);
}

/* The numbers of CALL's arguments that are streams.  */
static std::vector<unsigned>
stream_arguments (const gcall *call)
{
  std::vector<unsigned> found;
  tree type = gimple_call_fntype (call);
  tree item = type ? TYPE_ARG_TYPES (type) : NULL_TREE;
  for (unsigned index = 0; item && index < gimple_call_num_args (call);
       index++, item = TREE_CHAIN (item))
    if (is_stream (TREE_VALUE (item))
        && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, index))))
      found.push_back (index);
  return found;
}

/* A stream that is passed on must not be copied to the device.  */
static void
pass_handles (gcall *call)
{
  gimple_seq sequence = NULL;
  for (unsigned index : stream_arguments (call))
    {
      tree stream = gimple_call_arg (call, index);
      gimple_call_set_arg (call, index,
                           gimple_convert (&sequence, TREE_TYPE (stream),
                                           append_handle (&sequence, stream)));
    }
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  update_stmt (call);
}

bool
is_output (const gcall *call)
{
  return signature_of (call) || !stream_arguments (call).empty ()
         || is_stream_member (call) || is_fortran_output (call);
}

void
send_output ()
{
  send_fortran_output ();
  std::vector<std::vector<gcall *>> chains;
  std::set<gcall *> followers;
  std::vector<gcall *> inserters, members;
  for (gcall *call : calls_of_function ())
    if (const char *signature = signature_of (call))
      send_stdio_call (call, signature);
    else if (is_inserter (call))
      inserters.push_back (call);
    else if (is_stream_member (call))
      members.push_back (call);
    else if (is_output (call))
      pass_handles (call);
  if (inserters.empty () && members.empty ())
    return;

  calculate_dominance_info (CDI_POST_DOMINATORS);
  for (gcall *call : inserters)
    followers.insert (next_inserter (call));
  for (gcall *call : inserters)
    if (!followers.count (call))
      for (chains.emplace_back (); call; call = next_inserter (call))
        chains.back ().push_back (call);
  free_dominance_info (CDI_POST_DOMINATORS);
  for (const std::vector<gcall *> &chain : chains)
    send_inserters (chain);
  for (gcall *call : members)
    send_stream_member (call);
}

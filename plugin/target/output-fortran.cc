/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn Fortran's WRITE, PRINT and FLUSH into messages to the host.

   gfortran fills in a block of settings, and passes it to a call that starts
   the statement, to one for each item, and to one that ends it.  The host makes
   the same calls, with a block of its own.  A statement that reads, or that has
   an internal unit, a namelist or a procedure for its item, is left alone.  */

#include "gcc/edit.h"
#include "gcc/words.h"
#include "target/host-call.h"
#include "target/output.h"

#include <fnmatch.h>

enum
{
  /* In the block's flags: ERR=, END=, EOR=, IOSTAT= and IOMSG=.  Device code
     has gone on by the time the host meets an error, which so ends the
     program.  */
  HANDLES_ERRORS = 0x7c
};

static bool
calls (const gcall *call, const char *pattern)
{
  tree callee = gimple_call_fndecl (call);
  return callee && fnmatch (pattern, symbol_name (callee), FNM_EXTMATCH) == 0;
}

static bool
starts_statement (const gcall *call)
{
  return calls (call, "_gfortran_st_@(write|flush)");
}

bool
is_fortran_output (const gcall *call)
{
  return lang_GNU_Fortran ()
         && (starts_statement (call) || calls (call, "_gfortran_flush_i[48]"));
}

/* The variable whose address is CALL's first argument, or null.  */
static tree
block_of (const gcall *call)
{
  tree address = gimple_call_num_args (call) ? gimple_call_arg (call, 0) : NULL;
  return address && TREE_CODE (address) == ADDR_EXPR ? TREE_OPERAND (address, 0)
                                                     : NULL_TREE;
}

namespace
{
struct io_statement
{
  std::map<std::string, gassign *> settings; /* The stores, by field.  */
  std::vector<gcall *> calls;
  bool is_plain = true;
};
}

static void
note_statement (std::map<tree, io_statement> *found, gimple *stmt)
{
  gcall *call = dyn_cast<gcall *> (stmt);
  tree place = gimple_store_p (stmt) ? gimple_get_lhs (stmt) : NULL_TREE;
  auto known = found->find (call    ? block_of (call)
                            : place ? get_base_address (place)
                                    : NULL_TREE);
  if (known == found->end () || gimple_clobber_p (stmt))
    return;
  io_statement *statement = &known->second;
  if (call)
    {
      statement->calls.push_back (call);
      statement->is_plain
          &= starts_statement (call)
             || calls (call, "_gfortran_@(st_write_done|transfer_*_write)");
      return;
    }
  const char *name = TREE_CODE (place) == COMPONENT_REF
                         ? user_name (TREE_OPERAND (place, 1))
                         : "";
  statement->is_plain
      &= statement->settings.emplace (name, as_a<gassign *> (stmt)).second
         && fnmatch ("?(internal_unit|namelist_name|id)", name, FNM_EXTMATCH);
}

/* Have the host fill in its block.  A string's length is another setting.  */
static void
send_settings (host_call *sent, const io_statement &statement)
{
  for (const auto &setting : statement.settings)
    {
      tree place = gimple_assign_lhs (setting.second);
      tree given = gimple_assign_rhs1 (setting.second);
      auto length = statement.settings.find (setting.first + "_len");
      if (length != statement.settings.end () && setting.first != "iomsg")
        given = sent->bytes (given, gimple_assign_rhs1 (length->second));
      else if (setting.first == "filename")
        given = sent->text (given);
      else if (POINTER_TYPE_P (TREE_TYPE (place)))
        continue;
      else
        given = sent->value (given);
      if (setting.first == "flags")
        given = num (given) & num (~HANDLES_ERRORS);
      poly_int64 offset;
      get_addr_base_and_unit_offset (place, &offset);
      emit_assign (
          memory_at (TREE_TYPE (place),
                     offset_by (sent->state (), offset.to_constant ())),
          given);
    }
}

/* What the host is to have for the item that CALL transfers.  */
static tree
send_item (host_call *sent, gcall *call)
{
  tree item = gimple_call_arg (call, 1);
  if (calls (call, "*_array_write"))
    return sent->array (item);
  /* This is a kind or a length.  */
  tree size = gimple_convert (&sent->sequence, size_type_node,
                              gimple_call_arg (call, 2));
  if (!calls (call, "*_character*") && wi::to_widest (size) == 10)
    size = TYPE_SIZE_UNIT (long_double_type_node);
  int parts = calls (call, "*_wide_*") ? 4 : calls (call, "*_complex*") ? 2 : 1;
  return sent->bytes (item,
                      gimple_build (&sent->sequence, MULT_EXPR, size_type_node,
                                    fold_convert (size_type_node, size),
                                    build_int_cst (size_type_node, parts)));
}

static void
send_statement (const io_statement &statement)
{
  tree packet = new_packet ();
  for (gcall *call : statement.calls)
    {
      host_call sent (call, packet, starts_statement (call));
      std::vector<tree> arguments = { sent.state () };
      if (starts_statement (call))
        send_settings (&sent, statement);
      for (unsigned index = 1; index < gimple_call_num_args (call); index++)
        arguments.push_back (index == 1
                                 ? send_item (&sent, call)
                                 : sent.value (gimple_call_arg (call, index)));
      sent.finish (arguments, NULL_TREE, calls (call, "*_@(done|flush)"));
    }
}

/* The subroutine FLUSH, whose unit is optional.  */
static void
send_flush (gcall *call)
{
  host_call sent (call, new_packet (), true);
  tree unit = gimple_call_arg (call, 0);
  unit = integer_zerop (unit)
             ? unit
             : sent.bytes (unit, word (calls (call, "*4") ? 4 : 8));
  sent.finish ({ unit }, NULL_TREE, true);
}

void
send_fortran_output ()
{
  std::vector<tree> blocks;
  std::map<tree, io_statement> statements;
  for (gcall *call : calls_of_function ())
    if (starts_statement (call) && block_of (call))
      {
        blocks.push_back (block_of (call));
        bool is_first = !statements.count (blocks.back ());
        statements[blocks.back ()].is_plain = is_first;
      }
    else if (calls (call, "_gfortran_flush_i[48]"))
      send_flush (call);
  for (gimple *stmt : statements_of_function ())
    note_statement (&statements, stmt);
  for (tree block : blocks)
    if (statements[block].is_plain)
      send_statement (statements[block]);
}

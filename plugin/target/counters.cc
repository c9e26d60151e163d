/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Show the runtime where the host reads the processor's own clock.  */

#include "gcc/edit.h"
#include "gcc/statements.h"
#include "target/counters.h"

static bool
reads_counter (gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  const char *text = is_a<gasm *> (stmt)
                         ? gimple_asm_string (as_a<gasm *> (stmt))
                     : callee && fndecl_built_in_p (callee, BUILT_IN_MD)
                         ? IDENTIFIER_POINTER (DECL_NAME (callee))
                         : "";
  return strcasestr (text, "rdtsc") || strcasestr (text, "cntvct");
}

void
announce_counter_reads ()
{
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      push_cfun (node->get_fun ());
      bool is_changed = false;
      for (gimple *stmt : statements_of_function ())
        if (reads_counter (stmt))
          {
            gimple_seq call = NULL;
            append_call (&call, "time", long_integer_type_node,
                         { null_pointer_node });
            gimple_stmt_iterator at = gsi_for_stmt (stmt);
            gsi_insert_seq_before (&at, call, GSI_SAME_STMT);
            is_changed = true;
          }
      if (is_changed)
        finish_editing ();
      pop_cfun ();
    }
}

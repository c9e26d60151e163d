/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The small vocabulary with which this folder edits declarations and code.  */

#ifndef ACCPLUG_GCC_EDIT_H
#define ACCPLUG_GCC_EDIT_H

#include "gcc/compat.h"

/* DECL's name for the linker, and as the user wrote it.  */
const char *symbol_name (tree decl);
const char *user_name (tree decl);

/* FUNCTION's name for a message: that of its class if it is a constructor.  */
std::string spoken_name (tree function);

/* Whether a call IS_SOUGHT in FUNCTION, or in the bodies that FOLLOW gives for
   direct calls from there on.  */
bool reaches (cgraph_node *function, cgraph_node *(*follow) (cgraph_edge *),
              bool (*is_sought) (cgraph_edge *));

void add_attribute (tree decl, const char *name, tree value = NULL_TREE);

void forbid_inlining (tree function);
/* On a function whose clones are not inlined either.  */
#define TOO_LARGE_ATTRIBUTE "accplug too large"

/* A function that another file defines, and that throws nothing.  */
tree external_function (const char *name, tree type);

/* A name for FUNCTION whose address is null if no file defines it.  */
tree weak_reference (tree function);

/* A private copy of FUNCTION with the options of TARGET, which nothing keeps
   from being inlined; null if GCC cannot copy it.  */
cgraph_node *clone_function (cgraph_node *function, unsigned target);

/* The node that holds the body of the function DECL, or null.  */
cgraph_node *visible_body (tree decl);

/* The statements of cfun, in the order of its blocks.  */
std::vector<gimple *> statements_of_function (bool with_phis = false);

/* The calls in cfun.  */
std::vector<gcall *> calls_of_function ();

/* The return statements of cfun.  */
std::vector<greturn *> returns_of_function ();

/* Remove those of cfun.  */
void remove_debug_statements ();

/* Remove STMT, and free the names that it defines.  */
void remove_statement (gimple *stmt);
void redirect_call (gcall *call, tree callee);

/* Make CALL one of the built-in function CODE, with its first argument.  */
void call_builtin_instead (gcall *call, built_in_function code);

/* Put SEQUENCE in CALL's place, and assign VALUE to CALL's result.  */
void replace_call (gcall *call, gimple_seq sequence, tree value);

/* Call the function NAME, which does not return, in place of STMT and all that
   follows.  */
void end_before (gimple *stmt, const char *name,
                 const std::vector<tree> &arguments);

/* Fail as the assertion of CLAIM does, in place of STMT and all that
   follows.  */
void fail_before (gimple *stmt, const char *claim);

/* Append a call of the external function NAME, whose prototype follows from
   ARGUMENTS, and return its result.  EFFECTS is a "fn spec" of GCC's.  */
tree append_call (gimple_seq *sequence, const char *name, tree result_type,
                  const std::vector<tree> &arguments,
                  const char *effects = NULL);

/* Append a load of TYPE from OFFSET bytes past POINTER.  */
tree append_load (gimple_seq *sequence, tree type, tree pointer,
                  unsigned offset);

/* Append the PTX INSTRUCTION, which has no side effect and sets %0 from
   OPERANDS.  */
tree append_ptx (gimple_seq *sequence, tree type, const char *instruction,
                 const std::vector<tree> &operands = {});

/* Bring SSA form, the flow graph and the call graph of cfun up to date.  */
void finish_editing ();

#endif

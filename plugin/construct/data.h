/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Data clauses and the directives that only call the runtime.  */

#ifndef ACCPLUG_CONSTRUCT_DATA_H
#define ACCPLUG_CONSTRUCT_DATA_H

#include "ir/construct.h"

/* data, enter data, exit data, update, host_data, wait, init, shutdown, set,
   and a declare inside a procedure.  */
void expand_data_directive (const construct &, gimple_seq *seq);

/* The clauses that a compute construct shares with a data construct.  */
struct data_scope
{
  tree on_device;   /* A boolean: the outcome of its if and self clauses.  */
  tree async;       /* A 64-bit queue number, or acc_async_sync.  */
  gimple_seq leave; /* Undoes the data clauses.  */
};

/* Append to *SEQ the evaluation of if, self, async and wait, and the entry
   actions of the data clauses.  */
data_scope data_scope_enter (const construct &, gimple_seq *seq);

/* Record an item of a declare directive at file, namespace or module scope.
   Call it before the interprocedural passes; a repeat does no harm.  */
void declare_global (const operand &, clause_kind kind, location_t location);

/* Call for each OBJECT of a declare directive, before its function is
   gimplified.  */
void declare_prepare (tree object);

/* Hook the passes that declare needs into GCC.  */
void declare_register ();

/* Whether a declare directive that is visible here names DECL; if so, store
   its clause in *KIND.  */
bool declared_clause (tree decl, clause_kind *kind);

#endif

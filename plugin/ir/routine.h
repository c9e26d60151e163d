/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the routine directives say.  */

#ifndef ACCPLUG_IR_ROUTINE_H
#define ACCPLUG_IR_ROUTINE_H

#include "directives/kinds.h"
#include "gcc/compat.h"

/* The front ends record each routine directive.  LEVEL is CLAUSE_GANG,
   CLAUSE_WORKER, CLAUSE_VECTOR or CLAUSE_SEQ.  Names are assembler names where
   there is no decl yet.  */
struct routine
{
  tree decl;
  const char *name;
  location_t location;
  clause_kind level;
  bool nohost;
  tree bind_decl;
  const char *bind_name;
  const char *cpu_bind_name; /* Under a device_type for the host's cores.  */
};

void routine_record (const routine &);
const routine *routine_find (tree decl);

/* The function that a GPU, or if ON_CPU the host's cores, call in place of
   DECL: its bind target if it has one, else DECL.  */
tree routine_bound_function (tree decl, bool on_cpu = false);

/* Whether other files may know the C++ class TYPE.  */
bool is_shared_class (tree type);

/* Those among the class of MEMBER and the bases at its start; none unless
   MEMBER is a virtual function or a table of them.  */
std::vector<tree> shared_bases (tree member);

/* The routines that this file defines for other files.  */
std::vector<cgraph_node *> routines_to_export ();

/* Each function that has a directive in this file.  */
std::vector<tree> declared_routines ();

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the parts of the declare directive share.  */

#ifndef ACCPLUG_CONSTRUCT_DECLARE_H
#define ACCPLUG_CONSTRUCT_DECLARE_H

#include "construct/data.h"

/* declare-layout.cc.  A declared variable, as accplug_declare takes it.  */
struct declared_variable
{
  tree address, bytes; /* Of its holder, if it has one; BYTES may be null.  */
  tree length;         /* The address of its deferred length, or null.  */
  tree members;        /* The address of its table, or null.  */
  HOST_WIDE_INT stride;
  bool is_holder; /* It is a Fortran allocatable or pointer.  */
};

declared_variable describe_declared (const operand &);
bool is_fortran_pointer (const operand &);

/* The address of a new struct accplug_declaration.  */
tree build_declaration (const declared_variable &, const char *name,
                        unsigned flags, location_t location, tree function);

/* GENERIC calls that begin and end DECLARATION.  */
tree declare_call (tree declaration, const declared_variable &);
tree undeclare_call (tree declaration, tree address);

/* declare.cc.  Let declared_clause know that a clause of KIND names DECL, until
   declared_forget.  */
void declared_note (tree decl, clause_kind kind);
void declared_forget (tree decl);

/* declare-pointer.cc.  Give what is allocated through the Fortran pointer
   SOURCE a device copy, under DECLARATION if that is not null.  */
void watch_allocations (const operand &source, tree declaration);
unsigned instrument_allocations (function *);

#endif

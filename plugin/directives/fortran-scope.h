/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follow the scoping units of a Fortran file, and the names that they
   declare.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_SCOPE_H
#define ACCPLUG_DIRECTIVES_FORTRAN_SCOPE_H

#include "directives/fortran-source.h"
#include "directives/fortran-table.h"

enum fortran_scope_kind
{
  SCOPE_MODULE,
  SCOPE_SUBMODULE,
  SCOPE_BLOCK_DATA,
  SCOPE_PROGRAM,
  SCOPE_PROCEDURE,
  SCOPE_INTERFACE,
  SCOPE_INTERFACE_BODY,
  SCOPE_TYPE,
  SCOPE_BLOCK
};

struct fortran_name
{
  char *name;
  char *common;    /* The block that holds it, or null.  */
  bool is_assumed; /* In size, rank or type.  */
  bool is_pointer, is_allocatable;
  unsigned class_rank; /* Of a polymorphic array, else zero.  */
};

struct fortran_scope
{
  enum fortran_scope_kind kind;
  struct fortran_scope *host;
  char *name;                            /* Of a procedure, else null.  */
  struct fortran_position after_heading; /* Left for the caller to set.  */
  bool is_pure;
  bool is_routine;    /* It has a routine directive.  */
  bool past_contains; /* Only procedures follow.  */
  struct fortran_name *names;
  size_t name_count;
  /* These are left to fortran-symbols.h.  */
  struct fortran_table symbols;
  char *title;   /* A module's, type's or generic's name; a list of dummies.  */
  size_t serial; /* Counts the file's headings, from 1.  */
  bool is_function;
  bool is_separate;                /* A procedure with the prefix "module".  */
  bool is_private;                 /* By default.  */
  bool has_cuda_helpers, is_split; /* Left to fortran-cuda.h.  */
  /* Sites whose markers wait for the end of its own statements.  */
  size_t *deferred;
  size_t deferred_count;
};

enum fortran_scope_event
{
  EVENT_NONE,
  EVENT_OPEN,     /* The statement has opened the current scope.  */
  EVENT_CONTAINS, /* The caller sets past_contains.  */
  EVENT_END       /* The caller closes the current scope.  */
};

/* Take note of STATEMENT, which has no blanks.  *CURRENT is null between
   program units.  */
enum fortran_scope_event fortran_scope_step (struct fortran_scope **current,
                                             const char *statement);

void fortran_scope_open (struct fortran_scope **current,
                         enum fortran_scope_kind kind);
void fortran_scope_close (struct fortran_scope **current);

/* Move the names of SCOPE to KEPT.  */
void fortran_scope_keep_names (struct fortran_scope *scope,
                               struct fortran_scope *kept);

/* The rank of NAME, if the nearest of SCOPE and its hosts that declares it only
   knows it as a polymorphic array; zero if that knows better; else -1.  */
int fortran_scope_class_rank (const struct fortran_scope *scope,
                              const char *name);

/* Whether NAME, seen from SCOPE, is of assumed size, rank or type, or is
   polymorphic and of assumed shape.  */
bool fortran_scope_is_assumed (const struct fortran_scope *scope,
                               const char *name);

#endif

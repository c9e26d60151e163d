/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Say what a name in a Fortran file stands for, as far as its text shows.

   In: the file's statements, in order.  Out: for a variable or component, a few
   of its attributes.  A name that is not found may be anything.

   gfortran's module files have no place for CUDA Fortran's attributes.  So a
   module keeps a summary in a named constant, which its users read back.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_SYMBOLS_H
#define ACCPLUG_DIRECTIVES_FORTRAN_SYMBOLS_H

#include "directives/fortran-compiler.h"
#include "directives/fortran-scope.h"

struct fortran_module
{
  char *name;
  struct fortran_table exports;
  bool is_read; /* From its file, or from this one.  */
  bool may_overload_equality;
};

struct fortran_symbols
{
  const struct fortran_compiler *compiler; /* Null to read no module file.  */
  bool cuda;
  struct fortran_module *modules; /* All that were used or defined.  */
  size_t module_count;
  /* Named "type%component"; the detail of "type%" is the parent type.  Also
     "module:procedure%dummy", for separate module procedures.  */
  struct fortran_table components;
  /* Those with device dummies, named "N%procedure" after the serial of the
     scope that has them.  fortran_symbols_preview finds them.  */
  struct fortran_table procedures;
  /* Every variable and component that may be a device or pinned one.  */
  struct fortran_table cuda_names;
  /* The names of the open associate and select constructs, each list after an
   * empty one.
   */
  struct fortran_table associations;
  size_t heading_count;
  bool overloads_equality;
};

/* Read all of SOURCE once, for what its statements use before they define it.
 */
void fortran_symbols_preview (struct fortran_symbols *symbols,
                              const struct fortran_source *source);

/* Take note of STATEMENT, which has just caused EVENT in SCOPE.  */
void fortran_symbols_step (struct fortran_symbols *symbols,
                           struct fortran_scope *scope,
                           enum fortran_scope_event event,
                           const char *statement);

void fortran_symbols_free (struct fortran_symbols *symbols);

/* The nearest of SCOPE and its hosts that has NAME in any way, or null.  */
const struct fortran_scope *fortran_home_of (const struct fortran_scope *scope,
                                             struct span name);

/* The nearest procedure NAME, if it has FLAG; else null.  */
const struct fortran_symbol *
fortran_find_callable (const struct fortran_scope *scope, struct span name,
                       unsigned flag);

/* The last part of DESIGNATOR, or null.  *INHERITED, unless it is null, gets
   the flags of the first of its parts that is on the device, or zero.  */
const struct fortran_symbol *
fortran_resolve (const struct fortran_symbols *symbols,
                 const struct fortran_scope *scope, struct span designator,
                 unsigned *inherited);

/* Whether TYPE is ANCESTOR, or is seen to extend it.  */
bool fortran_extends (const struct fortran_symbols *symbols, const char *type,
                      const char *ancestor);

/* Whether DESIGNATOR is seen to be an array or a section.  */
bool fortran_is_array (const struct fortran_symbols *symbols,
                       const struct fortran_scope *scope,
                       struct span designator);

/* fortran-modules.c  */

struct fortran_use
{
  struct span module, list;
  bool is_only;
  bool is_host; /* Of a submodule, which sees what is private too.  */
};

bool fortran_parse_use (const char *statement, struct fortran_use *use);

/* Call VISIT for each symbol that USE brings, under its local NAME.  */
void fortran_visit_imports (struct fortran_symbols *symbols,
                            const struct fortran_use *use,
                            void (*visit) (struct span name,
                                           const struct fortran_symbol *symbol,
                                           void *data),
                            void *data);

/* Whether SYMBOL, of the module SCOPE, is one that its users get.  */
bool fortran_is_public (const struct fortran_scope *scope,
                        const struct fortran_symbol *symbol);

/* Keep what the module SCOPE exports, for the rest of the file.  */
void fortran_keep_module (struct fortran_symbols *symbols,
                          const struct fortran_scope *scope);

/* The statement that declares the summary of the module SCOPE, which the caller
   frees; null if it needs none.  */
char *fortran_module_summary (const struct fortran_symbols *symbols,
                              const struct fortran_scope *scope);

/* Whether "==" or "/=" may have a meaning of the program's own here.  */
bool fortran_may_overload_equality (struct fortran_symbols *symbols);

/* A number for TEXT, to keep made-up names short and distinct.  */
unsigned fortran_hash (struct span text);

#endif

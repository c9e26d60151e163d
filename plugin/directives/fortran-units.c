/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follow a Fortran file's program units, and write at the end of each the
   markers of its declare and routine directives.  */

#include "directives/fortran-cuda.h"

#include <strings.h>

/* Whether a directive of SCOPE gives a device copy to NAME.  */
static bool
is_declared (const struct rewriter *rewriter, const struct fortran_scope *scope,
             const char *name)
{
  for (size_t site = 0; site < scope->deferred_count; site++)
    {
      const struct directive *declare
          = site_at (rewriter, scope->deferred[site])->directive;
      for (size_t index = 0; index < declare->term_count; index++)
        {
          const struct term *term = &declare->terms[index];
          enum clause_kind kind = declare->clauses[term->clause].kind;
          if (term->kind == TERM_OBJECT && strcasecmp (term->text, name) == 0
              && kind != CLAUSE_LINK && kind != CLAUSE_DEVICEPTR)
            return true;
        }
    }
  return false;
}

/* A file that allocates through a module's pointer must know that it is
   declared.  Of gfortran's own clauses, link alone says so in the module file
   and does nothing else.  */
static void
flag_declared_pointers (const struct rewriter *rewriter, struct pen pen)
{
  const struct fortran_scope *scope = rewriter->scope;
  for (size_t index = 0; index < scope->name_count; index++)
    if (scope->names[index].is_pointer
        && is_declared (rewriter, scope, scope->names[index].name))
      WRITE (pen, "!$acc declare link(%s)", scope->names[index].name);
}

/* The statement ends those of the current scope itself.  */
static void
finish_statements (struct rewriter *rewriter, bool is_contains)
{
  const struct fortran_scope *scope = rewriter->scope;
  while (top_frame (rewriter) && top_frame (rewriter)->scope == scope)
    abandon_frame (rewriter);
  if (scope->past_contains)
    return;
  finish_declare_target (rewriter);
  if (rewriter->symbols.cuda)
    finish_cuda_scope (rewriter);
  if (!scope->deferred_count)
    return;

  struct pen pen = before_statement (rewriter);
  bool in_module
      = scope->kind == SCOPE_MODULE || scope->kind == SCOPE_SUBMODULE;
  if (scope->kind == SCOPE_MODULE)
    WRITE (pen, "private::accplug_declare");
  if (in_module)
    {
      flag_declared_pointers (rewriter, pen);
      if (is_contains)
        pen = after_statement (rewriter);
      else
        WRITE (pen, "contains");
      WRITE (pen, "subroutine accplug_declare");
    }
  for (size_t index = 0; index < scope->deferred_count; index++)
    write_marker (rewriter, pen, scope->deferred[index]);
  if (in_module)
    WRITE (pen, "end subroutine");
}

enum fortran_scope_event
follow_scope (struct rewriter *rewriter)
{
  enum fortran_scope_event event
      = fortran_scope_step (&rewriter->scope, rewriter->statement.text);
  fortran_symbols_step (&rewriter->symbols, rewriter->scope, event,
                        rewriter->statement.text);
  bool opens_procedure = event == EVENT_OPEN && rewriter->scope->name;
  if (event == EVENT_OPEN)
    rewriter->scope->after_heading = rewriter->statement.end;
  if (rewriter->waiting_routine != NO_SITE)
    {
      if (opens_procedure)
        attach_routine (rewriter, rewriter->waiting_routine);
      else
        report_site (rewriter, rewriter->waiting_routine,
                     "must be in a procedure or just before one, or name one");
      rewriter->waiting_routine = NO_SITE;
    }
  if (event == EVENT_CONTAINS || event == EVENT_END)
    finish_statements (rewriter, event == EVENT_CONTAINS);
  if (event == EVENT_CONTAINS)
    rewriter->scope->past_contains = true;
  if (event == EVENT_END)
    {
      rewriter->after_error &= rewriter->scope->kind == SCOPE_BLOCK;
      if (rewriter->scope->kind == SCOPE_MODULE)
        fortran_scope_keep_names (rewriter->scope, rewriter->module_names);
      if (rewriter->scope->kind == SCOPE_TYPE)
        fortran_scope_keep_names (rewriter->scope, rewriter->component_names);
      fortran_scope_close (&rewriter->scope);
      if (!rewriter->scope)
        rewriter->unit_start = rewriter->statement.end;
    }
  return event;
}

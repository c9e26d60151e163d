/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Put each directive of a Fortran file in its place.  */

#include "directives/fortran-cuda.h"

#include <strings.h>

static void
handle_end (struct rewriter *rewriter, const struct directive *end)
{
  const struct frame *frame = top_frame (rewriter);
  if (rewriter->optional_ends & (1U << end->kind))
    return;
  if (frame && !frame->is_do && kind_of (rewriter, frame) == end->kind
      && !is_atomic (rewriter, frame))
    {
      close_frame (rewriter, before_statement (rewriter));
      rewriter->optional_ends = 0;
    }
  else if (!rewriter->after_error)
    rewriter_report (
        rewriter, rewriter->statement.first,
        string_format ("'end %s' has no matching directive in its block",
                       end->name));
}

static void
open_block (struct rewriter *rewriter, struct directive *directive)
{
  struct frame frame = { .site = add_site (rewriter, SITE_BLOCK, directive),
                         .scope = rewriter->scope,
                         .owner = NO_SITE };
  struct pen pen = before_statement (rewriter);
  fit_clauses_to_cuda (rewriter, frame.site);
  directive = site_at (rewriter, frame.site)->directive;
  write_marker (rewriter, pen, frame.site);
  WRITE (pen, "if(.true.)then");
  if (directive->kind == DIRECTIVE_ATOMIC)
    {
      frame.statements_left
          = directive_find (directive, CLAUSE_CAPTURE) ? 2 : 1;
      frame.start = pen.where;
      frame.is_refused = rewriter->scope->is_pure;
    }
  ARRAY_PUSH (rewriter->frames, rewriter->frame_count, frame);
}

static void
defer (struct fortran_scope *scope, size_t site)
{
  ARRAY_PUSH (scope->deferred, scope->deferred_count, site);
}

static void
handle_declare (struct rewriter *rewriter, struct directive *directive)
{
  struct fortran_scope *scope = rewriter->scope;
  bool in_module
      = scope->kind == SCOPE_MODULE || scope->kind == SCOPE_SUBMODULE;
  size_t site = add_site (
      rewriter, in_module ? SITE_MODULE_DECLARE : SITE_DECLARE, directive);
  if (scope->past_contains)
    report_site (rewriter, site, "must come before 'contains'");
  else if (scope->kind == SCOPE_TYPE)
    report_site (rewriter, site,
                 "cannot be in a type's definition; name a variable's "
                 "component instead, as in 'declare create(x%y)'");
  /* The units that run code repeat what an interface or block data says.  */
  else if (scope->kind != SCOPE_INTERFACE && scope->kind != SCOPE_BLOCK_DATA
           && scope->kind != SCOPE_INTERFACE_BODY)
    defer (scope, site);
}

void
attach_routine (struct rewriter *rewriter, size_t site)
{
  struct fortran_scope *scope = rewriter->scope;
  struct fortran_site *routine = site_at (rewriter, site);
  if (scope->kind == SCOPE_PROCEDURE)
    {
      routine->kind = SITE_ROUTINE;
      defer (scope, site);
    }
  else
    routine->name = string_format ("%s", scope->name);

  /* Only gfortran's own directive puts the level in the module file.  */
  enum clause_kind level = directive_routine_level (routine->directive);
  if (level != CLAUSE_SEQ && !scope->is_pure && !scope->is_routine)
    {
      struct pen pen = before_statement (rewriter);
      pen.where = scope->after_heading;
      WRITE (pen, "!$acc routine %s", clause_kind_name (level));
    }
  scope->is_routine = true;
}

static void
handle_routine (struct rewriter *rewriter, struct directive *directive)
{
  const struct fortran_scope *scope = rewriter->scope;
  const char *name = directive->routine_name;
  size_t site = add_site (rewriter, SITE_NAMED_ROUTINE, directive);
  bool between_procedures
      = !scope || scope->past_contains || scope->kind == SCOPE_INTERFACE;
  if (!between_procedures && scope->name
      && (!name || strcasecmp (name, scope->name) == 0))
    attach_routine (rewriter, site);
  else if (name)
    site_at (rewriter, site)->name = string_format ("%s", name);
  else if (between_procedures)
    rewriter->waiting_routine = site;
  else
    report_site (rewriter, site,
                 "needs a procedure's name here, as in 'routine(NAME)'");
}

/* Whether statements that are executed may come here.  */
static bool
may_execute (const struct fortran_scope *scope)
{
  return !scope->past_contains
         && (scope->kind == SCOPE_PROGRAM || scope->kind == SCOPE_PROCEDURE
             || scope->kind == SCOPE_BLOCK);
}

static void
place_directive (struct rewriter *rewriter, struct directive *directive)
{
  if (directive->kind == DIRECTIVE_ROUTINE)
    {
      handle_routine (rewriter, directive);
      return;
    }
  if (!rewriter->scope)
    fortran_scope_open (&rewriter->scope, SCOPE_PROGRAM);
  if (directive->kind == DIRECTIVE_DECLARE)
    handle_declare (rewriter, directive);
  else if (!may_execute (rewriter->scope))
    report_site (rewriter, add_site (rewriter, SITE_STANDALONE, directive),
                 "must be among the executable statements of a procedure");
  else if (directive_has_loop (directive))
    {
      rewriter->waiting_loop = add_site (rewriter, SITE_LOOP, directive);
      rewriter->waiting_loop_start = rewriter->statement.start;
    }
  else if (directive_has_body (directive))
    open_block (rewriter, directive);
  else
    write_marker (rewriter, before_statement (rewriter),
                  add_site (rewriter, SITE_STANDALONE, directive));
}

void
handle_directive (struct rewriter *rewriter)
{
  const struct fortran_statement *statement = &rewriter->statement;
  fortran_remove (&rewriter->edits, statement);
  if (statement->problem)
    rewriter_report (rewriter, statement->first,
                     string_format ("%s", statement->problem));
  else
    put_directive (rewriter, string_format ("%s", statement->text));
}

void
put_directive (struct rewriter *rewriter, char *text)
{
  struct directive *directive
      = rewriter_parse (rewriter, text, rewriter->statement.first);
  if (!directive)
    return;
  abandon_waiting_loop (rewriter);
  if (is_atomic (rewriter, top_frame (rewriter)))
    abandon_frame (rewriter);
  if (directive->is_end)
    {
      handle_end (rewriter, directive);
      directive_free (directive);
    }
  else
    {
      rewriter->optional_ends = 0;
      place_directive (rewriter, directive);
    }
}

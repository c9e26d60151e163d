/* Re-spell the OpenACC directives of a Fortran file as plain Fortran.  */

#include "directives/fortran-rewrite.h"
#include "directives/fortran-boz.h"
#include "directives/fortran-intent.h"
#include "directives/fortran-scope.h"
#include "directives/fortran-syntax.h"
#include "directives/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NO_SITE SIZE_MAX

/* A DO, or a directive with a body, that has not ended yet.  */
struct frame
{
  bool is_do;
  size_t site; /* Its directive, or NO_SITE.  */
  const struct fortran_scope *scope;
  unsigned label; /* That ends the DO.  */
  bool in_block;  /* A BLOCK was put around the DO.  */
  size_t owner;   /* The site that may take a DO inside this.  */
  unsigned depth; /* The indices from OWNER to such a DO.  */
  /* Of an atomic.  */
  unsigned statements_left;
  struct fortran_position start;
  bool is_refused; /* By gfortran's own directive.  */
};

struct rewriter
{
  struct fortran_rewrite result;
  struct fortran_edits edits;
  struct fortran_intents intents;
  enum directive_language language;
  bool stdpar;
  struct fortran_statement statement; /* The current one.  */
  struct fortran_scope *scope;
  /* What the file's finished modules and types have declared.  */
  struct fortran_scope *module_names, *component_names;
  struct frame *frames;
  size_t frame_count;
  size_t waiting_loop; /* A loop directive whose DO comes next.  */
  struct fortran_position waiting_loop_start;
  size_t waiting_routine; /* A routine directive before its procedure.  */
  /* The directives, as bits, whose optional "end" may come now.  */
  unsigned optional_ends;
  unsigned masked_depth; /* Open "where" and "forall" constructs.  */
  bool has_dropped_openmp;
  bool after_error; /* An "end" may belong to a directive that was refused.  */
};

static void
report (struct rewriter *rewriter, struct fortran_position position, char *text)
{
  ARRAY_PUSH (rewriter->result.errors, rewriter->result.error_count,
              ((struct fortran_message){ position, text }));
  rewriter->after_error = true;
}

static struct fortran_site *
site_at (const struct rewriter *rewriter, size_t site)
{
  return &rewriter->result.sites[site];
}

/* Report that the directive of SITE has the PROBLEM.  */
static void
report_site (struct rewriter *rewriter, size_t site, const char *problem)
{
  const struct fortran_site *wrong = site_at (rewriter, site);
  report (rewriter, wrong->position,
          string_format ("'%s' %s", wrong->directive->name, problem));
}

static size_t
add_site (struct rewriter *rewriter, enum fortran_site_kind kind,
          struct directive *directive)
{
  struct fortran_site site = { .kind = kind,
                               .position = rewriter->statement.first,
                               .directive = directive };
  ARRAY_PUSH (rewriter->result.sites, rewriter->result.site_count, site);
  return rewriter->result.site_count - 1;
}

/* TEXT, which this frees, parsed; or null after an error at POSITION.  */
static struct directive *
parse (struct rewriter *rewriter, char *text, struct fortran_position position)
{
  char error[DIRECTIVE_ERROR_SIZE];
  struct directive *directive
      = directive_parse (text, rewriter->language, error);
  if (!directive)
    report (rewriter, position, string_format ("%s", error));
  free (text);
  return directive;
}

/* Markers.  */

/* Where statements go, and the line that they stand for.  */
struct pen
{
  struct fortran_edits *edits;
  struct fortran_position where;
  size_t blamed;
};

#define WRITE(PEN, ...)                                                        \
  fortran_insert ((PEN).edits, (PEN).where, (PEN).blamed, 0,                   \
                  string_format (__VA_ARGS__))

static struct pen
before_statement (struct rewriter *rewriter)
{
  return (struct pen){ &rewriter->edits, rewriter->statement.start,
                       rewriter->statement.first.line };
}

static struct pen
after_statement (struct rewriter *rewriter)
{
  return (struct pen){ &rewriter->edits, rewriter->statement.end,
                       rewriter->statement.first.line };
}

static void
write_value (struct pen pen, const char *selector, bool is_expression)
{
  if (is_expression)
    WRITE (pen, "associate(" FORTRAN_MARKER_VALUE "=>(%s))", selector);
  else
    WRITE (pen, "associate(" FORTRAN_MARKER_VALUE "=>%s)", selector);
  WRITE (pen, "end associate");
}

/* A null SELECTOR leaves the term to be looked up by name.  */
static void
write_term (struct pen pen, size_t site, size_t term, const char *selector,
            bool is_expression)
{
  WRITE (pen, "associate(" FORTRAN_MARKER_PREFIX "%zu_%zu=>0)", site, term);
  if (selector)
    write_value (pen, selector, is_expression);
  WRITE (pen, "end associate");
}

static void
write_common (struct rewriter *rewriter, struct pen pen, size_t site,
              size_t term, const char *block)
{
  bool found = false;
  for (const struct fortran_scope *scope = rewriter->scope; scope && !found;
       scope = scope->host)
    for (size_t index = 0; index < scope->name_count; index++)
      {
        const struct fortran_name *member = &scope->names[index];
        if (member->common && strcasecmp (member->common, block) == 0)
          {
            write_term (pen, site, term, member->name, false);
            found = true;
          }
      }
  if (!found)
    report (rewriter, site_at (rewriter, site)->position,
            string_format ("no common block '/%s/' is declared here", block));
}

/* gfortran takes a bare polymorphic array for a scalar at first, and then
   spoils the type that all its scalars share.  A section is safe.  */
static void
write_object (const struct rewriter *rewriter, struct pen pen, size_t site,
              size_t term, const char *item)
{
  const char *percent = strrchr (item, '%');
  int rank = percent ? fortran_scope_class_rank (
                 rewriter->component_names,
                 percent + 1 + strspn (percent + 1, " \t"))
                     : fortran_scope_class_rank (rewriter->scope, item);
  if (rank < 0 && !percent)
    rank = fortran_scope_class_rank (rewriter->module_names, item);
  char *selector = rank > 0 ? string_format ("%s(%.*s)", item, 2 * rank - 1,
                                             ":,:,:,:,:,:,:,:,:,:,:,:,:,:,:")
                            : NULL;
  write_term (pen, site, term, selector ? selector : item, false);
  free (selector);
}

static void
write_marker (struct rewriter *rewriter, struct pen pen, size_t site)
{
  const struct directive *directive = site_at (rewriter, site)->directive;
  pen.blamed = site_at (rewriter, site)->position.line;
  for (size_t index = 0; directive && index < directive->term_count; index++)
    {
      const struct term *term = &directive->terms[index];
      if (term->kind == TERM_COMMON)
        write_common (rewriter, pen, site, index, term->text);
      else if (term->kind != TERM_OBJECT)
        write_term (pen, site, index, term->text, true);
      else if (fortran_scope_is_assumed (rewriter->scope, term->text))
        write_term (pen, site, index, NULL, false);
      else
        write_object (rewriter, pen, site, index, term->text);
    }
  WRITE (pen, "associate(" FORTRAN_MARKER_PREFIX "%zu=>0)", site);
  WRITE (pen, "end associate");
}

/* Nesting.  */

static struct frame *
top_frame (const struct rewriter *rewriter)
{
  return rewriter->frame_count ? &rewriter->frames[rewriter->frame_count - 1]
                               : NULL;
}

static enum directive_kind
kind_of (const struct rewriter *rewriter, const struct frame *frame)
{
  return site_at (rewriter, frame->site)->directive->kind;
}

static bool
is_atomic (const struct rewriter *rewriter, const struct frame *frame)
{
  return frame && !frame->is_do
         && kind_of (rewriter, frame) == DIRECTIVE_ATOMIC;
}

static bool
inside_compute_construct (const struct rewriter *rewriter)
{
  for (size_t index = 0; rewriter->frames && index < rewriter->frame_count;
       index++)
    {
      const struct frame *frame = &rewriter->frames[index];
      if (frame->site == NO_SITE)
        continue;
      enum directive_kind kind = kind_of (rewriter, frame);
      if (kind == DIRECTIVE_PARALLEL || kind == DIRECTIVE_SERIAL
          || kind == DIRECTIVE_KERNELS)
        return true;
    }
  return false;
}

/* Put gfortran's own directive around the atomic of FRAME, which ends at PEN.
 */
static void
write_atomic (const struct rewriter *rewriter, const struct frame *frame,
              struct pen pen)
{
  const struct fortran_site *site = site_at (rewriter, frame->site);
  struct pen first = { pen.edits, frame->start, site->position.line };
  bool captures = directive_find (site->directive, CLAUSE_CAPTURE);
  WRITE (first, "!$acc atomic %s",
         captures                                         ? "capture"
         : directive_find (site->directive, CLAUSE_READ)  ? "read"
         : directive_find (site->directive, CLAUSE_WRITE) ? "write"
                                                          : "update");
  if (captures)
    WRITE (pen, "!$acc end atomic");
}

/* End the innermost frame, at PEN.  */
static void
close_frame (struct rewriter *rewriter, struct pen pen)
{
  struct frame frame = rewriter->frames[--rewriter->frame_count];
  if (is_atomic (rewriter, &frame) && !frame.is_refused)
    write_atomic (rewriter, &frame, pen);
  if (!frame.is_do)
    {
      write_value (pen, "0", false);
      WRITE (pen, "end if");
    }
  if (frame.in_block)
    WRITE (pen, "end block");
  if (frame.site == NO_SITE)
    return;
  if (frame.is_do)
    rewriter->optional_ends |= 1U << DIRECTIVE_LOOP;
  if (frame.is_do || is_atomic (rewriter, &frame))
    rewriter->optional_ends |= 1U << kind_of (rewriter, &frame);
}

/* End the innermost frame, although the user has not.  */
static void
abandon_frame (struct rewriter *rewriter)
{
  const struct frame *frame = top_frame (rewriter);
  if (!frame->is_do)
    report_site (rewriter, frame->site,
                 is_atomic (rewriter, frame)
                     ? "must be followed by its assignments"
                     : "has no matching 'end' directive in its block");
  close_frame (rewriter, before_statement (rewriter));
}

/* Refuse a directive that waits for something other than what has come.  */
static void
abandon_waiting_loop (struct rewriter *rewriter)
{
  if (rewriter->waiting_loop != NO_SITE)
    report_site (rewriter, rewriter->waiting_loop,
                 "must be followed by a DO loop");
  rewriter->waiting_loop = NO_SITE;
}

/* Directives.  */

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
    report (rewriter, rewriter->statement.first,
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

/* Make SITE the routine directive of the current procedure.  */
static void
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

static void
handle_directive (struct rewriter *rewriter)
{
  const struct fortran_statement *statement = &rewriter->statement;
  fortran_remove (&rewriter->edits, statement);
  if (statement->problem)
    {
      report (rewriter, statement->first,
              string_format ("%s", statement->problem));
      return;
    }
  struct directive *directive = parse (
      rewriter, string_format ("%s", statement->text), statement->first);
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

/* Loops.  */

/* Append " CLAUSE(LIST)" to *TEXT.  */
static void
append_clause (char **text, const char *clause, struct span list)
{
  char *longer = string_format ("%s %s(%.*s)", *text ? *text : "", clause,
                                SPAN_ARGUMENTS (list));
  free (*text);
  *text = longer;
}

/* Sort the locality of LOOP into *CLAUSES for its directive, if it
   HAS_DIRECTIVE, and *COPIES for a SITE_LOCALITY.  */
static void
sort_locality (struct rewriter *rewriter, const struct fortran_do *loop,
               bool has_directive, char **clauses, char **copies)
{
  for (const char *next = loop->locality.start; next < loop->locality.end;)
    {
      const char *open = fortran_name (next).end;
      struct span list = fortran_parenthesised (open);
      if (fortran_skip (&next, "local("))
        append_clause (has_directive ? clauses : copies, "private", list);
      else if (fortran_skip (&next, "local_init("))
        append_clause (copies, "firstprivate", list);
      else if (fortran_skip (&next, "reduce("))
        {
          if (has_directive)
            append_clause (clauses, "reduction", list);
        }
      else if (!fortran_skip (&next, "shared(")
               && !fortran_skip (&next, "default(none)"))
        {
          report (rewriter, rewriter->statement.first,
                  string_format ("expected 'local', 'local_init', 'shared', "
                                 "'reduce' or 'default(none)' before '%s'",
                                 next));
          return;
        }
      next = list.end + (*list.end != 0);
    }
}

/* The site of the directive that a "do concurrent" implies, or NO_SITE.  */
static size_t
implied_site (struct rewriter *rewriter)
{
  const char *text;
  if (inside_compute_construct (rewriter))
    text = "loop independent";
  else if (rewriter->stdpar && !rewriter->scope->is_pure
           && !rewriter->scope->is_routine)
    text = "parallel loop independent";
  else
    return NO_SITE;
  return add_site (
      rewriter, SITE_LOOP,
      parse (rewriter, string_format ("%s", text), rewriter->statement.first));
}

/* Add CLAUSES to the directive of SITE.  */
static void
extend_directive (struct rewriter *rewriter, size_t site, const char *clauses)
{
  struct directive **directive = &site_at (rewriter, site)->directive;
  struct directive *extended
      = parse (rewriter, string_format ("%s%s", (*directive)->text, clauses),
               rewriter->statement.first);
  if (!extended)
    return;
  directive_free (*directive);
  *directive = extended;
}

/* GCC 12 takes no type in a "do concurrent", so a BLOCK declares its indices.
 */
static void
declare_indices (struct pen pen, const struct fortran_do *loop)
{
  WRITE (pen, "block");
  for (struct span list = loop->indices, index;
       fortran_next_item (&list, &index);)
    WRITE (pen, "%.*s::%.*s", SPAN_ARGUMENTS (loop->type),
           SPAN_ARGUMENTS (fortran_name (index.start)));
}

/* Open the body of LOOP with a marker, if a directive may take it, and let
   FRAME pass that directive on to the next loop inside.  */
static void
mark_loop_body (struct rewriter *rewriter, const struct fortran_do *loop,
                size_t owner, unsigned depth, struct frame *frame)
{
  size_t body = add_site (rewriter, SITE_LOOP_BODY, NULL);
  struct fortran_site *site = site_at (rewriter, body);
  site->owner = owner;
  site->depth = depth;
  site->index_count = loop->index_count;
  write_marker (rewriter, after_statement (rewriter), body);

  const struct directive *directive = site_at (rewriter, owner)->directive;
  if (loop->index_count
      && (directive_find (directive, CLAUSE_COLLAPSE)
          || directive_find (directive, CLAUSE_TILE)))
    {
      frame->owner = owner;
      frame->depth = depth + loop->index_count;
    }
}

/* Spell LOOP again with its indices alone.  gfortran would evaluate a mask
   beforehand, into an array.  */
static void
simplify_concurrent (struct rewriter *rewriter, const struct fortran_do *loop)
{
  const struct fortran_statement *statement = &rewriter->statement;
  struct pen pen = before_statement (rewriter);
  const char *keyword = fortran_skip_construct_name (statement->text);
  fortran_remove (&rewriter->edits, statement);
  WRITE (pen, "%.*sdo %.0u concurrent(%.*s)", (int)(keyword - statement->text),
         statement->text, loop->label, SPAN_ARGUMENTS (loop->indices));
}

static void
open_do (struct rewriter *rewriter, const struct fortran_do *loop)
{
  struct frame frame = { .is_do = true,
                         .site = rewriter->waiting_loop,
                         .scope = rewriter->scope,
                         .label = loop->label,
                         .in_block = loop->type.start != NULL,
                         .owner = NO_SITE };
  /* A "!GCC$ unroll" after the directive must stay next to the DO.  */
  struct pen pen = before_statement (rewriter);
  if (frame.site != NO_SITE)
    pen.where = rewriter->waiting_loop_start;
  rewriter->waiting_loop = NO_SITE;
  struct frame *parent = top_frame (rewriter);
  size_t owner = parent && frame.site == NO_SITE ? parent->owner : NO_SITE;
  unsigned depth = parent ? parent->depth : 0;
  if (parent)
    parent->owner = NO_SITE;
  if (loop->concurrent && frame.site == NO_SITE && owner == NO_SITE)
    frame.site = implied_site (rewriter);

  char *clauses = NULL, *copies = NULL;
  sort_locality (rewriter, loop, frame.site != NO_SITE, &clauses, &copies);
  bool respell = loop->concurrent
                 && (frame.site != NO_SITE || owner != NO_SITE || frame.in_block
                     || loop->locality.start != loop->locality.end);
  if (respell && rewriter->statement.label)
    fortran_insert (pen.edits, pen.where, pen.blamed, rewriter->statement.label,
                    string_format ("continue"));
  if (frame.in_block)
    declare_indices (pen, loop);
  if (frame.site != NO_SITE)
    {
      if (clauses)
        extend_directive (rewriter, frame.site, clauses);
      write_marker (rewriter, pen, frame.site);
      owner = frame.site;
      depth = 0;
    }
  if (respell)
    simplify_concurrent (rewriter, loop);

  pen = after_statement (rewriter);
  if (owner != NO_SITE)
    mark_loop_body (rewriter, loop, owner, depth, &frame);
  if (respell && loop->mask.start)
    WRITE (pen, "if(.not.(%.*s))cycle", SPAN_ARGUMENTS (loop->mask));
  struct directive *locality
      = copies ? parse (rewriter, string_format ("parallel%s", copies),
                        rewriter->statement.first)
               : NULL;
  if (locality)
    write_marker (rewriter, pen, add_site (rewriter, SITE_LOCALITY, locality));
  free (clauses);
  free (copies);
  ARRAY_PUSH (rewriter->frames, rewriter->frame_count, frame);
}

/* The innermost DO, past any directive that is open inside it.  */
static const struct frame *
innermost_do (const struct rewriter *rewriter)
{
  for (size_t index = rewriter->frame_count; index--;)
    if (rewriter->frames[index].is_do)
      return &rewriter->frames[index];
  return NULL;
}

/* Close the loops that the current statement ends.  */
static void
close_loops (struct rewriter *rewriter)
{
  const char *text = rewriter->statement.text;
  unsigned label = rewriter->statement.label;
  bool is_end_do
      = !fortran_is_assignment (text) && fortran_skip (&text, "enddo");
  for (const struct frame *loop = innermost_do (rewriter);
       loop && (is_end_do || (label && loop->label == label));
       loop = innermost_do (rewriter))
    {
      while (top_frame (rewriter) != loop)
        abandon_frame (rewriter);
      close_frame (rewriter, after_statement (rewriter));
      is_end_do = false;
    }
}

/* Scopes.  */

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
  if (scope->past_contains || !scope->deferred_count)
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

static void
follow_scope (struct rewriter *rewriter)
{
  enum fortran_scope_event event
      = fortran_scope_step (&rewriter->scope, rewriter->statement.text);
  bool opens_procedure = event == EVENT_OPEN && rewriter->scope->name;
  if (opens_procedure)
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
    }
}

/* No interface can take the address of any kind of pointer, so a call of
   acc_attach or acc_detach becomes the directive that means the same.  */
static void
respell_attach_call (struct rewriter *rewriter)
{
  static const struct
  {
    const char *call, *directive;
  } calls[] = { { "callacc_attach", "enter data attach" },
                { "callacc_detach_finalize", "exit data finalize detach" },
                { "callacc_detach", "exit data detach" } };
  const char *text = rewriter->statement.text, *meaning = NULL;
  struct span condition = { NULL, NULL }, pointer, queue;
  if (fortran_skip (&text, "if("))
    {
      condition = fortran_parenthesised (text - 1);
      text = condition.end + (*condition.end != 0);
    }
  for (size_t index = 0; !meaning && index < sizeof calls / sizeof *calls;
       index++)
    if (fortran_skip (&text, calls[index].call))
      meaning = calls[index].directive;
  fortran_skip (&text, "_async");
  struct span arguments = fortran_parenthesised (text);
  if (!meaning || *text != '(' || rewriter->statement.label
      || fortran_is_assignment (rewriter->statement.text)
      || fortran_find (arguments, "=")
      || !fortran_next_item (&arguments, &pointer))
    return;

  char *spelling = NULL;
  append_clause (&spelling, meaning, pointer);
  if (fortran_next_item (&arguments, &queue))
    append_clause (&spelling, "async", queue);
  if (condition.start)
    append_clause (&spelling, "if", condition);
  fortran_remove (&rewriter->edits, &rewriter->statement);
  struct directive *directive
      = parse (rewriter, spelling, rewriter->statement.first);
  if (directive)
    place_directive (rewriter, directive);
}

/* gfortran orders the loop of "a(2:n) = a(1:n-1)" so as to need no temporary,
   which makes it sequential.  Directly in a kernels construct, ask for one.  */
static void
respell_shifted_assignment (struct rewriter *rewriter)
{
  const char *text = rewriter->statement.text;
  if (fortran_opens_masked_block (text))
    rewriter->masked_depth++;
  else if (rewriter->masked_depth && !fortran_is_assignment (text)
           && (fortran_skip (&text, "endwhere")
               || fortran_skip (&text, "endforall")))
    rewriter->masked_depth--;

  const struct frame *frame = top_frame (rewriter);
  if (!frame || frame->is_do || kind_of (rewriter, frame) != DIRECTIVE_KERNELS
      || rewriter->masked_depth || rewriter->statement.label)
    return;
  const char *equals = fortran_find_shifted_assignment (text);
  if (!equals)
    return;
  struct pen pen = before_statement (rewriter);
  fortran_remove (&rewriter->edits, &rewriter->statement);
  /* Since GCC 14, one pair of parentheses around a variable makes no copy.  */
  WRITE (pen, "associate(accplug_source=>((%s)))", equals + 1);
  WRITE (pen, "%.*s=accplug_source", (int)(equals - text), text);
  WRITE (pen, "end associate");
}

static void
handle_statement (struct rewriter *rewriter)
{
  rewriter->optional_ends = 0;
  follow_scope (rewriter);
  fortran_respell_boz (&rewriter->statement, &rewriter->edits);
  fortran_intents_step (&rewriter->intents, rewriter->scope,
                        &rewriter->statement, &rewriter->edits);

  struct fortran_do loop;
  if (rewriter->scope && fortran_parse_do (rewriter->statement.text, &loop))
    {
      open_do (rewriter, &loop);
      return;
    }
  abandon_waiting_loop (rewriter);
  respell_attach_call (rewriter);
  respell_shifted_assignment (rewriter);
  struct frame *frame = top_frame (rewriter);
  if (is_atomic (rewriter, frame))
    {
      frame->is_refused |= fortran_assigns_long_sum (rewriter->statement.text);
      if (--frame->statements_left == 0)
        close_frame (rewriter, after_statement (rewriter));
    }
  close_loops (rewriter);
}

/* Whether the loop that comes next runs on a device.  */
static bool
is_offloading (const struct rewriter *rewriter)
{
  return rewriter->waiting_loop != NO_SITE
         || inside_compute_construct (rewriter);
}

/* Programs carry OpenMP's "simd" or "parallel do" on the loops that they
   offload. Drop those among the lines from FIRST to the current statement, if
   IS_OFFLOADED. Their "end" is optional, so it can go wherever it stands.  */
static void
drop_openmp (struct rewriter *rewriter, size_t first, bool is_offloaded)
{
  const struct fortran_source *source = rewriter->edits.source;
  bool drops = false, continues = false;
  for (size_t line = first; line < rewriter->statement.start.line; line++)
    {
      char *text = fortran_openmp_text (source, line);
      const char *name = text;
      if (!text)
        continue;
      if (!continues && *text != '&')
        {
          bool is_end = fortran_skip (&name, "end");
          drops = (is_end ? rewriter->has_dropped_openmp : is_offloaded)
                  && (fortran_skip (&name, "simd")
                      || fortran_skip (&name, "paralleldo"));
        }
      continues = !source->fixed_form && *text && strchr (text + 1, '&');
      rewriter->has_dropped_openmp |= drops;
      if (drops)
        fortran_remove (&rewriter->edits,
                        &(struct fortran_statement){
                            .start = { line, 0 },
                            .end = { line, strlen (source->lines[line]) } });
      free (text);
    }
}

struct fortran_rewrite
fortran_rewrite_source (const struct fortran_source *source, bool stdpar)
{
  struct rewriter rewriter
      = { .edits = { .source = source },
          .language
          = source->fixed_form ? LANGUAGE_FORTRAN_FIXED : LANGUAGE_FORTRAN,
          .stdpar = stdpar,
          .waiting_loop = NO_SITE,
          .waiting_routine = NO_SITE };
  fortran_scope_open (&rewriter.module_names, SCOPE_MODULE);
  fortran_scope_open (&rewriter.component_names, SCOPE_TYPE);
  struct fortran_position cursor = { 0, 0 };
  for (size_t first = 0; fortran_read (source, &cursor, &rewriter.statement);
       first = cursor.line + 1)
    {
      bool was_offloading = is_offloading (&rewriter);
      if (rewriter.statement.is_directive)
        handle_directive (&rewriter);
      else if (*rewriter.statement.text)
        handle_statement (&rewriter);
      if (source->openmp)
        drop_openmp (&rewriter, first,
                     was_offloading || is_offloading (&rewriter));
      free (rewriter.statement.text);
    }
  abandon_waiting_loop (&rewriter);
  while (rewriter.scope)
    fortran_scope_close (&rewriter.scope);
  fortran_scope_close (&rewriter.module_names);
  fortran_scope_close (&rewriter.component_names);
  free (rewriter.frames);
  fortran_intents_free (&rewriter.intents);
  rewriter.result.lines
      = fortran_apply (&rewriter.edits, &rewriter.result.line_count);
  return rewriter.result;
}

void
fortran_rewrite_free (struct fortran_rewrite *rewrite)
{
  for (size_t index = 0; index < rewrite->line_count; index++)
    free (rewrite->lines[index].text);
  for (size_t index = 0; index < rewrite->error_count; index++)
    free (rewrite->errors[index].text);
  for (size_t index = 0; index < rewrite->site_count; index++)
    {
      if (rewrite->sites[index].directive)
        directive_free (rewrite->sites[index].directive);
      free (rewrite->sites[index].name);
    }
  free (rewrite->lines);
  free (rewrite->errors);
  free (rewrite->sites);
}

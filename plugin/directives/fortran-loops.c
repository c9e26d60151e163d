/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tie loop directives to DO loops, and re-spell "do concurrent".  */

#include "directives/fortran-cuda.h"

#include <stdlib.h>

void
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
          rewriter_report (
              rewriter, rewriter->statement.first,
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
    text = "parallel loop independent accplug_concurrent";
  else
    return NO_SITE;
  return add_site (rewriter, SITE_LOOP,
                   rewriter_parse (rewriter, string_format ("%s", text),
                                   rewriter->statement.first));
}

void
extend_directive (struct rewriter *rewriter, size_t site, const char *clauses)
{
  struct directive **directive = &site_at (rewriter, site)->directive;
  struct directive *extended = rewriter_parse (
      rewriter, string_format ("%s%s", (*directive)->text, clauses),
      rewriter->statement.first);
  if (!extended)
    return;
  directive_free (*directive);
  *directive = extended;
}

/* GCC 12 takes no type in a "do concurrent", so a BLOCK declares its
   indices.  */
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

void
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
      fit_clauses_to_cuda (rewriter, frame.site);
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
      = copies ? rewriter_parse (rewriter, string_format ("parallel%s", copies),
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

void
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

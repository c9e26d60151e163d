/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rewriter's stack of open loops and constructs.  */

#include "directives/fortran-parts.h"

struct frame *
top_frame (const struct rewriter *rewriter)
{
  return rewriter->frame_count ? &rewriter->frames[rewriter->frame_count - 1]
                               : NULL;
}

enum directive_kind
kind_of (const struct rewriter *rewriter, const struct frame *frame)
{
  return site_at (rewriter, frame->site)->directive->kind;
}

bool
is_atomic (const struct rewriter *rewriter, const struct frame *frame)
{
  return frame && !frame->is_do
         && kind_of (rewriter, frame) == DIRECTIVE_ATOMIC;
}

bool
inside_compute_construct (const struct rewriter *rewriter)
{
  for (size_t index = 0; rewriter->frames && index < rewriter->frame_count;
       index++)
    {
      const struct frame *frame = &rewriter->frames[index];
      if (frame->site == NO_SITE)
        continue;
      if (directive_is_compute (kind_of (rewriter, frame)))
        return true;
    }
  return false;
}

/* Put gfortran's own directive around the atomic of FRAME, which ends at
   PEN.  */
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

void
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

void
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

void
abandon_waiting_loop (struct rewriter *rewriter)
{
  if (rewriter->waiting_loop != NO_SITE)
    report_site (rewriter, rewriter->waiting_loop,
                 "must be followed by a DO loop");
  rewriter->waiting_loop = NO_SITE;
}

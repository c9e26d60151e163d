/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Re-spell the statements that gfortran would refuse in an OpenACC program, or
   would make sequential.  */

#include "directives/fortran-parts.h"

#include <stdlib.h>
#include <string.h>

void
respell_attach_call (struct rewriter *rewriter)
{
  static const struct
  {
    const char *call, *directive;
  } calls[] = { { "callacc_attach", "enter data attach" },
                { "callacc_detach_finalize", "exit data finalize detach" },
                { "callacc_detach", "exit data detach" } };
  struct span condition, pointer, queue;
  const char *text = fortran_action (rewriter->statement.text, &condition);
  const char *meaning = NULL;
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
  put_directive (rewriter, spelling);
}

void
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
  /* That copy is shallow, so the front end chooses by the type.  */
  WRITE (pen, "associate(accplug_is_deep=>0)");
  WRITE (pen, "if(accplug_is_deep/=0)then");
  WRITE (pen, "%s", text);
  WRITE (pen, "else");
  WRITE (pen, "%.*s=accplug_source", (int)(equals - text), text);
  WRITE (pen, "end if");
  WRITE (pen, "end associate");
  WRITE (pen, "end associate");
}

void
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
                      || fortran_skip (&name, "paralleldo")
                      || fortran_skip (&name, "targetteamsdistribute")
                      || fortran_skip (&name, "targetteamsloop"));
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

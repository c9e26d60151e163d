/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Re-spell the OpenACC directives of a Fortran file as plain Fortran.  */

#include "directives/fortran-boz.h"
#include "directives/fortran-cuda.h"

#include <stdlib.h>

static void
handle_statement (struct rewriter *rewriter)
{
  rewriter->optional_ends = 0;
  enum fortran_scope_event event = follow_scope (rewriter);
  respell_logical_comparisons (rewriter, &rewriter->statement);
  if (rewriter->edits.source->openmp_target)
    follow_openmp_calls (rewriter);
  rewriter->edits.has_removed = rewriter->has_moved_label = false;
  if (rewriter->symbols.cuda)
    respell_cuda (rewriter, event);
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

/* Put the current statement in its own place, if it was patched and nothing
   else has taken that.  */
static void
write_patches (struct rewriter *rewriter)
{
  const struct fortran_statement *statement = &rewriter->statement;
  if (!statement->is_patched || rewriter->edits.has_removed)
    return;
  fortran_remove (&rewriter->edits, statement);
  fortran_insert (&rewriter->edits, statement->start, statement->first.line,
                  rewriter->has_moved_label ? 0 : statement->label,
                  string_format ("%s", statement->spelling));
}

/* Return false if the current statement stays a comment to us.  */
static bool
handle (struct rewriter *rewriter)
{
  if (rewriter->statement.sentinel == SENTINEL_OMP)
    return handle_openmp (rewriter);
  if (rewriter->statement.sentinel == SENTINEL_ACC)
    handle_directive (rewriter);
  else if (rewriter->statement.sentinel == SENTINEL_CUF)
    handle_cuf (rewriter);
  else if (*rewriter->statement.text)
    {
      handle_statement (rewriter);
      write_patches (rewriter);
    }
  return true;
}

/* Whether the loop that comes next runs on a device.  */
static bool
is_offloading (const struct rewriter *rewriter)
{
  return rewriter->waiting_loop != NO_SITE
         || inside_compute_construct (rewriter);
}

struct fortran_rewrite
fortran_rewrite_source (const struct fortran_source *source,
                        const struct fortran_compiler *compiler, bool stdpar)
{
  struct rewriter rewriter
      = { .edits = { .source = source },
          .language
          = source->fixed_form ? LANGUAGE_FORTRAN_FIXED : LANGUAGE_FORTRAN,
          .stdpar = stdpar,
          .symbols = { .compiler = compiler, .cuda = source->cuda },
          .target_site = NO_SITE,
          .waiting_loop = NO_SITE,
          .waiting_routine = NO_SITE };
  fortran_scope_open (&rewriter.module_names, SCOPE_MODULE);
  fortran_scope_open (&rewriter.component_names, SCOPE_TYPE);
  if (source->cuda)
    fortran_symbols_preview (&rewriter.symbols, source);
  struct fortran_position cursor = { 0, 0 };
  for (size_t first = 0; fortran_read (source, &cursor, &rewriter.statement);
       fortran_statement_free (&rewriter.statement))
    {
      bool was_offloading = is_offloading (&rewriter);
      if (!handle (&rewriter))
        continue;
      if (source->openmp)
        drop_openmp (&rewriter, first,
                     was_offloading || is_offloading (&rewriter));
      first = cursor.line + 1;
    }
  abandon_waiting_loop (&rewriter);
  while (rewriter.scope)
    fortran_scope_close (&rewriter.scope);
  fortran_scope_close (&rewriter.module_names);
  fortran_scope_close (&rewriter.component_names);
  free (rewriter.frames);
  for (size_t index = 0; index < rewriter.symbols.cuda_names.count; index++)
    ARRAY_PUSH (
        rewriter.result.cuda_names, rewriter.result.cuda_name_count,
        string_format ("%s", rewriter.symbols.cuda_names.items[index].name));
  fortran_symbols_free (&rewriter.symbols);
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
  for (size_t index = 0; index < rewrite->cuda_name_count; index++)
    free (rewrite->cuda_names[index]);
  free (rewrite->cuda_names);
  free (rewrite->lines);
  free (rewrite->errors);
  free (rewrite->sites);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rewriter's sites: add them, report their faults, and write their
   markers.  */

#include "directives/fortran-parts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

void
rewriter_report (struct rewriter *rewriter, struct fortran_position position,
                 char *text)
{
  ARRAY_PUSH (rewriter->result.errors, rewriter->result.error_count,
              ((struct fortran_message){ position, text }));
  rewriter->after_error = true;
}

struct fortran_site *
site_at (const struct rewriter *rewriter, size_t site)
{
  return &rewriter->result.sites[site];
}

void
report_site (struct rewriter *rewriter, size_t site, const char *problem)
{
  const struct fortran_site *wrong = site_at (rewriter, site);
  rewriter_report (rewriter, wrong->position,
                   string_format ("'%s' %s", wrong->directive->name, problem));
}

size_t
add_site (struct rewriter *rewriter, enum fortran_site_kind kind,
          struct directive *directive)
{
  struct fortran_site site = { .kind = kind,
                               .position = rewriter->statement.first,
                               .directive = directive };
  ARRAY_PUSH (rewriter->result.sites, rewriter->result.site_count, site);
  return rewriter->result.site_count - 1;
}

struct directive *
rewriter_parse (struct rewriter *rewriter, char *text,
                struct fortran_position position)
{
  char error[DIRECTIVE_ERROR_SIZE];
  struct directive *directive
      = directive_parse (text, rewriter->language, error);
  if (!directive)
    rewriter_report (rewriter, position, string_format ("%s", error));
  free (text);
  return directive;
}

struct pen
before_statement (struct rewriter *rewriter)
{
  return (struct pen){ &rewriter->edits, rewriter->statement.start,
                       rewriter->statement.first.line };
}

struct pen
after_statement (struct rewriter *rewriter)
{
  return (struct pen){ &rewriter->edits, rewriter->statement.end,
                       rewriter->statement.first.line };
}

void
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
    rewriter_report (
        rewriter, site_at (rewriter, site)->position,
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

void
write_marker (struct rewriter *rewriter, struct pen pen, size_t site)
{
  const struct directive *directive = site_at (rewriter, site)->directive;
  pen.blamed = site_at (rewriter, site)->position.line;
  for (size_t index = 0; directive && index < directive->term_count; index++)
    {
      const struct term *term = &directive->terms[index];
      if (term->kind == TERM_COMMON)
        write_common (rewriter, pen, site, index, term->text);
      else if (term->kind == TERM_CONDITION)
        {
          char *condition = respell_condition (rewriter, term->text);
          write_term (pen, site, index, condition, true);
          free (condition);
        }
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

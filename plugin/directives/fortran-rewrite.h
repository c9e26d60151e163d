/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Re-spell the OpenACC directives of a Fortran file as plain Fortran.

   In: the file's lines.  Out: the lines that change, and the sites that their
   markers stand for.  A marker is an associate construct, which is legal
   wherever a statement is, and which gives its statements a scope of their own
   in GENERIC.  For site 7:

     associate (accplug_7_2 => 0)            for each term, here number 2
     associate (accplug_value => x%a(i)%b)
     end associate
     end associate
     associate (accplug_7 => 0)              then the site itself
     end associate

   The body of a directive that has an "end" follows in "if (.true.) then", and
   closes with an accplug_value, which gives it a scope.  An associate construct
   would not do: in one, gfortran misreads some calls of external functions.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_REWRITE_H
#define ACCPLUG_DIRECTIVES_FORTRAN_REWRITE_H

#include "directives/directive.h"

#ifdef __cplusplus
extern "C"
{
#endif

#include "directives/fortran-compiler.h"
#include "directives/fortran-edit.h"

#define FORTRAN_MARKER_PREFIX "accplug_"
#define FORTRAN_MARKER_VALUE "accplug_value"

  enum fortran_site_kind
  {
    SITE_STANDALONE,
    SITE_BLOCK,     /* The marker stands before the directive's body.  */
    SITE_LOOP,      /* The marker stands before the directive's DO.  */
    SITE_LOOP_BODY, /* It opens the body of a DO that OWNER may take.  */
    /* It opens the body of a "do concurrent".  DIRECTIVE's private and
       firstprivate clauses name what each iteration needs a copy of.  */
    SITE_LOCALITY,
    /* It follows the allocation of the one variable that DIRECTIVE names, which
       must move as PLACEMENT says.  */
    SITE_PLACEMENT,
    SITE_DECLARE,        /* It ends the statements of the directive's scope.  */
    SITE_MODULE_DECLARE, /* It is in a procedure that was made up to hold it. */
    SITE_ROUTINE,        /* It is in the procedure that the directive means.  */
    SITE_NAMED_ROUTINE   /* There is no marker; NAME says which procedure.  */
  };

  struct fortran_site
  {
    enum fortran_site_kind kind;
    struct fortran_position position;
    struct directive *directive; /* Null for SITE_LOOP_BODY.  */
    char *name;
    size_t owner;
    unsigned depth;       /* Indices between OWNER and this DO.  */
    unsigned index_count; /* The DO's own: several for "do concurrent".  */
    unsigned placement;   /* Of enum accplug_placement.  */
  };

  struct fortran_message
  {
    struct fortran_position position;
    char *text;
  };

  /* A term that names a dummy that cannot be a selector has no
     accplug_value, and must be looked up by name.  A common block's term has
     one marker for each member.  */
  struct fortran_rewrite
  {
    struct fortran_line *lines;
    size_t line_count;
    struct fortran_site *sites;
    size_t site_count;
    struct fortran_message *errors;
    size_t error_count;
    bool is_unreadable; /* After those, gfortran need not see the file.  */
    /* Each variable and component that may be a device or pinned one.  */
    char **cuda_names;
    size_t cuda_name_count;
  };

  /* With STDPAR, a "do concurrent" outside any construct is a parallel loop. */
  struct fortran_rewrite
  fortran_rewrite_source (const struct fortran_source *source,
                          const struct fortran_compiler *compiler, bool stdpar);
  void fortran_rewrite_free (struct fortran_rewrite *rewrite);

#ifdef __cplusplus
}
#endif

#endif

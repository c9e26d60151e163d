/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Collect changes to Fortran source, and turn them into new physical lines.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_EDIT_H
#define ACCPLUG_DIRECTIVES_FORTRAN_EDIT_H

#include "directives/fortran-source.h"

struct fortran_edit;

struct fortran_edits
{
  const struct fortran_source *source;
  struct fortran_edit *edits;
  size_t count;
  bool has_removed; /* Set by fortran_remove, for the caller to clear.  */
};

/* Insert the statement TEXT, which this takes over, at WHERE, after all that
   were inserted there before.  A LABEL of zero is none.  Messages about it
   point to line BLAMED.  */
void fortran_insert (struct fortran_edits *edits, struct fortran_position where,
                     size_t blamed, unsigned label, char *text);

/* The same, but before all that is ever inserted there.  */
void fortran_insert_first (struct fortran_edits *edits,
                           struct fortran_position where, char *text);

void fortran_remove (struct fortran_edits *edits,
                     const struct fortran_statement *statement);

/* One of the lines that take the place of line REPLACES.  */
struct fortran_line
{
  size_t replaces;
  size_t blamed;
  char *text;
};

/* Release EDITS, and return the lines that they make, in order.  Each line that
   changes has at least one.  The caller owns them.  */
struct fortran_line *fortran_apply (struct fortran_edits *edits, size_t *count);

#endif

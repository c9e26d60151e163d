/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Join Fortran's physical lines into statements and OpenACC directives.

   In: the lines as gfortran holds them, after cpp and INCLUDE, cut to the line
   length, and with the tabs of a fixed-form label field expanded.  Out: each
   statement or directive as one string, with its place in those lines.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_SOURCE_H
#define ACCPLUG_DIRECTIVES_FORTRAN_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

struct fortran_source
{
  char **lines;
  size_t line_count;
  bool fixed_form;
  bool openmp; /* A line that starts with "!$ " is code.  */
  /* Read the directives of OpenMP, or of CUDA Fortran, too.  */
  bool openmp_target, cuda;
};

enum fortran_sentinel
{
  SENTINEL_NONE,
  SENTINEL_ACC,
  SENTINEL_OMP,
  SENTINEL_CUF
};

/* Both count from zero.  */
struct fortran_position
{
  size_t line, column;
};

struct fortran_statement
{
  /* An OpenACC directive: what follows its sentinels, as typed.  Anything
     else: without its label, and outside strings in lower case and without
     blanks.  */
  char *text;
  char *spelling; /* TEXT, with a blank where the source has any.  */
  enum fortran_sentinel sentinel;
  bool is_patched;
  unsigned label; /* Zero for none.  */
  /* A line may be cut at START and at END without harm to its neighbours.  */
  struct fortran_position start, end;
  struct fortran_position first; /* Its first character.  */
  const char *problem;           /* What is wrong with it, or null.  */
};

/* Read the statement at or after *CURSOR, and advance that.  Return false at
   the end of SOURCE.  */
bool fortran_read (const struct fortran_source *source,
                   struct fortran_position *cursor,
                   struct fortran_statement *statement);

void fortran_statement_free (struct fortran_statement *statement);

/* The spelling of STATEMENT's text from START to END, which the caller
   frees.  */
char *fortran_spelling (const struct fortran_statement *statement,
                        const char *start, const char *end);

/* Put REPLACEMENT, which this frees, in place of LENGTH bytes at OFFSET of
   STATEMENT's text.  The text moves; the source does not change.  */
void fortran_patch (struct fortran_statement *statement, size_t offset,
                    size_t length, char *replacement);

/* If line INDEX is part of an OpenMP directive, its text in lower case and
   without blanks, which the caller frees; else null.  Each '&' or mark of
   continuation is kept, as '&'.  */
char *fortran_openmp_text (const struct fortran_source *source, size_t index);

/* Blank the MARK, such as "@acc", that makes LINE code for some compilers only.
   Return whether it had one.  */
bool fortran_enable_conditional_line (char *line, const char *mark,
                                      bool fixed_form);

#endif

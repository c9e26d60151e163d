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
};

/* Both count from zero.  */
struct fortran_position
{
  size_t line, column;
};

struct fortran_statement
{
  /* A directive: what follows its sentinels, as typed.  A statement: without
     its label, and outside strings in lower case and without blanks.  */
  char *text;
  bool is_directive;
  unsigned label; /* Zero for none.  */
  /* A line may be cut at START and at END without harm to its neighbours.  */
  struct fortran_position start, end;
  struct fortran_position first; /* Its first character.  */
  const char *problem;           /* What is wrong with it, or null.  */
};

/* Read the statement at or after *CURSOR, and advance that.  The caller frees
   the text.  Return false at the end of SOURCE.  */
bool fortran_read (const struct fortran_source *source,
                   struct fortran_position *cursor,
                   struct fortran_statement *statement);

/* If line INDEX is part of an OpenMP directive, its text in lower case and
   without blanks, which the caller frees; else null.  Each '&' or mark of
   continuation is kept, as '&'.  */
char *fortran_openmp_text (const struct fortran_source *source, size_t index);

/* Blank the "!@acc" that marks LINE as code for OpenACC compilers only.
   Return whether it had one.  */
bool fortran_enable_conditional_line (char *line, bool fixed_form);

#endif

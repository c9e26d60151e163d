/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Parse one OpenACC directive of C, C++ or Fortran.

   In: the text after "acc", on one line, with macros expanded and comments
   removed.  Out: its clauses, checked against the directive, or one message.
   Variables and expressions stay text.  Each is a numbered term, so that a
   front end can have its own parser resolve them without knowing a clause.  */

#ifndef ACCPLUG_DIRECTIVES_DIRECTIVE_H
#define ACCPLUG_DIRECTIVES_DIRECTIVE_H

#include <stdbool.h>
#include <stddef.h>

#include "directives/kinds.h"

#ifdef __cplusplus
extern "C"
{
#endif

  enum directive_language
  {
    LANGUAGE_C, /* And C++.  */
    LANGUAGE_FORTRAN,
    LANGUAGE_FORTRAN_FIXED /* Blanks mean nothing.  */
  };

  enum
  {
    DIRECTIVE_MAX_LENGTH = 65536, /* Bytes of text.  */
    DIRECTIVE_MAX_NESTING = 64,   /* Brackets within brackets.  */
    DIRECTIVE_ERROR_SIZE = 256,
    NO_TERM = -1 /* In place of a term's number: left out, or '*'.  */
  };

  enum term_kind
  {
    TERM_OBJECT,   /* A list item less its section: "a", "s.p", "x(i)%y".  */
    TERM_COMMON,   /* The name of a common block, without slashes.  */
    TERM_INTEGER,  /* An integer expression.  */
    TERM_CONSTANT, /* A constant one: collapse's count, gang's dimension.  */
    TERM_CONDITION /* The condition of if or self.  */
  };

  struct term
  {
    enum term_kind kind;
    char *text;
    size_t offset; /* Of TEXT within the directive's text.  */
    size_t clause; /* Which of the directive's clauses holds it.  */
  };

  /* Numbers of terms.  C gives LENGTH; Fortran gives UPPER and STRIDE.  A plain
     index has IS_INDEX set and only LOWER.  */
  struct parsed_subscript
  {
    int lower, length, upper, stride;
    bool is_index;
  };

  /* In Fortran the section is the item's last list of subscripts.  In C it
     starts at the first subscript that has a colon.  */
  struct parsed_operand
  {
    char *text; /* The whole item.  */
    int object;
    struct parsed_subscript *section;
    size_t rank;
  };

  /* The lists of "wait (...)" and "cache (...)" are the first clause of their
     directives, of kind CLAUSE_WAIT and CLAUSE_CACHE.  A wait directive always
     has that clause.  */
  struct parsed_clause
  {
    enum clause_kind kind;
    const char *name;   /* As spelled, in lower case.  */
    unsigned modifiers; /* Of enum clause_modifier.  */
    enum reduction_op op;
    struct parsed_operand *operands;
    size_t operand_count;
    int *values; /* Numbers of terms; see struct clause.  */
    size_t value_count;
    int device_number;     /* wait (devnum:).  */
    int dimension;         /* gang (dim:).  */
    unsigned device_types; /* device_type: 1 << acc_device_t; '*' sets all.  */
    char *bind_name;       /* Without quotes.  */
    bool bind_is_string;
    /* A device_type clause rules this one out for a GPU, or replaces it;
       or it is such a device_type clause itself, or a hint that we ignore.  */
    bool dropped;
    /* The same on the host's cores.  It differs only for clauses that can
       matter there: num_gangs, bind, and a loop's levels and mode.  */
    bool dropped_on_cpu;
  };

  struct directive
  {
    enum directive_language language;
    char *text; /* Parsing this again gives the same directive.  */
    enum directive_kind kind; /* Of a combined construct, the compute part.  */
    const char *name;         /* "parallel loop", "enter data".  */
    bool combined;
    bool is_end;        /* Fortran's "end NAME".  */
    char *routine_name; /* routine (NAME), or null; Fortran may give a list.  */
    struct parsed_clause *clauses;
    size_t clause_count;
    struct term *terms; /* In source order.  */
    size_t term_count;
  };

  /* From now on, read "p[n]" in a data clause as "p[0:n]", and "a(n)" as
     "a(:n)", as nvc and nvfortran do.  */
  void directive_read_indices_as_sizes (void);

  /* The caller owns the result.  If TEXT is wrong, return null and leave a
     message in ERROR.  */
  struct directive *directive_parse (const char *text,
                                     enum directive_language language,
                                     char error[DIRECTIVE_ERROR_SIZE]);
  void directive_free (struct directive *directive);

  /* The first clause of KIND that is not dropped, or null.  */
  const struct parsed_clause *directive_find (const struct directive *directive,
                                              enum clause_kind kind);

  /* The same on the host's cores.  */
  const struct parsed_clause *
  directive_find_on_cpu (const struct directive *directive,
                         enum clause_kind kind);

  /* Whether every device drops CLAUSE.  */
  bool clause_is_unused (const struct parsed_clause *clause);

  /* Whether a loop must follow: "loop" and the combined constructs.  */
  bool directive_has_loop (const struct directive *directive);

  /* Whether it encloses code: the compute constructs, combined or not, data,
     host_data and atomic.  */
  bool directive_has_body (const struct directive *directive);

  /* A routine directive's level; CLAUSE_SEQ if it gives none.  */
  enum clause_kind directive_routine_level (const struct directive *directive);

  const char *directive_kind_name (enum directive_kind kind);
  const char *clause_kind_name (enum clause_kind kind);

#ifdef __cplusplus
}
#endif

#endif

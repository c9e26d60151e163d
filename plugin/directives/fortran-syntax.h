/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognise the few Fortran statements that decide where markers go.

   In: a statement as fortran-source.h gives it, with no blanks.  Nothing is
   checked: gfortran parses the same statement afterwards.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_SYNTAX_H
#define ACCPLUG_DIRECTIVES_FORTRAN_SYNTAX_H

#include <stdbool.h>
#include <stddef.h>

/* A piece of a statement.  */
struct span
{
  const char *start, *end;
};

/* The arguments for printf's "%.*s".  */
#define SPAN_ARGUMENTS(SPAN) (int)((SPAN).end - (SPAN).start), (SPAN).start

struct span fortran_whole (const char *text);
bool fortran_span_is (struct span text, const char *word);
/* A copy of TEXT, which the caller frees.  */
char *fortran_copy (struct span text);

/* If *TEXT starts with WORD, step over that and return true.  */
bool fortran_skip (const char **text, const char *word);

/* The name at TEXT, which may be empty.  */
struct span fortran_name (const char *text);

/* What the parentheses that open at TEXT hold.  */
struct span fortran_parenthesised (const char *text);

/* TEXT less the parentheses that it starts with, if any.  */
const char *fortran_skip_parentheses (const char *text);

/* The variable or call at TEXT, with its subscripts and components.  */
struct span fortran_designator (const char *text);

/* A copy of TEXT, which the caller frees, with blanks for its strings.  */
char *fortran_without_strings (const char *text);

/* What STATEMENT does, if it is "if (CONDITION) action"; else STATEMENT, and
   the START of *CONDITION is null.  */
const char *fortran_action (const char *statement, struct span *condition);

/* Take the first of the comma-separated items of *LIST into *ITEM.  Return
   false if none is left.  */
bool fortran_next_item (struct span *list, struct span *item);

/* Take "KEYWORD=" off the front of *ITEM.  START is null if it has none.  */
struct span fortran_take_keyword (struct span *item);

/* The first WORD in TEXT that is outside brackets and strings, or null.  */
const char *fortran_find (struct span text, const char *word);

/* Whether it assigns, and so starts with a variable and not a keyword.  */
bool fortran_is_assignment (const char *statement);

/* If STATEMENT assigns to a section from another section of the same array that
   is shifted against it, as in "a(2:n)=a(1:n-1)", its '='; else null.  */
const char *fortran_find_shifted_assignment (const char *statement);

/* Whether STATEMENT may assign a sum of three or more terms, or a value that is
   all in parentheses.  */
bool fortran_assigns_long_sum (const char *statement);

/* Whether STATEMENT opens a "where" or "forall" construct.  */
bool fortran_opens_masked_block (const char *statement);

/* STATEMENT less the name of its construct.  */
const char *fortran_skip_construct_name (const char *statement);

struct fortran_do
{
  unsigned label;       /* Of its last statement; zero for "end do".  */
  unsigned index_count; /* Zero for "do while" and for a bare "do".  */
  bool concurrent;
  /* The parts of a "do concurrent".  */
  struct span type, indices, mask, locality;
};

bool fortran_parse_do (const char *statement, struct fortran_do *loop);

/* Whether STATEMENT opens a function or subroutine.  */
bool fortran_parse_procedure (const char *statement, struct span *name,
                              bool *is_pure);

/* Whether STATEMENT opens the definition of a derived type.  */
bool fortran_is_type_definition (const char *statement);

/* What a specification statement says of one name.  */
struct fortran_entity
{
  struct span name;
  struct span common; /* Its block; START is null outside a common statement. */
  /* Assumed size, rank or type: it cannot be an associate's selector.  */
  bool is_assumed;
  bool is_pointer, is_allocatable;
  unsigned rank;
  struct span type;       /* As in "real(8)"; empty if none is given.  */
  struct span attributes; /* Each after a comma.  */
  unsigned class_rank;    /* Of a polymorphic array, else zero.  */
};

/* Call VISIT for each name that STATEMENT declares or puts in a common
   block.  */
void fortran_visit_entities (const char *statement,
                             void (*visit) (const struct fortran_entity *,
                                            void *data),
                             void *data);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A table of Fortran names, with the little that the rewriter knows of each. */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_TABLE_H
#define ACCPLUG_DIRECTIVES_FORTRAN_TABLE_H

#include "directives/fortran-syntax.h"
#include "common/cuda-fortran.h"

/* Module files keep these numbers, so none may change.  */
enum fortran_symbol_flag
{
  SYMBOL_TYPED = 1, /* Its declaration was seen.  */
  SYMBOL_LOGICAL = 2,
  SYMBOL_ARRAY = 4,
  SYMBOL_ALLOCATABLE = 8,
  SYMBOL_POINTER = 16,
  SYMBOL_DUMMY = 32,
  SYMBOL_DEVICE = 64,
  SYMBOL_PINNED = 128,
  /* A procedure with device dummies; a generic with such a procedure.  */
  SYMBOL_PROCEDURE = 256,
  SYMBOL_GENERIC = SUMMARY_GENERIC_FLAG,
  SYMBOL_FUNCTION = 1 << 10,
  SYMBOL_RANK = 1 << 11, /* Times the rank, up to 15.  */
  /* A subroutine that only deallocates some dummies.  Its detail has their
     ranks and types: ",3real,".  */
  SYMBOL_RELEASES = 1 << 15,
  SYMBOL_EXPORTED_FLAGS = (1 << 16) - 1,

  SYMBOL_PUBLIC = 1 << 16,
  SYMBOL_PRIVATE = 1 << 17, /* A summary has this one too.  */
  SYMBOL_IMPORTED = 1 << 18,
  SYMBOL_VALUE = 1 << 19,
  SYMBOL_TARGET = 1 << 20, /* OpenMP's "declare target" names it.  */
  SYMBOL_RESULT = 1 << 21
};

/* A name has one symbol as data, and one for each procedure that it may mean.
 */
struct fortran_symbol
{
  char *name;
  unsigned flags;
  /* Of data, its derived type or null.  Of a procedure, its dummies between
     commas.  One on the host is left out, or has a '-' if it is of a derived
     type: "-self,send,,receive,".  */
  char *detail;
};

static inline unsigned
fortran_rank_of (const struct fortran_symbol *symbol)
{
  return symbol->flags / SYMBOL_RANK & 15;
}

/* Whether FLAGS are those of a device variable that the compiler allocates.  */
static inline bool
fortran_is_fixed_on_device (unsigned flags)
{
  return (flags
          & (SYMBOL_DEVICE | SYMBOL_ALLOCATABLE | SYMBOL_POINTER
             | SYMBOL_DUMMY))
         == SYMBOL_DEVICE;
}

struct fortran_table
{
  struct fortran_symbol *items;
  size_t count;
};

/* The symbol of NAME as data, or null.  */
struct fortran_symbol *fortran_table_find (const struct fortran_table *table,
                                           struct span name);

/* Give NAME these FLAGS too, and a copy of DETAIL unless that is empty.  */
void fortran_table_add (struct fortran_table *table, struct span name,
                        unsigned flags, struct span detail);

/* Add SYMBOL under NAME, with the flags of MASK alone, and with FLAGS.  */
void fortran_table_copy (struct fortran_table *table, struct span name,
                         const struct fortran_symbol *symbol, unsigned mask,
                         unsigned flags);

void fortran_table_free (struct fortran_table *table);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A table of Fortran names.  */

#include "directives/fortran-table.h"
#include "common/allocation.h"

#include <stdlib.h>

enum
{
  CALLABLE = SYMBOL_PROCEDURE | SYMBOL_GENERIC | SYMBOL_RELEASES
};

/* With FLAGS of a procedure, it must also have the same DETAIL.  */
static struct fortran_symbol *
find (const struct fortran_table *table, struct span name, unsigned flags,
      struct span detail)
{
  for (size_t index = 0; index < table->count; index++)
    {
      struct fortran_symbol *symbol = &table->items[index];
      if (fortran_span_is (name, symbol->name)
          && (symbol->flags & CALLABLE) == (flags & CALLABLE)
          && (!(flags & CALLABLE) || fortran_span_is (detail, symbol->detail)))
        return symbol;
    }
  return NULL;
}

struct fortran_symbol *
fortran_table_find (const struct fortran_table *table, struct span name)
{
  return find (table, name, 0, name);
}

void
fortran_table_add (struct fortran_table *table, struct span name,
                   unsigned flags, struct span detail)
{
  struct fortran_symbol *symbol = find (table, name, flags, detail);
  if (!symbol)
    {
      ARRAY_PUSH (table->items, table->count,
                  ((struct fortran_symbol){ fortran_copy (name), 0, NULL }));
      symbol = &table->items[table->count - 1];
    }
  symbol->flags |= flags;
  if (!symbol->detail && (detail.start != detail.end || (flags & CALLABLE)))
    symbol->detail = fortran_copy (detail);
}

void
fortran_table_copy (struct fortran_table *table, struct span name,
                    const struct fortran_symbol *symbol, unsigned mask,
                    unsigned flags)
{
  fortran_table_add (table, name, (symbol->flags & mask) | flags,
                     fortran_whole (symbol->detail ? symbol->detail : ""));
}

void
fortran_table_free (struct fortran_table *table)
{
  for (size_t index = 0; index < table->count; index++)
    {
      free (table->items[index].name);
      free (table->items[index].detail);
    }
  free (table->items);
  *table = (struct fortran_table){ NULL, 0 };
}

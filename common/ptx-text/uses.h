/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Find the symbols that a PTX function or variable names, and what it does with
   their addresses.  */

#ifndef ACCPLUG_COMMON_PTX_TEXT_USES_H
#define ACCPLUG_COMMON_PTX_TEXT_USES_H

#include "common/ptx-text/module.h"

struct ptx_use
{
  const struct ptx_symbol *symbol;
  /* False only if a function is just called, or a variable just read.  */
  bool is_observed;
};

struct ptx_uses
{
  struct ptx_use *items; /* From malloc.  */
  size_t count;
  bool calls_pointer;
};

/* Only the symbols for which MATTERS holds count as observed.  */
struct ptx_uses ptx_find_uses (const struct ptx_symbol *user,
                               bool (*matters) (const struct ptx_symbol *));

#endif

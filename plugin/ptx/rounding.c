/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose how a GPU rounds, by respelling instructions.  */

#include <stdio.h>
#include <string.h>

#include "common/ptx-text/module.h"
#include "common/allocation.h"
#include "ptx/ptx.h"

/* A list of these ends with a null FROM.  */
struct spelling
{
  const char *from, *to;
};

static char *
respell (const char *ptx, const struct spelling *spellings)
{
  char *text;
  size_t bytes;
  FILE *out = memory_require (open_memstream (&text, &bytes));
  struct ptx_span rest = ptx_span_of (ptx);
  for (struct ptx_span token = ptx_next_token (&rest); token.start < token.end;
       token = ptx_next_token (&rest))
    for (const struct spelling *each = spellings; each->from; each++)
      if (ptx_span_is (token, each->from))
        {
          (void)fprintf (out, "%.*s%s", (int)(token.start - ptx), ptx,
                         each->to);
          ptx = token.end;
        }
  (void)fputs (ptx, out);
  (void)fclose (out);
  return text;
}

/* GCC always asks for the correctly rounded root and quotient, which are
   subroutines on a GPU.  These stay within two units in the last place, and
   take subnormal numbers for zero, as the host does under -ffast-math.  */
char *
ptx_approximate (const char *ptx)
{
  static const struct spelling spellings[]
      = { { "div.rn.f32", "div.full.ftz.f32" },
          { "rcp.rn.f32", "rcp.approx.ftz.f32" },
          { "sqrt.rn.f32", "sqrt.approx.ftz.f32" },
          { NULL, NULL } };
  return respell (ptx, spellings);
}

/* The assembler contracts a product and a sum unless they name a rounding.  */
char *
ptx_forbid_contraction (const char *ptx)
{
  static const struct spelling spellings[] = { { "add.f32", "add.rn.f32" },
                                               { "add.f64", "add.rn.f64" },
                                               { "sub.f32", "sub.rn.f32" },
                                               { "sub.f64", "sub.rn.f64" },
                                               { "mul.f32", "mul.rn.f32" },
                                               { "mul.f64", "mul.rn.f64" },
                                               { NULL, NULL } };
  return respell (ptx, spellings);
}

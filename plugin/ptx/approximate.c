/* Use the GPU's approximate single-precision instructions.

   GCC always asks for the correctly rounded root and quotient, which are
   subroutines on a GPU.  These stay within two units in the last place, and
   take subnormal numbers for zero, as the host does under -ffast-math.  */

#include <stdio.h>
#include <string.h>

#include "common/ptx-text/module.h"
#include "common/allocation.h"
#include "ptx/ptx.h"

static const struct
{
  const char *exact, *approximate;
} instructions[] = {
  { "div.rn.f32", "div.full.ftz.f32" },
  { "rcp.rn.f32", "rcp.approx.ftz.f32" },
  { "sqrt.rn.f32", "sqrt.approx.ftz.f32" },
};

char *
ptx_approximate (const char *ptx)
{
  char *text;
  size_t bytes;
  FILE *out = memory_require (open_memstream (&text, &bytes));
  struct ptx_span rest = ptx_span_of (ptx);
  for (struct ptx_span token = ptx_next_token (&rest); token.start < token.end;
       token = ptx_next_token (&rest))
    for (size_t index = 0; index < sizeof instructions / sizeof *instructions;
         index++)
      if (ptx_span_is (token, instructions[index].exact))
        {
          (void)fprintf (out, "%.*s%s", (int)(token.start - ptx), ptx,
                         instructions[index].approximate);
          ptx = token.end;
        }
  (void)fputs (ptx, out);
  (void)fclose (out);
  return text;
}

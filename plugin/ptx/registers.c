/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give kernels their limits on registers.  The directive belongs in a kernel's
   head, where GCC cannot put it, so the lowering leaves a comment in the
   body.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/allocation.h"
#include "ptx/ptx.h"

char *
ptx_limit_registers (const char *ptx)
{
  char *text;
  size_t bytes;
  FILE *out = memory_require (open_memstream (&text, &bytes));
  for (const char *note; (note = strstr (ptx, PTX_REGISTERS_NOTE));)
    {
      const char *body = note;
      while (body > ptx && strncmp (body, ")\n{\n", 4) != 0)
        body--;
      char *end;
      long count = strtol (note + strlen (PTX_REGISTERS_NOTE), &end, 10);
      (void)fprintf (out, "%.*s)\n.maxnreg %ld%.*s", (int)(body - ptx), ptx,
                     count, (int)(note - body - 1), body + 1);
      ptx = end;
    }
  (void)fputs (ptx, out);
  (void)fclose (out);
  return text;
}

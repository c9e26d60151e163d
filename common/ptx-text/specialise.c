/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Switch on the statements that a module holds for one kind of GPU, and add
   those that all of a newer GPU's kernels get.  */

#include "common/ptx-text/specialise.h"
#include "common/allocation.h"
#include "common/ptx-text/module.h"

#include <stdio.h>
#include <string.h>

/* The exit is never taken.  It keeps the assembler from moving a load of
   read-only data above the wait.  */
static const char wait_text[]
    = "\n{ .reg .pred %never; .reg .b64 %grid;\n"
      "griddepcontrol.wait;\n"
      "mov.u64 %grid, %gridid; setp.eq.s64 %never, %grid, -1; @%never exit; }";

/* Put FRESH, which is as long as OLD, for OLD's first occurrence.  */
static void
overwrite (char *text, const char *old, const char *fresh)
{
  for (char *place = strstr (text, old); place && *fresh; place++)
    *place = *fresh++;
}

static char *
add_waits (const char *module)
{
  char *text;
  size_t bytes;
  FILE *out = memory_require (open_memstream (&text, &bytes));
  struct ptx_span rest = ptx_span_of (module);
  bool is_heading = false;
  for (struct ptx_span token = ptx_next_token (&rest); token.start < token.end;
       token = ptx_next_token (&rest))
    {
      if (is_heading && *token.start == '{')
        {
          (void)fprintf (out, "%.*s%s", (int)(token.end - module), module,
                         wait_text);
          module = token.end;
        }
      is_heading = ptx_span_is (token, ".entry")
                   || (is_heading && !strchr ("{;", *token.start));
    }
  (void)fputs (module, out);
  (void)fclose (out);
  return text;
}

char *
ptx_specialise (const char *module, int major, int minor)
{
  bool waits = major >= PTX_MAJOR_THAT_WAITS;
  char *text = waits ? add_waits (module) : memory_require (strdup (module));
  /* The marked statements are products of doubles on the tensor cores, which
     pay only on the data-centre cards.  */
  bool has_tensors = !minor && major >= 8 && major <= 10;
  const char *mark = waits ? PTX_MARK (90) : PTX_MARK (80);
  for (char *place = text; has_tensors && (place = strstr (place, mark));)
    {
      overwrite (place, "*/", "  ");
      memset (place, ' ', strlen (mark));
    }
  if (waits || has_tensors)
    overwrite (text, ".version 7.0\n.target sm_70",
               waits ? ".version 7.8\n.target sm_90"
                     : ".version 7.0\n.target sm_80");
  return text;
}

/* Switch on the statements that a module holds for one kind of GPU.

   They are products of doubles on the tensor cores, which pay only on the
   data-centre cards: those with a minor number of 0, up to 10.0.  */

#include "ptx-text/specialise.h"

#include <string.h>

/* Put NEW, which is as long as OLD, for OLD's first occurrence.  */
static void
overwrite (char *text, const char *old, const char *new)
{
  char *place = strstr (text, old);
  while (place && *new)
    *place++ = *new ++;
}

void
ptx_specialise (char *text, int major, int minor)
{
  if (minor || major < 8 || major > 10)
    return;
  const char *mark = major == 8 ? PTX_MARK (80) : PTX_MARK (90);
  char *place = strstr (text, mark);
  if (!place)
    return;
  for (; place; place = strstr (place, mark))
    {
      overwrite (place, "*/", "  ");
      memset (place, ' ', strlen (mark));
    }
  overwrite (text, ".version 7.0\n.target sm_70",
             major == 8 ? ".version 7.0\n.target sm_80"
                        : ".version 7.8\n.target sm_90");
}

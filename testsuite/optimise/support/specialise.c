/* Print a PTX file as the runtime gives it to a card: FILE MAJOR MINOR.  */

#include "common/ptx-text/specialise.h"
#include "common/ptx-text/module.h"

#include <stdio.h>
#include <stdlib.h>

int
main (int count, char **arguments)
{
  size_t bytes;
  char *text = count == 4 ? ptx_read_file (arguments[1], &bytes) : NULL;
  if (!text)
    return 1;
  char *special = ptx_specialise (text, arguments[2][0] - '0', arguments[3][0] - '0');
  fputs (special, stdout);
  free (special);
  free (text);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

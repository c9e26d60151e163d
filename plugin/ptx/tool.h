/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run another program on one file, and read the file that it writes.  */

#ifndef ACCPLUG_PTX_TOOL_H
#define ACCPLUG_PTX_TOOL_H

#include <stddef.h>

/* In a private temporary folder.  */
struct tool_files
{
  char *folder, *input, *output;
};

/* These two return what went wrong, from malloc; the first may return null.  */
char *tool_files_open (struct tool_files *files);
char *tool_cannot_write (const struct tool_files *files);

/* Remove FILES.  Return the output's bytes, unless there is a *PROBLEM or
   reading them gives one.  */
char *tool_files_close (struct tool_files *files, size_t *bytes,
                        char **problem);

/* Run ARGUMENTS, whose first is looked for on PATH.  Return 0 for success, the
   error number if it did not start, and -1 if it failed.  */
int tool_run (const char *const *arguments, char *const *environment);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run another program on one file, with no shell.  */

#include "ptx/tool.h"
#include "common/allocation.h"
#include "common/ptx-text/module.h"
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

char *
tool_files_open (struct tool_files *files)
{
  const char *parent = getenv ("TMPDIR");
  if (!parent || !*parent)
    parent = P_tmpdir;
  /* A relative name could pass for an option.  */
  files->folder = string_format ("%s%s/accplug-XXXXXX",
                                 *parent == '/' ? "" : "./", parent);
  if (!mkdtemp (files->folder))
    {
      char *problem
          = string_format ("cannot make a folder in %s: %s; set TMPDIR", parent,
                           strerror (errno));
      free (files->folder);
      return problem;
    }
  files->input = string_format ("%s/input", files->folder);
  files->output = string_format ("%s/output", files->folder);
  return NULL;
}

char *
tool_cannot_write (const struct tool_files *files)
{
  return string_format ("cannot write %s: %s", files->input, strerror (errno));
}

char *
tool_files_close (struct tool_files *files, size_t *bytes, char **problem)
{
  char *result = *problem ? NULL : ptx_read_file (files->output, bytes);
  if (!result && !*problem)
    *problem
        = string_format ("cannot read %s: %s", files->output, strerror (errno));
  unlink (files->input);
  unlink (files->output);
  rmdir (files->folder);
  free (files->input);
  free (files->output);
  free (files->folder);
  return result;
}

int
tool_run (const char *const *arguments, char *const *environment)
{
  pid_t child;
  int status = 0;
  int error = posix_spawnp (&child, arguments[0], NULL, NULL,
                            (char *const *)arguments, environment);
  while (!error && waitpid (child, &status, 0) < 0)
    if (errno != EINTR)
      error = errno;
  return error ? error : -(status != 0);
}

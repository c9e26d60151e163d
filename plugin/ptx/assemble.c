/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make machine code with NVIDIA's ptxas.

   In: the text of an image.  Out: a cubin, from the very PTX that the runtime
   would give the driver for that GPU.  */

#include "ptx/ptx.h"
#include "ptx/tool.h"
#include "common/allocation.h"
#include "common/ptx-text/split.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool
write_text (const char *path, const char *text)
{
  FILE *file = fopen (path, "we");
  if (!file)
    return false;
  bool written = fputs (text, file) >= 0;
  return fclose (file) == 0 && written;
}

/* Return what went wrong, or null.  */
static char *
run_ptxas (const struct tool_files *files, int capability, bool line_tables)
{
  char architecture[32];
  snprintf (architecture, sizeof architecture, "-arch=sm_%d", capability);
  const char *arguments[] = { "ptxas",
                              "-w",
                              architecture,
                              files->input,
                              "-o",
                              files->output,
                              line_tables ? "-lineinfo" : NULL,
                              NULL };
  int error = tool_run (arguments, environ);
  if (error > 0)
    return string_format ("cannot run ptxas: %s; put the CUDA toolkit's bin "
                          "folder on PATH",
                          strerror (error));
  return error ? string_format ("ptxas failed") : NULL;
}

static char *
assemble_text (const char *text, int capability, bool line_tables,
               size_t *bytes, char **problem)
{
  struct tool_files files;
  *problem = tool_files_open (&files);
  if (*problem)
    return NULL;
  *problem = write_text (files.input, text)
                 ? run_ptxas (&files, capability, line_tables)
                 : tool_cannot_write (&files);
  return tool_files_close (&files, bytes, problem);
}

struct ptx_cubin
ptx_assemble (const char *image, int capability, char **problem)
{
  struct ptx_cubin cubin = { 0 };
  struct ptx_split *split = ptx_split (image);
  bool has_kernels = false;
  for (size_t group = 0; group < split->group_count; group++)
    if (split->groups[group].has_imports)
      cubin.kernels_left += split->groups[group].kernel_count;
    else
      has_kernels = true;

  *problem = NULL;
  if (has_kernels)
    {
      char *text = ptx_split_text (split, PTX_COMPLETE_GROUPS, capability / 10,
                                   capability % 10);
      cubin.data = assemble_text (text, capability, strstr (image, "\n.file "),
                                  &cubin.bytes, problem);
      free (text);
    }
  ptx_split_free (split);
  return cubin;
}

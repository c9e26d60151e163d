/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Have the driver compile a module's kernels, each when it is first needed or
   shortly before.  */

#ifndef ACCPLUG_BACKENDS_CUDA_COMPILER_H
#define ACCPLUG_BACKENDS_CUDA_COMPILER_H

#include "backends/cuda/driver.h"
#include "common/ptx-text/split.h"

/* The PTX of one joined image, for one device.  */
struct program
{
  struct device *device;
  bool has_lines;
  struct ptx_split *split;

  /* The rest is compiler.c's own.  */
  struct unit *units; /* Beside the split's groups.  */
  size_t latest;      /* The group that was needed last, or the final one.  */
  struct program *next;
};

/* TEXT must outlive the result.  */
struct program *program_new (struct device *device, const char *text,
                             bool has_lines);

/* Whether kernels are being compiled ahead, and more programs are wanted.  */
bool programs_run_short (void);

/* The module of GROUP; ask once for each.  A failure is fatal, and is blamed on
   SITE.  */
CUmodule program_take (struct program *program, size_t group,
                       const struct accplug_site *site);

/* This unloads its modules.  */
void program_free (struct program *program);

#endif

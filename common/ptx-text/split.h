/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Cut a PTX module into groups of kernels that can be compiled apart.  */

#ifndef ACCPLUG_COMMON_PTX_TEXT_SPLIT_H
#define ACCPLUG_COMMON_PTX_TEXT_SPLIT_H

#include "common/ptx-text/module.h"

struct ptx_group
{
  struct ptx_span name; /* Of its first kernel.  */
  size_t kernel_count;
  bool has_imports; /* It calls a routine that another image defines.  */
};

/* It never changes, so threads may share it.  */
struct ptx_split
{
  struct ptx_group *groups; /* In the order of the text.  */
  size_t group_count;

  struct ptx_module *module;
  struct ptx_node *nodes; /* Beside the module's symbols.  */
};

/* TEXT is an image, or several that are joined.  It must outlive the result. */
struct ptx_split *ptx_split (const char *text);
void ptx_split_free (struct ptx_split *split);

/* The group of the kernel NAME, or the count of groups if there is none.  */
size_t ptx_split_find (const struct ptx_split *split, const char *name);

/* For ptx_split_text: all the groups that have no imports.  */
#define PTX_COMPLETE_GROUPS ((size_t)-1)

/* A module, from malloc, with GROUP's kernels and all that they reach.  It is
   specialised for the compute capability MAJOR.MINOR, and inlined.  */
char *ptx_split_text (const struct ptx_split *split, size_t group, int major,
                      int minor);

#endif

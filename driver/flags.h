/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Translate the flags of nvc, nvc++ and nvfortran into GCC's and accplug's.

   In: a command line.  Out: GCC's, and a message for each flag that has no
   counterpart.  Whatever is not known as NVIDIA's passes through.  */

#ifndef ACCPLUG_DRIVER_FLAGS_H
#define ACCPLUG_DRIVER_FLAGS_H

#include <stdbool.h>
#include <stddef.h>

struct words
{
  const char **items;
  size_t count;
};

struct translation
{
  bool is_fortran; /* The caller sets this.  */

  struct words defaults;  /* Options that the user's own may override.  */
  struct words options;   /* The rest, in the user's order.  */
  struct words plugin;    /* The plugin's arguments, without their prefix.  */
  struct words libraries; /* Of the CUDA toolkit, as in "cufft".  */
  bool uses_plugin, uses_toolkit;
};

/* Fill *OUT from ARGUMENTS, which end in null.  An error ends the process.  */
void translate_flags (char **arguments, struct translation *out);

#endif

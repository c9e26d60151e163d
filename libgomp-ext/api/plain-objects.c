/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Bring here the acc_* calls of files that were compiled without the plugin.

   The loader binds those to GCC's own libgomp, whose devices and data are not
   the program's.  A call that was made before this runtime was loaded cannot be
   put right.  */

#include "api/api.h"
#include "support/imports.h"
#include "support/message.h"
#include <dlfcn.h>

#define ADVICE                                                                 \
  ", which knows nothing of this runtime's devices and data\n"                 \
  "  compile that call with the plugin"

static void *program, *stock, *own;

static void *
choose_routine (const struct import *import)
{
  static const char *last_told;
  void *theirs = dlsym (stock, import->name);
  void *first = dlsym (program, import->name);
  if (!theirs || (first && first != theirs))
    return NULL;
  void *ours = dlsym (own, import->name);
  if (import->target != theirs || ours == theirs)
    return ours;
  const char *file = *import->file ? import->file : "the program";
  if (import->is_lazy)
    fatal (NULL, "%s has called GCC's own %s" ADVICE, file, import->name);
  if (import->file != last_told)
    inform (NULL, "%s may have called GCC's own %s" ADVICE, file, import->name);
  last_told = import->file;
  return ours;
}

void
api_serve_plain_objects (void)
{
  program = dlopen (NULL, RTLD_LAZY);
  stock = dlopen ("libgomp.so.1", RTLD_LAZY | RTLD_NOLOAD);
  own = dlopen ("libgomp-ext.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (stock && own)
    imports_redirect ("acc_", choose_routine);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* accplug-gcc, accplug-g++ and accplug-gfortran: take the flags of NVIDIA's
   compilers, and run COMPILER with ours.  Each lies beside the plugin.  */

#include "driver/flags.h"
#include "accplug-config.h"
#include "common/allocation.h"

#include <err.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

static struct words command;

static void
put (const char *word)
{
  ARRAY_PUSH (command.items, command.count, word);
}

static void
put_all (const char *prefix, const struct words *words)
{
  for (size_t index = 0; index < words->count; index++)
    put (string_format ("%s%s", prefix, words->items[index]));
}

static void
put_plugin (const struct words *arguments)
{
  char *self = realpath ("/proc/self/exe", NULL);
  if (!self)
    err (EXIT_FAILURE, "error: cannot find the plugin");
  put (string_format ("-fplugin=%s/accplug.so", dirname (self)));
  put ("-fopenacc");
  put_all ("-fplugin-arg-accplug-", arguments);
  free (self);
}

/* The Fortran modules look their library up when the program runs, so the
   linker must keep it although nothing refers to it.  */
static void
put_toolkit (const struct words *libraries)
{
  const char *root = getenv ("CUDA_HOME");
  if (!root)
    root = *ACCPLUG_CUDA_DIR ? ACCPLUG_CUDA_DIR : "/usr/local/cuda";
  const char *folder = string_format ("%s/lib64", root);
  if (access (folder, X_OK) == 0)
    {
      put ("-idirafter");
      put (string_format ("%s/include", root));
      put (string_format ("-L%s", folder));
      put ("-Xlinker");
      put (string_format ("-rpath=%s", folder));
    }
  put ("-Wl,--push-state,--no-as-needed");
  put_all ("-l", libraries);
  put ("-Wl,--pop-state");
}

int
main (int count, char **arguments)
{
  struct translation flags = { .is_fortran = IS_FORTRAN };
  translate_flags (arguments + (count > 0), &flags);
  put (COMPILER);
  if (flags.uses_plugin)
    put_plugin (&flags.plugin);
  put_all ("", &flags.defaults);
  put_all ("", &flags.options);
  if (flags.uses_toolkit)
    put_toolkit (&flags.libraries);
  /* nvc always links the maths library.  */
  if (flags.uses_plugin && !IS_FORTRAN)
    put ("-lm");
  put (NULL);
  execvp (COMPILER, (char **)command.items);
  err (EXIT_FAILURE, "error: cannot run %s", COMPILER);
}

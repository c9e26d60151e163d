/* SPDX-License-Identifier: GPL-3.0-or-later */
/* accplug-gcc, accplug-g++ and accplug-gfortran: take the flags of NVIDIA's
   compilers, and run COMPILER with ours.  Each lies beside the plugin.  */

#include "driver/flags.h"
#include "accplug-config.h"
#include "common/allocation.h"

#include <err.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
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

static const char *
own_folder (void)
{
  char *self = realpath ("/proc/self/exe", NULL);
  if (!self)
    err (EXIT_FAILURE, "error: cannot find the plugin");
  return dirname (self);
}

static void
put_plugin (const struct words *arguments)
{
  put (string_format ("-fplugin=%s/accplug.so", own_folder ()));
  put ("-fopenacc");
  put_all ("-fplugin-arg-accplug-", arguments);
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

/* The file that the command links, if it also asks for machine code.  */
static const char *
file_to_assemble (void)
{
  static const char *const no_link[] = { "-c", "-S", "-E", "-M", "-MM", "-r" };
  static const char option[] = "-fplugin-arg-accplug-gpu=";
  const char *output = "a.out";
  bool is_asked = false;
  for (const char **word = command.items + 1; *word; word++)
    {
      for (size_t index = 0; index < sizeof no_link / sizeof *no_link; index++)
        if (strcmp (*word, no_link[index]) == 0)
          return NULL;
      is_asked |= strncmp (*word, option, strlen (option)) == 0;
      if (strncmp (*word, "-o", 2) == 0 && ((*word)[2] || word[1]))
        output = (*word)[2] ? *word + 2 : *++word;
    }
  return is_asked ? output : NULL;
}

/* When PATH last changed, or zeros if it is no plain file.  */
static struct timespec
change_of (const char *path)
{
  struct stat status;
  return stat (path, &status) == 0 && S_ISREG (status.st_mode)
             ? status.st_ctim
             : (struct timespec){ 0 };
}

/* Run the command in a child, and then accplug-assemble if that has written
   OUTPUT.  Only the child returns.  */
static void
assemble_afterwards (const char *output)
{
  struct timespec before = change_of (output);
  pid_t child = fork ();
  if (!child)
    return;
  int status;
  if (child < 0 || waitpid (child, &status, 0) < 0)
    err (EXIT_FAILURE, "error: cannot run %s", COMPILER);
  if (status)
    exit (WIFEXITED (status) ? WEXITSTATUS (status) : EXIT_FAILURE);
  struct timespec after = change_of (output);
  if (memcmp (&before, &after, sizeof after) == 0)
    exit (EXIT_SUCCESS);
  const char *tool = string_format ("%s/accplug-assemble", own_folder ());
  execl (tool, tool, *output == '-' ? string_format ("./%s", output) : output,
         NULL);
  err (EXIT_FAILURE, "error: cannot run %s", tool);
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
  const char *output = file_to_assemble ();
  if (output)
    assemble_afterwards (output);
  execvp (COMPILER, (char **)command.items);
  err (EXIT_FAILURE, "error: cannot run %s", COMPILER);
}

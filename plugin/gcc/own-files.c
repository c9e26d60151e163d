/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the files that come with the plugin, installed or in the build tree.  */

#include "gcc/own-files.h"
#include "common/allocation.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdlib.h>

/* PATH without its links, if it exists.  This takes it over.  */
static char *
resolved (char *path)
{
  char *real = realpath (path, NULL);
  if (!real)
    return path;
  free (path);
  return real;
}

const char *
plugin_file (const char *name)
{
  Dl_info self;
  dladdr ((void *)plugin_file, &self);
  char *plugin = resolved (string_format ("%s", self.dli_fname));
  char *path = string_format ("%s/%s", dirname (plugin), name);
  free (plugin);
  return resolved (path);
}

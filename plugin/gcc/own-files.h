/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the files that come with the plugin, installed or in the build tree.  */

#ifndef ACCPLUG_GCC_OWN_FILES_H
#define ACCPLUG_GCC_OWN_FILES_H

#ifdef __cplusplus
extern "C"
{
#endif

  /* The absolute path, free of links, of NAME in the plugin's folder:
     "libgomp-ext.so.1", or "include" for headers and Fortran modules.  The
     string lasts for the whole compilation.  */
  const char *plugin_file (const char *name);

#ifdef __cplusplus
}
#endif

#endif

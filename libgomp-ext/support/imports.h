/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The places through which loaded files call the functions of other files.  */

#ifndef ACCPLUG_SUPPORT_IMPORTS_H
#define ACCPLUG_SUPPORT_IMPORTS_H

#include <stdbool.h>

struct import
{
  const char *file; /* Empty for the program itself.  */
  const char *name;
  void *target; /* It lies in FILE while the loader has yet to bind it.  */
  bool is_own;  /* FILE holds this runtime.  */
  bool is_lazy; /* The loader binds it only when it is first called.  */
};

/* Call CHOOSE for each loaded file's imports whose names start with PREFIX.  A
   result that is not null becomes the import's target.  */
void imports_redirect (const char *prefix,
                       void *(*choose) (const struct import *));

/* How many files the process has ever loaded.  */
unsigned long long imports_files_loaded (void);

#endif

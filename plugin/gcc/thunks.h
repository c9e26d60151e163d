/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How an object reaches the runtime without naming it on the link line.  */

#ifndef ACCPLUG_GCC_THUNKS_H
#define ACCPLUG_GCC_THUNKS_H

#include "gcc/compat.h"

/* Whether NAME is one of the runtime's routines for users.  */
bool is_runtime_routine (const char *name);

/* Define a thunk for each function of the runtime that the file refers to.  */
void define_thunks ();

/* The decl of the runtime's function NAME, of type TYPE.  The object gets a
   thunk for it, which loads the runtime.  */
tree runtime_function (const char *name, tree type);

#endif

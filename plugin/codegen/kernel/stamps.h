/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find out which iteration assigned a scalar last.

   Each name that may hold such a value has a stamp, which travels with it: the
   number of the iteration that set it, from 1.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_STAMPS_H
#define ACCPLUG_CODEGEN_KERNEL_STAMPS_H

#include "codegen/kernel/emitter.h"

/* Start to track SCALAR, with NOW as the present iteration's stamp.  Return the
   variable for that.  */
tree stamps_begin (struct kernel *kernel, const struct carried_value *scalar,
                   int now);
/* The variable for NAME's stamp, in the scalar that was begun as NUMBER.  */
tree *stamp_of (struct kernel *kernel, int number, tree name);
/* How many are being tracked; and stop tracking all but the first COUNT.  */
int stamps_count (struct kernel *kernel);
void stamps_end (struct kernel *kernel, int count);

/* Set the present stamp of those from FIRST on; or add one to that of all.  */
void stamps_set (struct kernel *kernel, int first, tree now);
void stamps_advance (struct kernel *kernel);
/* Move the stamps with the PHIs of an edge; this is a flow hook.  */
void stamps_follow (struct kernel *kernel, edge along);
/* The threads of GROUP have combined SCALAR, which a loop further out may be
   tracking too.  */
void stamps_combine (struct kernel *kernel, const struct carried_value *scalar,
                     unsigned group);
/* What SCALAR's key was when it last won.  */
tree best_key (struct kernel *kernel, const struct carried_value *scalar);

#endif

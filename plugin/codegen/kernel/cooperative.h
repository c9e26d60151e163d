/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Call a gang, worker or vector routine that was not inlined.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_COOPERATIVE_H
#define ACCPLUG_CODEGEN_KERNEL_COOPERATIVE_H

#include "codegen/kernel/emitter.h"

/* Memory that a routine may use while it runs.  */
struct workspace
{
  tree start, bytes;
};

/* This row's share of its block's WHOLE.  */
struct workspace row_share (struct team *team, struct workspace whole);
/* Copy STMT if it calls a routine whose levels are free here.  */
bool copy_cooperative_call (struct kernel *kernel,
                            const struct statement *stmt);

#endif

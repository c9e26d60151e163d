/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Compile the nvptx functions, through an offload stream of our own.  */

#ifndef ACCPLUG_TARGET_STREAM_H
#define ACCPLUG_TARGET_STREAM_H

#include "gcc/compat.h"

/* Turn FUNCTIONS and the variables CONSTANTS into PTX, and remove them from the
   host's code.  The result comes from malloc, and is null if there are no
   functions or after an error.  Call once, when every IPA pass has made its
   summary; GCC's own stream is then left to OpenMP alone.  */
char *compile_for_nvptx (const std::vector<cgraph_node *> &functions,
                         const std::vector<tree> &constants);

#endif

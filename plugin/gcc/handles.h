/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's trees, statements and edges, which C knows only as opaque handles.  */

#ifndef ACCPLUG_GCC_HANDLES_H
#define ACCPLUG_GCC_HANDLES_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#include "gcc/compat.h"
class new_function;
#else
typedef union tree_node *tree;
typedef struct gimple gimple;
typedef struct edge_def *edge;
typedef struct new_function new_function;
typedef gimple *gimple_seq;
#endif

#endif

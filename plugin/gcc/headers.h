/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's headers, in the order that they need.  The build precompiles this.  */

#ifndef ACCPLUG_GCC_HEADERS_H
#define ACCPLUG_GCC_HEADERS_H

/* clang-format off */
#define INCLUDE_ALGORITHM
#define INCLUDE_FUNCTIONAL
#define INCLUDE_MAP
#define INCLUDE_MEMORY
#define INCLUDE_SET
#define INCLUDE_STRING
#define INCLUDE_VECTOR
#include "gcc-plugin.h"
#include "bversion.h"
#include "tree.h"
#ifdef ACCPLUG_C_FAMILY
#include "cp/cp-tree.h"
#include "c-family/c-pragma.h"
#endif
#include "tree-pass.h"
#include "context.h"
#include "memmodel.h"
#include "cgraph.h"
#include "gimple.h"
#include "gimple-iterator.h"
#include "gimple-walk.h"
#include "gimple-fold.h"
#include "gimple-pretty-print.h"
#include "gimplify.h"
#include "gimplify-me.h"
#include "ssa.h"
#include "fold-const.h"
#include "stor-layout.h"
#include "varasm.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "alias.h"
#include "calls.h"
#include "tree-cfg.h"
#include "tree-dfa.h"
#include "except.h"
#include "tree-eh.h"
#include "tree-inline.h"
#include "tree-iterator.h"
#include "tree-nested.h"
#include "tree-into-ssa.h"
#include "attribs.h"
#include "builtins.h"
#include "langhooks.h"
#include "opts.h"
#include "toplev.h"
#include "diagnostic.h"
#include "omp-offload.h"
#include "lto-section-names.h"
#include "tree-streamer.h"
#include "lto-streamer.h"
/* clang-format on */

#endif

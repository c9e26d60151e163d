/* GCC's headers, in the order that they need, and every difference between its
   versions.  No other file tests a version.  */

#ifndef ACCPLUG_COMPAT_H
#define ACCPLUG_COMPAT_H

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
/* clang-format on */

/* Whether gfortran steps through the array pointer DECL by its descriptor's
   span, which may exceed the size of an element.  */
inline bool
fortran_steps_by_span (tree decl)
{
  return DECL_P (decl) && DECL_LANG_FLAG_6 (decl);
}

/* The value whose assignment ends the storage of a variable of TYPE.  */
inline tree
build_end_of_life (tree type)
{
#if BUILDING_GCC_MAJOR >= 14
  return build_clobber (type, CLOBBER_STORAGE_END);
#else
  return build_clobber (type, CLOBBER_EOL);
#endif
}

#endif

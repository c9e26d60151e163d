/* SPDX-License-Identifier: GPL-3.0-or-later */
/* PTX instructions, as asm statements.  */

#ifndef ACCPLUG_GCC_INLINE_PTX_H
#define ACCPLUG_GCC_INLINE_PTX_H

#include "gcc/emit.h"

/* Emit the PTX instruction TEXT.  Its operand 0, of RESULT_TYPE unless that is
   null, is returned; INPUTS follow.  */
tree emit_ptx (const char *text, tree result_type,
               const std::vector<tree> &inputs, bool is_volatile);
gasm *build_ptx (const char *text, tree result, const std::vector<tree> &inputs,
                 bool is_volatile);
/* The same with several RESULTS.  */
gasm *build_ptx_for (const char *text, const std::vector<tree> &results,
                     const std::vector<tree> &inputs, bool is_volatile);

#endif

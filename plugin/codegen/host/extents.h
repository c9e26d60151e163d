/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The terms from which the runtime learns how far a region reaches, where the
   analysis has no bound; see abi-extents.h.  */

#ifndef ACCPLUG_CODEGEN_HOST_EXTENTS_H
#define ACCPLUG_CODEGEN_HOST_EXTENTS_H

#include "codegen/prologue.h"
#include "extract/pointer-flow.h"

/* ROOTS has the base behind each of the runtime's, and LINKS the pointee of
   each of its paths; -1 stands for one that needs no term.  */
void emit_extents (prologue &start, tree frame, const pointer_flow &flow,
                   const std::vector<int> &roots,
                   const std::vector<int> &links);

#endif

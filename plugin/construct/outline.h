/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Move a construct's body into a function of its own.  */

#ifndef ACCPLUG_CONSTRUCT_OUTLINE_H
#define ACCPLUG_CONSTRUCT_OUTLINE_H

#include "ir/region.h"

/* What the caller passes for a decl that the outlined body uses.  */
struct capture
{
  tree argument = NULL_TREE; /* Null for the decl itself.  */
  region_param param;
  tree extent_low = NULL_TREE, extent_bytes = NULL_TREE;
};
typedef std::map<tree, capture> capture_map;

/* Move BODY, a GIMPLE_BIND, into a new function for REGION, and append to *SEQ
   a call of it.  CONTROLS are the control arguments.  */
void outline_region (region *, gbind *body, const tree *controls,
                     const capture_map &captures, gimple_seq *seq);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the gimplifier does with each construct.  */

#ifndef ACCPLUG_CONSTRUCT_HANDLERS_H
#define ACCPLUG_CONSTRUCT_HANDLERS_H

#include "ir/construct.h"

/* The constructs being gimplified, outermost first.  */
const vec<const construct *> &enclosing_constructs ();
/* How many of them are compute constructs.  */
unsigned compute_depth ();

/* Handlers.  Each appends GIMPLE to *SEQ, its body included.  */
void expand_compute (const construct &, gimple_seq *seq);
void expand_nested_compute (const construct &, gimple_seq *seq);
void expand_loop (const construct &, gimple_seq *seq);
void expand_atomic (const construct &, gimple_seq *seq);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the files of this folder share: control flow, and each other's entry
   points.  */

#ifndef ACCPLUG_CONSTRUCT_EMIT_H
#define ACCPLUG_CONSTRUCT_EMIT_H

#include "construct/data.h"

/* The value of DIRECTIVE's if clause, as a boolean; true without one.  */
tree evaluate_if (const construct &directive, gimple_seq *seq);

/* Append to *SEQ: if CONDITION, then BODY.  */
void emit_when (tree condition, gimple_seq body, gimple_seq *seq);

/* Append the statements BODY, and LEAVE on every way out of them.  */
void emit_guarded_body (tree body, gimple_seq leave, gimple_seq *seq);

/* host-data.cc and declare-scope.cc.  */
void expand_host_data (const construct &, gimple_seq *seq);
void expand_declare (const construct &, gimple_seq *seq);

#endif

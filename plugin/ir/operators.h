/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The reduction operators, as trees.  */

#ifndef ACCPLUG_IR_OPERATORS_H
#define ACCPLUG_IR_OPERATORS_H

#include "ir/construct.h"

/* Whether OP is defined on the scalar type TYPE.  */
bool reduction_applies (reduction_op op, tree type);
/* The value that OP leaves any other unchanged by.  */
tree reduction_identity (reduction_op op, tree type);
/* LEFT op RIGHT, in LEFT's type.  */
tree reduction_combine (reduction_op op, tree left, tree right);
/* OP as the user writes it.  */
const char *reduction_spelling (reduction_op op);

#endif

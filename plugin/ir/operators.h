/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The reduction operators, as trees.  */

#ifndef ACCPLUG_IR_OPERATORS_H
#define ACCPLUG_IR_OPERATORS_H

#include "directives/kinds.h"
#include "gcc/handles.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* Whether OP is defined on the scalar type TYPE.  */
  bool reduction_applies (enum reduction_op op, tree type);
  /* The value that OP leaves any other unchanged by.  */
  tree reduction_identity (enum reduction_op op, tree type);
  /* LEFT op RIGHT, in LEFT's type.  */
  tree reduction_combine (enum reduction_op op, tree left, tree right);
  /* OP as the user writes it.  */
  const char *reduction_spelling (enum reduction_op op);

#ifdef __cplusplus
}
#endif

#endif

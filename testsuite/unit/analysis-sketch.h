/* Models from a few words of text, for tests.

     for i < n { ... }    a loop, whose counter is i
     if (i > 0) { ... }   a condition
     load k               a symbol that varies in the loop around it
     read a[i]            also write, and add for "a[i] += ..."

   Elements have 8 bytes.  A base whose name is in capitals is restrict.  */

#ifndef ACCPLUG_ANALYSIS_SKETCH_H
#define ACCPLUG_ANALYSIS_SKETCH_H

#include "analysis/model.h"

enum
{
  SKETCH_NAMES = 1024,
  SKETCH_NAME_BYTES = 16
};

struct sketch
{
  struct model *model;
  const char *next;
  int name_count;
  char names[SKETCH_NAMES][SKETCH_NAME_BYTES];
  const struct expr *meanings[SKETCH_NAMES];
};

/* Replaces the model that SKETCH holds, if any.  */
void sketch_parse (struct sketch *sketch, const char *text);
/* The latest loop whose counter is NAME.  */
int sketch_loop (struct sketch *sketch, const char *name);
int sketch_base (struct sketch *sketch, const char *name);
/* EXPR with VALUES such as "n=4 a=800"; a base's name stands for its base.  */
int64_t sketch_evaluate (struct sketch *sketch, const struct expr *expr,
                         const char *values);

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A model as text, which reads back.

   Each symbol, loop, base and access has a line, with the fields that do not
   have their usual value:

     access 0: base 1, loop 2, offset 8*c2 + 8*n*c1, bytes 8, write

   cN is the counter of loop N, and sN the symbol N.  A name that no line has
   declared is a symbol that is known before the region.  */

#ifndef ACCPLUG_ANALYSIS_TEXT_H
#define ACCPLUG_ANALYSIS_TEXT_H

#include <stddef.h>
#include <stdio.h>
#include "analysis/model.h"

#ifdef __cplusplus
extern "C"
{
#endif

  enum field_type
  {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_EXPR
  };

  /* A member of a record.  A bool is named where it is not USUAL.  A list of
     these ends with a null NAME.  */
  struct text_field
  {
    const char *name;
    size_t offset;
    enum field_type type;
    int usual;
  };

#define TEXT_FIELD(record, member, name, usual)                                                                                                                   \
  {                                                                                                                                                               \
    name, offsetof (struct record, member), _Generic (((struct record *)0)->member, bool: FIELD_BOOL, const struct expr *: FIELD_EXPR, default: FIELD_INT), usual \
  }

  enum line_kind
  {
    LINE_SYMBOL,
    LINE_LOOP,
    LINE_BASE,
    LINE_ACCESS,
    LINE_REGION,
    LINE_KINDS
  };

  /* COUNT records of SIZE bytes, whose fields go on the lines of one kind after
     the model's own.  */
  struct text_records
  {
    const struct text_field *fields;
    const void *items;
    size_t size;
    int count;
  };

  /* Write the fields of RECORD, with *SEPARATOR before the next.  */
  void text_write_fields (struct model *model, const struct text_field *fields,
                          const void *record, const char **separator,
                          FILE *file);

  /* EXTRAS is null, or has an item for each kind of line.  */
  void model_write (struct model *model, const struct text_records *extras,
                    FILE *file);
  /* Add TEXT to the new MODEL and to EXTRAS, which has zeroed room for it.
     Return null, or the place of an error.  */
  const char *model_read (struct model *model,
                          const struct text_records *extras, const char *text);

  /* Like expr_text, but no two symbols are spelt alike.  */
  const char *expr_exact_text (struct model *model, const struct expr *expr);
  /* Read what that gives, and move *TEXT past it.  Null for an error.  */
  const struct expr *expr_read (struct model *model, const char **text);
  /* Move *TEXT past TOKEN, if that comes next and is no part of a longer word.
   */
  bool text_take (const char **text, const char *token);

#ifdef __cplusplus
}
#endif

#endif

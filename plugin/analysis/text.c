/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write a model line by line, and read it back.  */

#include "analysis/text.h"
#include <stdlib.h>
#include <string.h>
#include "analysis/store.h"

static const struct text_field symbol_fields[]
    = { TEXT_FIELD (model_symbol, loop, "loop", -1),
        TEXT_FIELD (model_symbol, is_stride, "stride", 0),
        TEXT_FIELD (model_symbol, unmoved_by, "unmoved_by", 0),
        { 0 } };

static const struct text_field loop_fields[]
    = { TEXT_FIELD (model_loop, parent, "parent", 0),
        TEXT_FIELD (model_loop, count, "count", 0),
        TEXT_FIELD (model_loop, bound, "bound", 0),
        { 0 } };

static const struct text_field base_fields[]
    = { TEXT_FIELD (model_base, address, "address", 0),
        TEXT_FIELD (model_base, is_restrict, "restrict", 0),
        TEXT_FIELD (model_base, is_object, "object", 0),
        TEXT_FIELD (model_base, owner, "owner", -1),
        TEXT_FIELD (model_base, low, "low", 0),
        TEXT_FIELD (model_base, high, "high", 0),
        TEXT_FIELD (model_base, contents, "contents", 0),
        TEXT_FIELD (model_base, family, "family", 0),
        TEXT_FIELD (model_base, holder, "holder", -1),
        { 0 } };

static const struct text_field access_fields[]
    = { TEXT_FIELD (model_access, base, "base", -1),
        TEXT_FIELD (model_access, loop, "loop", 0),
        TEXT_FIELD (model_access, offset, "offset", 0),
        TEXT_FIELD (model_access, bytes, "bytes", 0),
        TEXT_FIELD (model_access, is_write, "write", 0),
        TEXT_FIELD (model_access, is_atomic, "atomic", 0),
        TEXT_FIELD (model_access, is_fatal, "fatal", 0),
        TEXT_FIELD (model_access, is_final, "final", 0),
        TEXT_FIELD (model_access, condition, "if", 0),
        TEXT_FIELD (model_access, is_certain, "uncertain", 1),
        TEXT_FIELD (model_access, update, "update", 0),
        TEXT_FIELD (model_access, type_class, "class", 0),
        TEXT_FIELD (model_access, exact_condition, "exactly", 0),
        { 0 } };

static const struct text_field region_fields[]
    = { TEXT_FIELD (model, pointees_disjoint, "pointees_disjoint", 0), { 0 } };

static const char *const kind_names[LINE_KINDS]
    = { "symbol", "loop", "base", "access", "region" };

static struct text_records
own_records (const struct model *model, enum line_kind kind)
{
  const struct text_records all[LINE_KINDS] = {
    { symbol_fields, model->symbols, sizeof *model->symbols,
      model->symbol_count },
    { loop_fields, model->loops, sizeof *model->loops, model->loop_count },
    { base_fields, model->bases, sizeof *model->bases, model->base_count },
    { access_fields, model->accesses, sizeof *model->accesses,
      model->access_count },
    { region_fields, model, 0, 1 }
  };
  return all[kind];
}

/* The record numbered INDEX, or null.  */
static char *
record_at (const struct text_records *records, int index)
{
  return records && index < records->count
             ? (char *)records->items + index * records->size
             : NULL;
}

void
text_write_fields (struct model *model, const struct text_field *fields,
                   const void *record, const char **separator, FILE *file)
{
  for (const struct text_field *field = fields; field->name; field++)
    {
      const void *member = (const char *)record + field->offset;
      const struct expr *const *expr = member;
      const int *number = member;
      if (field->type == FIELD_BOOL && *(const bool *)member != field->usual)
        (void)fprintf (file, "%s%s", *separator, field->name);
      else if (field->type == FIELD_INT && *number != field->usual)
        (void)fprintf (file, "%s%s %d", *separator, field->name, *number);
      else if (field->type == FIELD_EXPR && *expr)
        (void)fprintf (file, "%s%s %s", *separator, field->name,
                       expr_exact_text (model, *expr));
      else
        continue;
      *separator = ", ";
    }
}

static void
write_line (struct model *model, const struct text_records *extra,
            enum line_kind kind, int index, FILE *file)
{
  const char *separator = " ", *name = NULL, *spelling = NULL;
  if (kind == LINE_SYMBOL)
    {
      name = model->symbols[index].name;
      spelling = expr_exact_text (model, expr_symbol (model, index));
      (void)fprintf (file, "symbol %s:", spelling);
    }
  else
    (void)fprintf (file, "%s %d:", kind_names[kind], index);
  struct text_records own = own_records (model, kind);
  if (kind != LINE_LOOP || index)
    text_write_fields (model, own.fields, record_at (&own, index), &separator,
                       file);
  if (record_at (extra, index))
    text_write_fields (model, extra->fields, record_at (extra, index),
                       &separator, file);
  if (name && *name && strcmp (name, spelling) != 0)
    (void)fprintf (file, " # %s", name);
  (void)fputc ('\n', file);
}

void
model_write (struct model *model, const struct text_records *extras, FILE *file)
{
  for (enum line_kind kind = 0; kind < LINE_KINDS; kind++)
    for (int index = 0; index < own_records (model, kind).count; index++)
      write_line (model, extras ? &extras[kind] : NULL, kind, index, file);
}

static void
set_usual (const struct text_field *fields, char *record)
{
  for (const struct text_field *field = fields; field->name; field++)
    if (field->type == FIELD_BOOL)
      *(bool *)(record + field->offset) = field->usual;
    else if (field->type == FIELD_INT)
      *(int *)(record + field->offset) = field->usual;
}

/* Read one of FIELDS into RECORD; false if none comes next.  */
static bool
read_field (struct model *model, const struct text_field *fields, char *record,
            const char **text)
{
  const struct text_field *field = fields;
  while (field->name && !text_take (text, field->name))
    field++;
  if (field->name && field->type == FIELD_BOOL)
    {
      *(bool *)(record + field->offset) = !field->usual;
      return true;
    }
  const struct expr *value
      = field->name && text_take (text, " ") ? expr_read (model, text) : NULL;
  if (value && field->type == FIELD_EXPR)
    *(const struct expr **)(record + field->offset) = value;
  else if (value && value->kind == EXPR_CONSTANT)
    *(int *)(record + field->offset) = (int)value->value;
  else
    return false;
  return true;
}

static bool
read_fields (struct model *model, const struct text_field *fields, void *record,
             const struct text_records *extra, int index, const char **text)
{
  char *more = record_at (extra, index);
  set_usual (fields, record);
  if (more)
    set_usual (extra->fields, more);
  if (!text_take (text, ":"))
    return false;
  while (strncmp (*text, " #", 2) != 0
         && (text_take (text, ", ") || text_take (text, " ")))
    if (!read_field (model, fields, record, text)
        && !(more && read_field (model, extra->fields, more, text)))
      return false;
  return true;
}

static bool
read_symbol (struct model *model, const char **text)
{
  int index = model->symbol_count;
  struct model_symbol symbol = { 0 };
  const struct expr *declared = expr_read (model, text);
  if (!declared || declared->kind != EXPR_SYMBOL || declared->value != index
      || !read_fields (model, symbol_fields, &symbol, NULL, 0, text))
    return false;
  symbol.name = model->symbols[index].name;
  if (text_take (text, " # "))
    {
      symbol.name = store_text (model, *text, strcspn (*text, "\n"));
      *text += strlen (symbol.name);
    }
  model->symbols[index] = symbol;
  return true;
}

/* Read the rest of a line, whose number must be the next of its KIND.  */
static bool
read_numbered (struct model *model, enum line_kind kind,
               const struct text_records *extra, const char **text)
{
  struct model_loop loop = { 0 };
  struct model_base base = { 0 };
  struct model_access access = { 0 };
  void *records[LINE_KINDS] = { NULL, &loop, &base, &access, model };
  long index = strtol (*text, (char **)text, 10);
  bool exists = kind == LINE_REGION || (kind == LINE_LOOP && !index);
  struct text_records own = own_records (model, kind);
  if (index != (exists ? 0 : own.count)
      || !read_fields (model, own.fields, records[kind], extra, (int)index,
                       text))
    return false;
  if (exists)
    return true;
  if (kind == LINE_LOOP)
    return loop.parent >= 0 && loop.parent < index
           && model_add_loop (model, loop) == index;
  if (kind == LINE_ACCESS)
    return access.base < model->base_count && access.loop >= 0
           && access.loop < model->loop_count
           && model_add_access (model, access) == index;
  if (base.address && base.address->kind == EXPR_SYMBOL)
    base.name = model->symbols[base.address->value].name;
  return base.address && model_add_base (model, base) == index;
}

const char *
model_read (struct model *model, const struct text_records *extras,
            const char *text)
{
  while (*text)
    {
      enum line_kind kind = 0;
      while (kind < LINE_KINDS && !text_take (&text, kind_names[kind]))
        kind++;
      if (kind == LINE_KINDS || !text_take (&text, " ")
          || !(kind == LINE_SYMBOL
                   ? read_symbol (model, &text)
                   : read_numbered (model, kind, extras ? &extras[kind] : NULL,
                                    &text))
          || (*text && !text_take (&text, "\n")))
        return text;
    }
  return NULL;
}

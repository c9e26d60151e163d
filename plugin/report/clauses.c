/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report's implicit data clauses, as the user could write them.  */

#include "report/words.h"
#include "schedule/formula.h"

/* A number of bytes as whole elements, and what is left over.  */
struct elements
{
  const struct expr *whole;
  int64_t spare;
  bool has_variable_spare;
};

/* BYTES, a product or an extremum, in units of SIZE; null if it is no
   multiple.  */
static const struct expr *
divided (struct model *model, const struct expr *bytes, int64_t size)
{
  if (bytes->kind == EXPR_CONSTANT)
    return bytes->value % size ? NULL : FORMULA (bytes->value / size);
  if (size == 1 || !bytes->operands[1] || bytes->operands[2])
    return size == 1 ? bytes : NULL;
  const struct expr *left = divided (model, bytes->operands[0], size);
  const struct expr *right = divided (model, bytes->operands[1], size);
  if (bytes->kind == EXPR_MULTIPLY && (left || right))
    return left ? TIMES (left, bytes->operands[1])
                : TIMES (bytes->operands[0], right);
  bool distributes = bytes->kind == EXPR_ADD || bytes->kind == EXPR_SUBTRACT
                     || bytes->kind == EXPR_MIN || bytes->kind == EXPR_MAX;
  return distributes && left && right
             ? expr_binary (model, bytes->kind, left, right)
             : NULL;
}

static void
add_terms (struct model *model, const struct expr *bytes, int64_t size,
           bool negated, struct elements *total)
{
  if (bytes->kind == EXPR_ADD || bytes->kind == EXPR_SUBTRACT)
    {
      add_terms (model, bytes->operands[0], size, negated, total);
      add_terms (model, bytes->operands[1], size,
                 negated != (bytes->kind == EXPR_SUBTRACT), total);
    }
  else if (bytes->kind == EXPR_CONSTANT)
    total->spare += negated ? -bytes->value : bytes->value;
  else
    {
      const struct expr *part = divided (model, bytes, size);
      total->has_variable_spare |= !part;
      if (part)
        total->whole
            = negated ? MINUS (total->whole, part) : PLUS (total->whole, part);
    }
}

/* The index of the element of SIZE that holds the byte at OFFSET.  A term that
   is no multiple is taken for a subscript within that element.  */
static const struct expr *
index_at (struct model *model, const struct expr *offset, int64_t size)
{
  struct elements total = { .whole = FORMULA (0) };
  add_terms (model, expr_typical (model, offset), size, false, &total);
  int64_t spare = total.spare + (total.has_variable_spare ? size / 2 : 0);
  return PLUS (total.whole, spare / size - (spare % size < 0));
}

static const char *
sum_text (struct model *model, const struct expr *value, int64_t more)
{
  return expr_text (model, expr_simplify (model, PLUS (value, more)));
}

/* The subscripts with which the user could name DATA; none for a whole
   array.  */
static const char *
section_text (const struct report *report, const struct source_data *data)
{
  struct model *model = report->schedule->in.model;
  if (data->section == SECTION_NONE || !data->range.plain_low)
    return "";
  if (data->section == SECTION_VECTOR)
    return words (report, "[0:%s.size()]", data->name);
  const struct expr *last_byte
      = expr_simplify (model, PLUS (data->range.plain_high, -1));
  if (data->element_bytes < 0)
    return words (report, "[0:(%s) / sizeof *%s + 1]",
                  expr_text (model, expr_typical (model, last_byte)),
                  data->name);

  int64_t size = data->element_bytes ? data->element_bytes : 1;
  const struct expr *first = index_at (model, data->range.plain_low, size);
  const struct expr *last = index_at (model, last_byte, size);
  if (report->is_fortran)
    return words (report, "(%s:%s)", sum_text (model, first, data->first_index),
                  sum_text (model, last, data->first_index));
  return words (report, "[%s:%s]", sum_text (model, first, 0),
                sum_text (model, MINUS (last, first), 1));
}

void
report_data (const struct report *report, const struct source_data *data)
{
  unsigned place = report->loops[0].place;
  bool is_output = data->range.overwritten && !data->is_result
                   && !expr_is (expr_typical (report->schedule->in.model,
                                              data->range.overwritten),
                                0);
  const char *clause = data->must_be_present
                           ? (data->is_pointee ? "attach" : "present")
                       : !data->is_written ? "copyin"
                       : is_output         ? "copyout"
                                           : "copy";
  if (data->is_pointee)
    {
      report->out.note (place, "implicit %s of each %qs, unless it is attached",
                        clause, data->name);
      return;
    }
  const char *section = section_text (report, data);
  const char *how
      = data->must_be_present ? ""
        : !data->is_bounded
            ? " of all the memory that holds it, unless it is present; to copy "
              "less, give its section in a clause"
        : is_output && !*section
            ? " of the elements that are written, unless it is present"
            : ", unless it is present";
  report->out.note (
      place, "implicit %s(%s%s)%s%s", clause, data->name, section, how,
      data->range.is_over_budget && !data->must_be_present
          ? "; it may be wider than need be, since the analysis ran out of its "
            "budget for conditions"
          : "");
}

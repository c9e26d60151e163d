/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report's implicit data clauses, as the user could write them.  */

#include "report/report.h"
#include "extract/pointer-flow.h"
#include "gcc/descriptor.h"

/* A number of bytes as whole elements, and what is left over.  */
struct elements
{
  const expr *whole;
  int64_t spare;
  bool has_variable_spare;
};

/* BYTES, a product or an extremum, in units of SIZE; null if it is no
   multiple.  */
static const expr *
divided (model *abstract, const expr *bytes, int64_t size)
{
  if (bytes->kind == EXPR_CONSTANT)
    return bytes->value % size ? NULL
                               : expr_constant (abstract, bytes->value / size);
  if (size == 1 || !bytes->operands[1] || bytes->operands[2])
    return size == 1 ? bytes : NULL;
  const expr *left = divided (abstract, bytes->operands[0], size);
  const expr *right = divided (abstract, bytes->operands[1], size);
  if (bytes->kind == EXPR_MULTIPLY && (left || right))
    return expr_binary (abstract, EXPR_MULTIPLY,
                        left ? left : bytes->operands[0],
                        left ? bytes->operands[1] : right);
  bool distributes = bytes->kind == EXPR_ADD || bytes->kind == EXPR_SUBTRACT
                     || bytes->kind == EXPR_MIN || bytes->kind == EXPR_MAX;
  return distributes && left && right
             ? expr_binary (abstract, bytes->kind, left, right)
             : NULL;
}

static void
add_terms (model *abstract, const expr *bytes, int64_t size, bool negated,
           elements *total)
{
  if (bytes->kind == EXPR_ADD || bytes->kind == EXPR_SUBTRACT)
    {
      add_terms (abstract, bytes->operands[0], size, negated, total);
      add_terms (abstract, bytes->operands[1], size,
                 negated != (bytes->kind == EXPR_SUBTRACT), total);
    }
  else if (bytes->kind == EXPR_CONSTANT)
    total->spare += negated ? -bytes->value : bytes->value;
  else if (const expr *part = divided (abstract, bytes, size))
    total->whole = expr_binary (abstract, negated ? EXPR_SUBTRACT : EXPR_ADD,
                                total->whole, part);
  else
    total->has_variable_spare = true;
}

/* The index of the element of SIZE that holds the byte at OFFSET.  A term that
   is no multiple is taken for a subscript within that element.  */
static const expr *
index_at (model *abstract, const expr *offset, int64_t size)
{
  elements total = { expr_constant (abstract, 0), 0, false };
  add_terms (abstract, expr_typical (abstract, offset), size, false, &total);
  int64_t spare = total.spare + (total.has_variable_spare ? size / 2 : 0);
  return expr_binary (
      abstract, EXPR_ADD, total.whole,
      expr_constant (abstract, spare / size - (spare % size < 0)));
}

/* The subscripts with which the user could name RANGE; none for a whole
   array.  */
static std::string
section_text (region_model &model, const region_base &base,
              const footprint &range)
{
  const region_param *param = base.param;
  bool is_pointer = base.kind == BASE_POINTER && !base.member_type
                    && !(param && param->object_type);
  if (!(lang_GNU_Fortran () ? param && param->is_assumed_size : is_pointer)
      || !range.plain_low || !base.element_type)
    return "";
  if (!lang_GNU_Fortran () && is_load_of (base.node, "_M_start"))
    return "[0:" + base.name + ".size()]";
  struct model *abstract = model.abstract;
  auto plus = [&] (const expr *value, int64_t more) {
    return expr_simplify (abstract,
                          expr_binary (abstract, EXPR_ADD, value,
                                       expr_constant (abstract, more)));
  };
  auto text = [&] (const expr *value) {
    return std::string (expr_text (abstract, value));
  };
  tree type
      = param && param->target_type ? param->target_type : base.element_type;
  const expr *last_byte = plus (range.plain_high, -1);
  if (int_size_in_bytes (type) < 0)
    return "[0:(" + text (expr_typical (abstract, last_byte)) + ") / sizeof *"
           + base.name + " + 1]";

  int64_t size = MAX (int_size_in_bytes (type), 1);
  const expr *first = index_at (abstract, range.plain_low, size);
  const expr *last = index_at (abstract, last_byte, size);
  if (lang_GNU_Fortran ())
    return "(" + text (plus (first, param->first_index)) + ":"
           + text (plus (last, param->first_index)) + ")";
  return "[" + text (plus (first, 0)) + ":"
         + text (plus (expr_binary (abstract, EXPR_SUBTRACT, last, first), 1))
         + "]";
}

static void
report_base (region_model &model, const mapped_base &each)
{
  const region_base &base = model.bases[each.base];
  const expr *overwritten
      = each.range.overwritten
            ? expr_typical (model.abstract, each.range.overwritten)
            : NULL;
  bool is_output = overwritten
                   && (overwritten->kind != EXPR_CONSTANT || overwritten->value)
                   && !each.is_result;
  const char *clause = each.must_be_present ? "present"
                       : !base.is_written   ? "copyin"
                       : is_output          ? "copyout"
                                            : "copy";
  std::string section = section_text (model, base, each.range);
  const char *how
      = each.must_be_present ? ""
        : !each.is_bounded
            ? " of all the memory that holds it, unless it is present; to copy "
              "less, give its section in a clause"
        : is_output && section.empty ()
            ? " of the elements that are written, unless it is present"
            : ", unless it is present";
  inform (model.source.location, "implicit %s(%s%s)%s%s", clause,
          base.name.c_str (), section.c_str (), how,
          each.range.is_over_budget && !each.must_be_present
              ? "; it may be wider than need be, since the analysis ran out of "
                "its budget for conditions"
              : "");
}

void
report_data (const lowering &built)
{
  region_model &model = built.model;
  for (const mapped_base &each : built.mapped)
    {
      const region_base &base = model.bases[each.base];
      if (base.kind != BASE_CONSTANT
          && !(base.param && (base.param->in_clause || base.param->base_flags)))
        report_base (model, each);
    }
  pointer_flow flow (model);
  std::set<std::string> said;
  for (int row = 0; row < model.described_bases; row++)
    {
      bool is_loose = std::count (flow.loose.begin (), flow.loose.end (), row);
      if (model.bases[row].family != row && !is_loose)
        continue;
      bool is_written = model.is_family_written (row);
      for (int access : flow.accesses_to (row))
        is_written |= model.accesses[access].writes ();
      std::string name = model.describe (loaded_from (model.bases[row]));
      if (said.insert (name).second)
        inform (model.source.location,
                "implicit %s of each %qs, unless it is attached",
                model.source.default_present ? "attach"
                : is_written                 ? "copy"
                                             : "copyin",
                name.c_str ());
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn SSA values into polynomials over loop counters and symbols.

   Signed arithmetic does not overflow, and 64-bit arithmetic wraps as addresses
   do, so both are taken as exact.  Narrower unsigned arithmetic may wrap on
   purpose, and so may a wide one that is then divided or compared.  Those are
   taken as exact too, under an assumption that is tested at run time.  Whatever
   else a value is made of becomes a symbol.  */

#include "extract/affine.h"
#include "gcc/descriptor.h"
#include "extract/trips.h"

/* Past this many nodes an expression is left opaque.  */
static const int DEPTH_LIMIT = 40;

const expr *
affine_builder::make (expr_kind kind, const expr *left, const expr *right)
{
  return left && right ? expr_binary (abstract, kind, left, right) : NULL;
}

/* Whether two values are read from one place, or computed alike.  */
static bool
are_equal (region_model &region, tree first, tree second, int depth)
{
  if (operand_equal_p (first, second, 0))
    return true;
  if (region.varying_depth (first) != INVARIANT
      || region.varying_depth (second) != INVARIANT)
    return false;
  bool are_names
      = TREE_CODE (first) == SSA_NAME && TREE_CODE (second) == SSA_NAME;
  if (are_names && region.is_hoisted (first) && region.is_hoisted (second))
    return load_same_place (first, second);
  auto defined = [&] (tree value) {
    return TREE_CODE (value) == SSA_NAME ? region.definition (value) : value;
  };
  tree left = defined (first), right = defined (second);
  if (left && TREE_CODE (left) == SSA_NAME)
    return are_equal (region, left, second, depth);
  if (right && TREE_CODE (right) == SSA_NAME)
    return are_equal (region, first, right, depth);
  bool holds = left && right && depth < 4
               && TREE_CODE (left) == TREE_CODE (right)
               && (UNARY_CLASS_P (left) || BINARY_CLASS_P (left)
                   || COMPARISON_CLASS_P (left))
               && types_compatible_p (TREE_TYPE (left), TREE_TYPE (right));
  for (int index = 0; holds && index < TREE_OPERAND_LENGTH (left); index++)
    holds = are_equal (region, TREE_OPERAND (left, index),
                       TREE_OPERAND (right, index), depth + are_names);
  return holds;
}

static bool
is_stride (tree value)
{
  return (is_load_of (value, "stride") || is_load_of (value, "span"))
         && in_descriptor (gimple_assign_rhs1 (SSA_NAME_DEF_STMT (value)));
}

/* Whether VALUE may come from the counter of LOOP.  *BUDGET limits the search.
 */
static bool
follows_counter (region_model &region, tree value, int loop, int *budget)
{
  if (!value || !region.varies_in (value, loop))
    return false;
  if (--*budget < 0)
    return true;
  if (TREE_CODE (value) != SSA_NAME)
    {
      bool follows = !EXPR_P (value);
      for (int index = 0; !follows && index < TREE_OPERAND_LENGTH (value);
           index++)
        follows = follows_counter (region, TREE_OPERAND (value, index), loop,
                                   budget);
      return follows;
    }
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  if (tree pure = region.definition (value))
    return follows_counter (region, pure, loop, budget);
  if (gimple_assign_load_p (stmt))
    return follows_counter (region, gimple_assign_rhs1 (stmt), loop, budget);
  int home = region.headed_by (stmt->bb);
  for (const induction &each : region.loops[home].inductions)
    if (each.phi == stmt && home != loop)
      return follows_counter (region, each.step, loop, budget)
             || follows_counter (
                 region,
                 PHI_ARG_DEF_FROM_EDGE (
                     each.phi, loop_preheader_edge (region.loops[home].gcc)),
                 loop, budget);
  return true;
}

/* See struct model_symbol.  */
static int
unmoved_by (region_model &region, tree value, int loop)
{
  int found = 0;
  for (int outer = loop > 0 ? region.loops[loop].parent : 0; outer > 0;
       outer = region.loops[outer].parent)
    if (int budget = 64;
        outer < 31 && !follows_counter (region, value, outer, &budget))
      found |= 1 << outer;
  return found;
}

const expr *
affine_builder::symbol (tree value)
{
  int loop = region.varying_depth (value);
  if (loop != INVARIANT)
    loop = region.common_loop (loop, at);

  const expr *&answer = symbol_answers[{ value, loop }];
  if (answer)
    return answer;
  if (TREE_CODE (value) != SSA_NAME || loop == INVARIANT)
    for (auto &known : symbols)
      if (known.first.second == loop
          && are_equal (region, value, known.first.first, 0))
        return answer = known.second;
  const expr *&found = symbols[{ value, loop }];
  if (!found)
    {
      region.symbols.push_back ({ value, -1 });
      found = expr_symbol (
          abstract,
          model_add_symbol (
              abstract,
              { loop, region.keep_text (count_part_name (region, value)),
                is_stride (value), unmoved_by (region, value, loop) }));
    }
  return answer = found;
}

/* Whether some part of VALUE, which may be null, passes TEST.  */
static bool
has_part (const expr *value, const std::function<bool (const expr *)> &test)
{
  std::set<const expr *> seen;
  for (std::vector<const expr *> pending = { value }; !pending.empty ();)
    {
      const expr *part = pending.back ();
      pending.pop_back ();
      if (!part || !seen.insert (part).second)
        continue;
      if (test (part))
        return true;
      pending.insert (pending.end (), part->operands, part->operands + 3);
    }
  return false;
}

static bool
holds_symbol_varying (const model *abstract, const expr *value)
{
  return has_part (value, [&] (const expr *part) {
    return part->kind == EXPR_SYMBOL
           && abstract->symbols[part->value].loop >= 0;
  });
}

/* VALUE, given that it lies in the range of TYPE; null if that cannot be
   tested before the loop starts.  */
const expr *
affine_builder::unwrap (term value, tree type)
{
  if (!value.value || !value.may_wrap || TYPE_PRECISION (type) >= 64)
    return value.value;
  if (!may_assume || holds_symbol_varying (abstract, value.value))
    return NULL;
  for (int loop = at; loop > 0; loop = region.loops[loop].parent)
    if (!abstract->loops[loop].count
        || holds_symbol_varying (abstract, abstract->loops[loop].count))
      return NULL;

  /* A read at this offset makes the analysis bound it like a footprint.  */
  size_t kind
      = std::find (region.assumed_types.begin (), region.assumed_types.end (),
                   TYPE_MAIN_VARIANT (type))
        - region.assumed_types.begin ();
  if (kind == region.assumed_types.size ())
    region.assumed_types.push_back (TYPE_MAIN_VARIANT (type));
  model_access range = {};
  range.base = (int)(region.bases.size () + kind);
  range.loop = at;
  range.offset = value.value;
  range.bytes = number (1);
  range.condition = where.holds;
  assumed.push_back (range);
  return value.value;
}

const expr *
affine_builder::exact (tree value)
{
  const expr *result = unwrap (translate (value), TREE_TYPE (value));
  return result ? result : symbol (value);
}

static bool
has_large_constant (const expr *value)
{
  return has_part (value, [] (const expr *part) {
    return part->kind == EXPR_CONSTANT && absu_hwi (part->value) >> 32;
  });
}

static bool
has_symbol (const expr *value)
{
  return has_part (value,
                   [] (const expr *part) { return part->kind == EXPR_SYMBOL; });
}

/* Like exact, where it matters that an unsigned VALUE is not negative.  */
const expr *
affine_builder::magnitude (tree value)
{
  tree type = TREE_TYPE (value);
  if (TYPE_PRECISION (type) < 64 || !TYPE_UNSIGNED (type))
    return exact (value);
  term whole = translate (value);
  /* An index that never wraps may still have its top bit set.  */
  whole.may_wrap |= whole.value && whole.value->kind != EXPR_SYMBOL
                    && region.varying_depth (value) != INVARIANT
                    && has_symbol (whole.value);
  const expr *result
      = has_large_constant (whole.value) && whole.value->kind != EXPR_CONSTANT
            ? NULL
            : unwrap (whole, build_nonstandard_integer_type (62, true));
  return result ? result : symbol (value);
}

/* VALUE, which stands for a size_t.  One that is known before the region may be
   a limit that means "none".  */
const expr *
affine_builder::saturated (const expr *value)
{
  if (!value || value->kind != EXPR_SYMBOL
      || holds_symbol_varying (abstract, value))
    return value;
  return expr_select (abstract, make (EXPR_LESS, value, number (0)),
                      number (HOST_WIDE_INT_1 << 56), value);
}

/* Whether VALUE has a symbol that only LOOP computes.  Its kernel would not
   hand that back.  */
static bool
needs_inside (region_model &region, const expr *value, int loop)
{
  return has_part (value, [&] (const expr *part) {
    if (part->kind != EXPR_SYMBOL)
      return false;
    tree name = region.symbols[part->value].value;
    return region.varying_depth (name) != INVARIANT
           && (TREE_CODE (name) != SSA_NAME || region.defined_in (name, loop));
  });
}

/* NAME in terms of its loop's counter, if it is an induction variable.  */
const expr *
affine_builder::induction_value (tree name,
                                 const std::function<const expr *(tree)> &start)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  int loop = is_a<gphi *> (stmt) ? region.headed_by (stmt->bb) : 0;
  if (loop)
    for (const induction &each : region.loops[loop].inductions)
      if (each.phi == stmt)
        {
          const expr *count = abstract->loops[loop].count;
          const expr *steps = expr_counter (abstract, loop);
          if (!region.encloses (loop, at))
            steps = region.loops[loop].top_tested
                            && region.encloses (region.loops[loop].parent, at)
                        ? make (EXPR_MAX, count, number (0))
                        : NULL;
          tree first = PHI_ARG_DEF_FROM_EDGE (
              stmt, loop_preheader_edge (region.loops[loop].gcc));
          const expr *distance
              = steps ? make (EXPR_MULTIPLY, steps, exact (each.step)) : NULL;
          if (!distance
              || (!region.encloses (loop, at)
                  && needs_inside (region, distance, loop)))
            return NULL;
          return make (EXPR_ADD, start (first), distance);
        }
  return NULL;
}

/* PURE, which defines NAME.  One value may use a name by very many ways, but
   the next may have another place and other assumptions.  */
affine_builder::term
affine_builder::translate_definition (tree name, tree pure)
{
  auto known = definitions.find (name);
  if (known != definitions.end ())
    return known->second;
  depth++;
  term value = translate (pure);
  definitions[name] = value;
  if (!--depth)
    definitions.clear ();
  return value;
}

affine_builder::term
affine_builder::translate_name (tree name)
{
  tree type = TREE_TYPE (name);
  bool first_wraps = false;
  if (const expr *value
      = induction_value (name, [&] (tree first) { return exact (first); }))
    {
      /* Only the variable that the test counts is sure not to wrap.  */
      first_wraps
          = !TYPE_OVERFLOW_UNDEFINED (type)
            || TYPE_PRECISION (type) < TYPE_PRECISION (integer_type_node);
      return { value, first_wraps && TYPE_PRECISION (type) < 64 };
    }

  tree pure = region.definition (name);
  int defined = SSA_NAME_IS_DEFAULT_DEF (name)
                    ? 0
                    : region.home (gimple_bb (SSA_NAME_DEF_STMT (name)));
  bool is_at_hand
      = region.encloses (defined, at)
        || region.varying_depth (name) == INVARIANT
        || (defined == starting && !region.varies_in (name, defined));
  /* GCC reuses after a loop what its test has worked out, as in "a[i + 1]".  */
  bool is_left_over = !is_at_hand && !region.varies_in (name, defined)
                      && region.encloses (region.loops[defined].parent, at);
  if (pure && depth < DEPTH_LIMIT && (is_at_hand || is_left_over))
    {
      term value = translate_definition (name, pure);
      if (is_left_over && needs_inside (region, value.value, defined))
        return { symbol (name), false };
      /* An invariant is known exactly at run time, whatever made it.  */
      bool is_simple = TREE_CODE (pure) != COND_EXPR
                       && (!value.may_wrap || TYPE_PRECISION (type) == 64);
      if (value.value
          && (is_simple || region.varying_depth (name) != INVARIANT))
        return value;
      if (TREE_CODE (pure) == BIT_AND_EXPR && TYPE_PRECISION (type) > 1
          && region.varying_depth (name) != INVARIANT)
        return { masked (name, pure), false };
    }
  return { symbol (name), false };
}

const expr *
affine_builder::comparison (tree_code code, tree left, tree right)
{
  tree type = TREE_TYPE (left);
  if (!INTEGRAL_TYPE_P (type))
    return NULL;
  /* "(unsigned) (i - 1) < n" is a range test that means to wrap.  */
  auto side = [&] (tree value) {
    term result = translate (value);
    bool is_known = TREE_CODE (value) == SSA_NAME
                    && region.varying_depth (value) == INVARIANT;
    return result.may_wrap && is_known ? term{ symbol (value), false } : result;
  };
  term first = side (left), second = side (right);
  bool is_order = code != EQ_EXPR && code != NE_EXPR;
  if (TYPE_PRECISION (type) < 64
          ? first.may_wrap || second.may_wrap
          : is_order && (first.may_wrap || second.may_wrap))
    return NULL;
  if (is_order && TYPE_PRECISION (type) == 64 && TYPE_UNSIGNED (type))
    {
      const expr *one = saturated (first.value),
                 *other = saturated (second.value);
      /* Two huge values would seem equal.  */
      if (one != first.value && other != second.value)
        return NULL;
      first.value = one, second.value = other;
    }
  switch (code)
    {
    case LT_EXPR:
      return make (EXPR_LESS, first.value, second.value);
    case LE_EXPR:
      return make (EXPR_LESS_EQUAL, first.value, second.value);
    case GT_EXPR:
      return make (EXPR_LESS, second.value, first.value);
    case GE_EXPR:
      return make (EXPR_LESS_EQUAL, second.value, first.value);
    default:
      return make (code == EQ_EXPR ? EXPR_EQUAL : EXPR_NOT_EQUAL, first.value,
                   second.value);
    }
}

/* Remainders show their range, which a difference with a quotient hides.  */
const expr *
affine_builder::modulo (const expr *value, const expr *modulus)
{
  return make (EXPR_REMAINDER,
               make (EXPR_ADD, make (EXPR_REMAINDER, value, modulus), modulus),
               modulus);
}

/* VALUE & MASK, if MASK is one less than a power of two; else null.  */
const expr *
affine_builder::low_bits (tree value, tree mask)
{
  if (!tree_fits_uhwi_p (mask) || tree_to_uhwi (mask) >= 1u << 30
      || !pow2p_hwi (tree_to_uhwi (mask) + 1))
    return NULL;
  const expr *whole = translate (value).value;
  const expr *modulus = number (tree_to_shwi (mask) + 1);
  if (!whole || holds_symbol_varying (abstract, whole))
    return NULL;
  return modulo (whole, modulus);
}

/* NAME, which is "x & mask", as a symbol that the mask bounds.  */
const expr *
affine_builder::masked (tree name, tree pure)
{
  tree mask = TREE_OPERAND (pure, region.varying_depth (TREE_OPERAND (pure, 1))
                                      == INVARIANT);
  const expr *value = symbol (name);
  if (region.varying_depth (mask) != INVARIANT)
    return value;
  const expr *most = exact (mask);
  return expr_select (abstract, make (EXPR_LESS_EQUAL, number (0), most),
                      make (EXPR_MIN, make (EXPR_MAX, value, number (0)), most),
                      value);
}

affine_builder::term
affine_builder::translate_operation (tree value)
{
  tree type = TREE_TYPE (value), left = TREE_OPERAND (value, 0);
  tree right = TREE_OPERAND_LENGTH (value) > 1 ? TREE_OPERAND (value, 1) : NULL;
  tree_code code = TREE_CODE (value);
  bool wraps = !TYPE_OVERFLOW_UNDEFINED (type);
  auto modular = [&] (tree operand) {
    if (wraps && TREE_CODE (operand) == INTEGER_CST)
      return number (wi::to_wide (operand).to_shwi ());
    return wraps ? translate (operand).value : exact (operand);
  };
  if (COMPARISON_CLASS_P (value))
    return { comparison (code, left, right), false };
  if (code == POINTER_DIFF_EXPR)
    {
      int base = region.base_of_pointer (left);
      return { base >= 0 && base == region.base_of_pointer (right)
                   ? make (EXPR_SUBTRACT, offset_of (left, base),
                           offset_of (right, base))
                   : NULL,
               false };
    }
  if (code != COND_EXPR && !INTEGRAL_TYPE_P (TREE_TYPE (left)))
    return {};

  /* One such as a hash may have its top bit set, which the model would take for
     a sign.  The launcher computes the whole as the program does.  */
  if (TYPE_PRECISION (type) == 64 && TYPE_UNSIGNED (type)
      && (code == RSHIFT_EXPR || code == TRUNC_DIV_EXPR
          || code == TRUNC_MOD_EXPR)
      && region.varying_depth (value) == INVARIANT)
    return {};

  bool is_truth = TYPE_PRECISION (type) == 1;
  switch (code)
    {
    case PLUS_EXPR:
      return { make (EXPR_ADD, modular (left), modular (right)), wraps };
    case MINUS_EXPR:
      return { make (EXPR_SUBTRACT, modular (left), modular (right)), wraps };
    case MULT_EXPR:
      return { make (EXPR_MULTIPLY, modular (left), modular (right)), wraps };
    case NEGATE_EXPR:
      return { make (EXPR_SUBTRACT, number (0), modular (left)), wraps };
    case BIT_NOT_EXPR:
      if (is_truth)
        return { make (EXPR_EQUAL, exact (left), number (0)), false };
      return { make (EXPR_SUBTRACT, number (-1), modular (left)), wraps };
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
      if (!tree_fits_uhwi_p (right) || tree_to_uhwi (right) > 31)
        return {};
      if (code == LSHIFT_EXPR)
        return { make (EXPR_MULTIPLY, translate (left).value,
                       number (1L << tree_to_uhwi (right))),
                 true };
      return { make (EXPR_FLOOR_DIVIDE, magnitude (left),
                     number (1L << tree_to_uhwi (right))),
               false };
    case TRUNC_DIV_EXPR:
    case EXACT_DIV_EXPR:
      return { make (EXPR_DIVIDE, magnitude (left), exact (right)), false };
    case TRUNC_MOD_EXPR:
      return { make (EXPR_REMAINDER, magnitude (left), exact (right)), false };
    case FLOOR_DIV_EXPR:
      return { make (EXPR_FLOOR_DIVIDE, exact (left), exact (right)), false };
    case FLOOR_MOD_EXPR:
      return { modulo (exact (left), exact (right)), false };
    case MIN_EXPR:
    case MAX_EXPR:
      {
        auto side = [&] (tree operand) {
          return TYPE_PRECISION (type) == 64 && TYPE_UNSIGNED (type)
                     ? saturated (magnitude (operand))
                     : exact (operand);
        };
        return { make (code == MIN_EXPR ? EXPR_MIN : EXPR_MAX, side (left),
                       side (right)),
                 false };
      }
    case ABS_EXPR:
    case ABSU_EXPR:
      return { make (EXPR_MAX, exact (left),
                     make (EXPR_SUBTRACT, number (0), exact (left))),
               false };
    case BIT_AND_EXPR:
    case BIT_IOR_EXPR:
      if (!is_truth)
        return { code == BIT_AND_EXPR ? low_bits (left, right) : NULL, false };
      return { make (code == BIT_AND_EXPR ? EXPR_AND : EXPR_OR, exact (left),
                     exact (right)),
               false };
    case COND_EXPR:
      {
        const expr *test = translate (left).value;
        return { test ? expr_select (abstract, test, exact (right),
                                     exact (TREE_OPERAND (value, 2)))
                      : NULL,
                 false };
      }
    CASE_CONVERT:
    case NON_LVALUE_EXPR:
    case PAREN_EXPR:
      {
        tree from = TREE_TYPE (left);
        if (TYPE_PRECISION (type) > TYPE_PRECISION (from))
          return { exact (left),
                   TYPE_UNSIGNED (type) && !TYPE_UNSIGNED (from) };
        term inner = translate (left);
        inner.may_wrap |= TYPE_PRECISION (type) < TYPE_PRECISION (from)
                          || TYPE_UNSIGNED (type) != TYPE_UNSIGNED (from);
        if (TYPE_PRECISION (type) >= 64 && !TYPE_UNSIGNED (type))
          inner.may_wrap = false;
        return inner;
      }
    default:
      return {};
    }
}

affine_builder::term
affine_builder::translate (tree value)
{
  tree type = TREE_TYPE (value);
  if (!INTEGRAL_TYPE_P (type) || TYPE_PRECISION (type) > 64)
    return {};
  if (TREE_CODE (value) == INTEGER_CST)
    return { number (TYPE_PRECISION (type) == 64
                         ? wi::to_wide (value).to_shwi ()
                         : wi::to_widest (value).to_shwi ()),
             TYPE_PRECISION (type) == 64 && !tree_fits_shwi_p (value) };
  if (TREE_CODE (value) == SSA_NAME)
    return translate_name (value);
  term result = EXPR_P (value) ? translate_operation (value) : term ();
  if (!result.value && region.varying_depth (value) == INVARIANT)
    return { symbol (value), false };
  return result;
}

/* POINTER's distance from the base of BASE, or null.  */
const expr *
affine_builder::offset_of (tree pointer, int base)
{
  tree offset;
  if (TREE_CODE (pointer) == ADDR_EXPR)
    {
      tree inner = split_address (TREE_OPERAND (pointer, 0), &offset);
      bool is_object = TREE_CODE (inner) == ADDR_EXPR;
      return make (EXPR_ADD, is_object ? number (0) : offset_of (inner, base),
                   exact (offset));
    }
  if (TREE_CODE (pointer) == POINTER_PLUS_EXPR)
    return make (EXPR_ADD, offset_of (TREE_OPERAND (pointer, 0), base),
                 exact (TREE_OPERAND (pointer, 1)));
  if (CONVERT_EXPR_P (pointer))
    return offset_of (TREE_OPERAND (pointer, 0), base);
  if (TREE_CODE (pointer) == COND_EXPR)
    {
      /* No access goes through a null pointer.  */
      tree yes = TREE_OPERAND (pointer, 1), no = TREE_OPERAND (pointer, 2);
      if (region.base_of_pointer (yes) < 0 && !EXPR_P (yes))
        return offset_of (no, base);
      if (region.base_of_pointer (no) < 0 && !EXPR_P (no))
        return offset_of (yes, base);
      const expr *test = translate (TREE_OPERAND (pointer, 0)).value;
      const expr *first = offset_of (yes, base), *second = offset_of (no, base);
      if (first == second)
        return first;
      return test && first && second
                 ? expr_select (abstract, test, first, second)
                 : NULL;
    }
  if (TREE_CODE (pointer) != SSA_NAME)
    return NULL;
  if (region.bases_by_node.count (pointer))
    return number (0);
  if (const expr *walked = induction_value (
          pointer, [&] (tree first) { return offset_of (first, base); }))
    return walked;
  for (const carried &scan : region.loops[at].scans)
    if (scan.name == pointer && TREE_CODE (region.bases[base].node) == SSA_NAME)
      return symbol (build2 (POINTER_DIFF_EXPR, ptrdiff_type_node, pointer,
                             region.bases[base].node));
  tree pure = region.definition (pointer);
  return pure ? offset_of (pure, base) : NULL;
}

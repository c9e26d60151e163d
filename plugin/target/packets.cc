/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Say what the host's SSE and AVX instructions do, in scalars.

   GCC's headers write most intrinsics as operators on vectors, and call a
   built-in function for the rest.  Its name gives the family, and its operands
   the type and number of the elements.  A 256-bit instruction mostly does the
   same to each 128-bit half, called a lane here.  */

#include "gcc/edit.h"
#include "target/library.h"
#include "target/vector-elements.h"

#include <fnmatch.h>

namespace
{
struct instruction
{
  scalar_code *code;
  std::string name; /* With no prefix and no width.  */
  tree type;        /* Of the result's elements.  */
  unsigned count, lane;
  std::vector<elements> operands;
  /* Its last argument, if that is a constant.  */
  unsigned immediate;

  bool
  is (const char *pattern) const
  {
    return fnmatch (pattern, name.c_str (), FNM_EXTMATCH) == 0;
  }
  /* COUNT bits of the immediate, from bit FIRST on, round and round.  */
  unsigned
  field (unsigned first, unsigned bits) const
  {
    return immediate >> first % 8 & ((1U << bits) - 1);
  }
  tree
  zero () const
  {
    return build_zero_cst (type);
  }
};

/* Gives the element AT of the result.  */
typedef tree element_rule (const instruction &, unsigned at);
}

static tree
cast (const instruction &given, tree type, tree value)
{
  return gimple_convert (&given.code->sequence, type, value);
}

static tree
bits_of (const instruction &given, tree value, bool is_unsigned = true)
{
  return given.code->build (
      VIEW_CONVERT_EXPR, integer_like (TREE_TYPE (value), is_unsigned), value);
}

static tree
is_negative (const instruction &given, tree value)
{
  value = bits_of (given, value, false);
  return given.code->compare (LT_EXPR, value,
                              build_zero_cst (TREE_TYPE (value)));
}

/* Call the maths function NAME, in the precision of OPERANDS.  */
static tree
maths (const instruction &given, built_in_function name,
       const elements &operands)
{
  tree type = TREE_TYPE (operands[0]);
  auto_vec<tree> arguments;
  for (tree each : operands)
    arguments.safe_push (each);
  tree callee = const_twin (mathfn_built_in (type, as_combined_fn (name)));
  gcall *call = gimple_build_call_vec (callee, arguments);
  gimple_call_set_lhs (call, make_ssa_name (type, call));
  gimple_seq_add_stmt (&given.code->sequence, call);
  return gimple_call_lhs (call);
}

static tree
arithmetic (const instruction &given, unsigned at)
{
  tree_code how = given.is ("addsub*") ? (at % 2 ? PLUS_EXPR : MINUS_EXPR)
                  : given.is ("add*")  ? PLUS_EXPR
                  : given.is ("sub*")  ? MINUS_EXPR
                  : given.is ("mul*")  ? MULT_EXPR
                                       : RDIV_EXPR;
  return given.code->build (how, given.type, given.operands[0][at],
                            given.operands[1][at]);
}

/* Where the two are not ordered, the instruction gives the second.  */
static tree
extreme (const instruction &given, unsigned at)
{
  tree left = given.operands[0][at], right = given.operands[1][at];
  bool is_unsigned = given.is ("pm??u*");
  tree truth
      = given.code->compare (given.is ("?(p)min*") ? LT_EXPR : GT_EXPR,
                             is_unsigned ? bits_of (given, left) : left,
                             is_unsigned ? bits_of (given, right) : right);
  return given.code->choose (truth, left, right);
}

/* The estimates of reciprocals come out exact.  */
static tree
root (const instruction &given, unsigned at)
{
  tree value = given.operands[0][at];
  if (!given.is ("rcp*"))
    value = maths (given, BUILT_IN_SQRT, { value });
  return given.is ("r*") ? given.code->build (RDIV_EXPR, given.type,
                                              build_one_cst (given.type), value)
                         : value;
}

static tree
fused (const instruction &given, unsigned at)
{
  auto operand = [&] (int index, bool negates) {
    tree value = given.operands[index][at];
    return negates ? given.code->build (NEGATE_EXPR, given.type, value) : value;
  };
  bool subtracts = given.is ("*addsub*") ? at % 2 == 0 : given.is ("*sub*");
  return maths (given, BUILT_IN_FMA,
                { operand (0, given.is ("vfnm*")), operand (1, false),
                  operand (2, subtracts) });
}

static tree
rounded (const instruction &given, unsigned at)
{
  static const built_in_function modes[]
      = { BUILT_IN_RINT, BUILT_IN_FLOOR, BUILT_IN_CEIL, BUILT_IN_TRUNC };
  return maths (given, modes[given.field (2, 1) ? 0 : given.field (0, 2)],
                { given.operands[given.operands.size () - 2][at] });
}

static tree
bitwise (const instruction &given, unsigned at)
{
  tree left = bits_of (given, given.operands[0][at]), bits = TREE_TYPE (left);
  if (given.is ("*andn*"))
    left = given.code->build (BIT_NOT_EXPR, bits, left);
  tree_code how = given.is ("xor*")  ? BIT_XOR_EXPR
                  : given.is ("or*") ? BIT_IOR_EXPR
                                     : BIT_AND_EXPR;
  return given.code->build (
      VIEW_CONVERT_EXPR, given.type,
      given.code->build (how, bits, left,
                         bits_of (given, given.operands[1][at])));
}

/* The relation that GIVEN's name or immediate stands for; ERROR_MARK for
   "false" and "true".  */
static tree_code
relation (const instruction &given)
{
  static const std::pair<const char *, tree_code> relations[] = {
    { "eq", EQ_EXPR },           { "lt", LT_EXPR },       { "le", LE_EXPR },
    { "unord", UNORDERED_EXPR }, { "neq", NE_EXPR },      { "nlt", UNGE_EXPR },
    { "nle", UNGT_EXPR },        { "ord", ORDERED_EXPR }, { "?", UNEQ_EXPR },
    { "nge", UNLT_EXPR },        { "ngt", UNLE_EXPR },    { "?", ERROR_MARK },
    { "?", LTGT_EXPR },          { "ge", GE_EXPR },       { "gt", GT_EXPR },
    { "?", ERROR_MARK }
  };
  if (given.operands.size () == 2)
    for (const auto &each : relations)
      if (given.is (ACONCAT (("cmp", each.first, "[ps][sd]", NULL)))
          || given.is (ACONCAT (("?(u)comi?(sd)", each.first, NULL))))
        return each.second;
  return relations[given.field (0, 4)].second;
}

static tree
comparison (const instruction &given, unsigned at)
{
  tree_code how = relation (given);
  tree truth
      = how ? given.code->compare (how, given.operands[0][at],
                                   given.operands[1][at])
            : constant_boolean_node (given.field (2, 1), boolean_type_node);
  return given.code->mask (truth, given.type);
}

static tree
first_comparison (const instruction &given, unsigned)
{
  return cast (given, given.type,
               given.code->compare (relation (given), given.operands[0][0],
                                    given.operands[1][0]));
}

static tree
pairwise (const instruction &given, unsigned at)
{
  unsigned place = at % given.lane * 2;
  const tree *pair = &given.operands[place / given.lane]
                                    [at - at % given.lane + place % given.lane];
  bool wraps = INTEGRAL_TYPE_P (given.type);
  tree left = wraps ? bits_of (given, pair[0]) : pair[0];
  tree sum = given.code->build (given.is ("*add*") ? PLUS_EXPR : MINUS_EXPR,
                                TREE_TYPE (left), left,
                                wraps ? bits_of (given, pair[1]) : pair[1]);
  return cast (given, given.type, sum);
}

static tree
dot_product (const instruction &given, unsigned at)
{
  if (!given.field (at % given.lane, 1))
    return given.zero ();
  elements terms;
  for (unsigned place = 0, start = at - at % given.lane; place < given.lane;
       place++)
    terms.push_back (given.field (4 + place, 1)
                         ? given.code->build (MULT_EXPR, given.type,
                                              given.operands[0][start + place],
                                              given.operands[1][start + place])
                         : given.zero ());
  for (size_t next = 0; next + 1 < terms.size (); next += 2)
    terms.push_back (given.code->build (PLUS_EXPR, given.type, terms[next],
                                        terms[next + 1]));
  return terms.back ();
}

static tree
magnitude (const instruction &given, unsigned at)
{
  return cast (given, given.type,
               given.code->build (ABSU_EXPR, integer_like (given.type),
                                  given.operands[0][at]));
}

static tree
even_product (const instruction &given, unsigned at)
{
  auto factor = [&] (int index) {
    return cast (
        given, integer_like (given.type),
        bits_of (given, given.operands[index][2 * at], given.is ("pmulu*")));
  };
  return cast (given, given.type,
               given.code->build (MULT_EXPR, integer_like (given.type),
                                  factor (0), factor (1)));
}

/* Element AT of OPERAND as an int, for instructions on bytes and halves.  */
static tree
widened (const instruction &given, int operand, unsigned at, bool is_unsigned)
{
  return cast (given, integer_type_node,
               bits_of (given, given.operands[operand][at], is_unsigned));
}

static tree
averaged (const instruction &given, unsigned at)
{
  tree type = integer_type_node;
  tree sum = given.code->build (PLUS_EXPR, type, widened (given, 0, at, true),
                                widened (given, 1, at, true));
  sum = given.code->build (PLUS_EXPR, type, sum, integer_one_node);
  return cast (given, given.type,
               given.code->build (RSHIFT_EXPR, type, sum, integer_one_node));
}

/* Each eight bytes give their sum in their first element.  */
static tree
summed_distances (const instruction &given, unsigned at)
{
  unsigned first = at * int_size_in_bytes (given.type);
  tree type = integer_type_node, sum = integer_zero_node;
  for (unsigned place = first; first % 8 == 0 && place < first + 8; place++)
    {
      tree step = given.code->build (MINUS_EXPR, type,
                                     widened (given, 0, place, true),
                                     widened (given, 1, place, true));
      sum = given.code->build (PLUS_EXPR, type, sum,
                               given.code->build (ABS_EXPR, type, step));
    }
  return cast (given, given.type, sum);
}

/* VALUE, of type WIDE, as the nearest element of the result.  */
static tree
clamped (const instruction &given, tree wide, tree value, bool is_unsigned)
{
  tree narrow = integer_like (given.type, is_unsigned);
  value = given.code->build (MAX_EXPR, wide, value,
                             fold_convert (wide, TYPE_MIN_VALUE (narrow)));
  value = given.code->build (MIN_EXPR, wide, value,
                             fold_convert (wide, TYPE_MAX_VALUE (narrow)));
  return cast (given, given.type, value);
}

static tree
saturated_sum (const instruction &given, unsigned at)
{
  bool is_unsigned = given.is ("*us?");
  tree type = integer_type_node;
  tree sum = given.code->build (given.is ("padd*") ? PLUS_EXPR : MINUS_EXPR,
                                type, widened (given, 0, at, is_unsigned),
                                widened (given, 1, at, is_unsigned));
  return clamped (given, type, sum, is_unsigned);
}

/* The high halves of products, or the sums of pairs of them.  */
static tree
half_products (const instruction &given, unsigned at)
{
  tree type = unsigned_type_node;
  auto product = [&] (unsigned place) {
    auto factor = [&] (int index) {
      return cast (given, type,
                   widened (given, index, place, given.is ("*uw")));
    };
    return given.code->build (MULT_EXPR, type, factor (0), factor (1));
  };
  return cast (given, given.type,
               given.is ("pmadd*")
                   ? given.code->build (PLUS_EXPR, type, product (2 * at),
                                        product (2 * at + 1))
                   : given.code->build (RSHIFT_EXPR, type, product (at),
                                        build_int_cst (type, 16)));
}

/* Products of halves that stand for fractions, rounded.  */
static tree
fraction_product (const instruction &given, unsigned at)
{
  tree type = integer_type_node;
  tree value
      = given.code->build (MULT_EXPR, type, widened (given, 0, at, false),
                           widened (given, 1, at, false));
  value = given.code->build (PLUS_EXPR, type, value,
                             build_int_cst (type, 1 << 14));
  return cast (
      given, given.type,
      given.code->build (RSHIFT_EXPR, type, value, build_int_cst (type, 15)));
}

/* The first operand's bytes are unsigned, the second's signed.  */
static tree
byte_products (const instruction &given, unsigned at)
{
  tree type = integer_type_node;
  auto product = [&] (unsigned place) {
    return given.code->build (MULT_EXPR, type, widened (given, 0, place, true),
                              widened (given, 1, place, false));
  };
  return clamped (given, type,
                  given.code->build (PLUS_EXPR, type, product (2 * at),
                                     product (2 * at + 1)),
                  false);
}

static tree
times_sign (const instruction &given, unsigned at)
{
  scalar_code *code = given.code;
  tree value = bits_of (given, given.operands[0][at]),
       sign = given.operands[1][at];
  value = code->choose (is_negative (given, sign),
                        code->build (NEGATE_EXPR, TREE_TYPE (value), value),
                        value);
  return code->choose (
      code->compare (EQ_EXPR, sign, build_zero_cst (TREE_TYPE (sign))),
      given.zero (), cast (given, given.type, value));
}

/* A count that is too large shifts every bit out.  */
static tree
shifted (const instruction &given, unsigned at)
{
  scalar_code *code = given.code;
  tree steps = given.is ("ps??v*") ? bits_of (given, given.operands[1][at])
               : given.operands[1].size () == 1 && given.is ("*i")
                   ? bits_of (given, given.operands[1][0])
                   : code->reinterpret (given.operands[1], uint64_type_node)[0];
  tree most = build_int_cst (TREE_TYPE (steps), size_in_bits (given.type) - 1);
  bool keeps_sign = given.is ("psra*");
  tree value = bits_of (given, given.operands[0][at], !keeps_sign);
  value = code->build (given.is ("psll*") ? LSHIFT_EXPR : RSHIFT_EXPR,
                       TREE_TYPE (value), value,
                       code->build (MIN_EXPR, TREE_TYPE (steps), steps, most));
  value = cast (given, given.type, value);
  return keeps_sign ? value
                    : code->choose (code->compare (LE_EXPR, steps, most), value,
                                    given.zero ());
}

/* Shifts of a whole lane, or of two side by side, count bits.  */
static tree
shifted_lane (const instruction &given, unsigned at)
{
  unsigned first = at - at % given.lane, width = size_in_bits (given.type);
  elements wide (given.lane, given.zero ());
  for (int index = (int)given.operands.size () - 2; index >= 0; index--)
    for (unsigned place = 0; place < given.lane; place++)
      wide.push_back (given.operands[index][first + place]);
  wide.resize (4 * given.lane, given.zero ());
  unsigned bits = given.lane * width;
  unsigned start = given.is ("psll*") ? bits - MIN (given.immediate, bits)
                                      : bits + MIN (given.immediate, 2 * bits);
  return given.code->reinterpret (wide, given.type,
                                  start + at % given.lane * width)[0];
}

/* A real that is out of range becomes the least integer.  */
static tree
to_integer (const instruction &given, tree value)
{
  scalar_code *code = given.code;
  tree real = TREE_TYPE (value), least = TYPE_MIN_VALUE (given.type);
  if (!given.is ("cvtt*"))
    value = maths (given, BUILT_IN_RINT, { value });
  tree fits = code->compare (
      LT_EXPR, code->build (ABS_EXPR, real, value),
      fold_build1 (NEGATE_EXPR, real, build_real_from_int_cst (real, least)));
  return code->choose (fits, code->build (FIX_TRUNC_EXPR, given.type, value),
                       least);
}

/* The last operand's first elements are converted.  The rest of the result is
   that of another operand, or zero.  */
static tree
converted (const instruction &given, unsigned at)
{
  const elements &source = given.operands.back ();
  if (at >= (given.is ("*2s[sd]") ? 1 : source.size ()))
    return given.operands.size () > 1 ? given.operands[0][at] : given.zero ();
  tree value = source[at];
  if (given.is ("pmovzx*"))
    value = bits_of (given, value);
  bool to_real = SCALAR_FLOAT_TYPE_P (given.type);
  if (to_real == SCALAR_FLOAT_TYPE_P (TREE_TYPE (value)))
    return cast (given, given.type, value);
  return to_real ? given.code->build (FLOAT_EXPR, given.type, value)
                 : to_integer (given, value);
}

static tree
saturated (const instruction &given, unsigned at)
{
  unsigned half = given.lane / 2;
  tree value
      = given.operands[at / half % 2][at / given.lane * half + at % half];
  return clamped (given, TREE_TYPE (value), value, given.is ("packus*"));
}

static tree
sign_bits (const instruction &given, unsigned)
{
  tree result = given.zero ();
  for (unsigned at = 0; at < given.operands[0].size (); at++)
    result = given.code->build (
        BIT_IOR_EXPR, given.type, result,
        given.code->choose (is_negative (given, given.operands[0][at]),
                            build_int_cst (given.type, HOST_WIDE_INT_1 << at),
                            given.zero ()));
  return result;
}

/* Whether no bit, or no sign, is in both operands; with "c", in the second
   alone.  */
static tree
has_no_bits (const instruction &given, unsigned)
{
  scalar_code *code = given.code;
  tree bits = integer_like (TREE_TYPE (given.operands[0][0]));
  tree all = build_zero_cst (bits);
  for (size_t at = 0; at < given.operands[0].size (); at++)
    {
      tree left = bits_of (given, given.operands[0][at]);
      if (given.is ("?testc*"))
        left = code->build (BIT_NOT_EXPR, bits, left);
      all = code->build (BIT_IOR_EXPR, bits, all,
                         code->build (BIT_AND_EXPR, bits, left,
                                      bits_of (given, given.operands[1][at])));
    }
  tree found = given.is ("v*")
                   ? is_negative (given, all)
                   : code->compare (NE_EXPR, all, build_zero_cst (bits));
  return code->choose (found, given.zero (), build_one_cst (given.type));
}

static tree
interleaved (const instruction &given, unsigned at)
{
  unsigned start = given.is ("*unpckh*") ? given.lane / 2 : 0;
  return given
      .operands[at % 2][at - at % given.lane + start + at % given.lane / 2];
}

/* The immediate says where in its lane each element comes from.  With two
   operands, each gives half of a lane.  */
static tree
shuffled (const instruction &given, unsigned at)
{
  unsigned lane = given.is ("permd?") ? given.count : given.lane;
  unsigned bits = exact_log2 (lane);
  unsigned which = given.operands.size () == 3 && at % lane >= lane / 2;
  return given.operands[which][at - at % lane + given.field (at * bits, bits)];
}

/* The other half of each lane stays as it is.  */
static tree
shuffled_half (const instruction &given, unsigned at)
{
  bool is_high = at % given.lane >= given.lane / 2;
  return given.operands[0][is_high == given.is ("*hw")
                               ? at / 4 * 4 + given.field (at * 2, 2)
                               : at];
}

static tree
shuffled_by_operand (const instruction &given, unsigned at)
{
  unsigned lane = given.is ("permvar*") ? given.count : given.lane;
  auto first = given.operands[0].begin () + (at - at % lane);
  tree index = given.operands[1][at];
  if (given.is ("*pd"))
    index = given.code->build (RSHIFT_EXPR, TREE_TYPE (index), index,
                               integer_one_node);
  tree value = given.code->pick (elements (first, first + lane), index);
  return given.is ("pshufb") ? given.code->choose (is_negative (given, index),
                                                   given.zero (), value)
                             : value;
}

static tree
shuffled_lanes (const instruction &given, unsigned at)
{
  unsigned choice = given.field (at / given.lane * 4, 4);
  return choice & 8 ? given.zero ()
                    : given.operands[choice >> 1 & 1][(choice & 1) * given.lane
                                                      + at % given.lane];
}

static tree
blended (const instruction &given, unsigned at)
{
  return given.operands[given.field (at, 1)][at];
}

static tree
blended_by_operand (const instruction &given, unsigned at)
{
  return given.code->choose (is_negative (given, given.operands[2][at]),
                             given.operands[1][at], given.operands[0][at]);
}

static tree
moved (const instruction &given, unsigned at)
{
  if (given.is ("mov?*dup"))
    return given.operands[0][at / 2 * 2 + given.is ("movsh*")];
  if (given.is ("movhlps"))
    return given.operands[at < 2][2 + at % 2];
  if (given.is ("movlhps"))
    return given.operands[at / 2][at % 2];
  return given.is ("movq") ? (at ? given.zero () : given.operands[0][0])
                           : given.operands[at == 0][at];
}

/* A part of the operand, which the immediate numbers.  */
static tree
extracted (const instruction &given, unsigned at)
{
  const elements &whole = given.operands[0];
  return cast (given, given.type,
               whole[(given.immediate * given.count + at) % whole.size ()]);
}

static tree
inserted (const instruction &given, unsigned at)
{
  const elements &part = given.operands[1];
  size_t place = at - given.immediate * part.size () % given.count;
  return place < part.size () ? cast (given, given.type, part[place])
                              : given.operands[0][at];
}

/* The immediate says which element to take, where to put it and which to clear.
 */
static tree
inserted_and_cleared (const instruction &given, unsigned at)
{
  return given.field (at, 1)        ? given.zero ()
         : at == given.field (4, 2) ? given.operands[1][given.field (6, 2)]
                                    : given.operands[0][at];
}

/* A cast to another width leaves any new elements undefined.  */
static tree
resized (const instruction &given, unsigned at)
{
  return at < given.operands[0].size () ? given.operands[0][at] : given.zero ();
}

static tree
element_in_memory (const instruction &given, int operand, unsigned at)
{
  tree place = fold_build2 (MEM_REF, given.type, given.operands[operand][0],
                            build_int_cst (ptr_type_node, 0));
  return given.code->load (place, given.type,
                           at * int_size_in_bytes (given.type))[0];
}

static tree
repeated (const instruction &given, unsigned at)
{
  const elements &source = given.operands[0];
  at %= given.is ("vbroadcast@(f128*|si)") ? given.lane : 1;
  return POINTER_TYPE_P (TREE_TYPE (source[0]))
             ? element_in_memory (given, 0, at)
             : source[at];
}

static tree
loaded (const instruction &given, unsigned at)
{
  if (given.operands.size () == 1)
    return element_in_memory (given, 0, at);
  unsigned half = given.count / 2;
  return (at >= half) == given.is ("loadh*")
             ? element_in_memory (given, 1, at % half)
             : given.operands[0][at];
}

static tree
loaded_under_mask (const instruction &given, unsigned at)
{
  tree truth = is_negative (given, given.operands[1][at]);
  tree value = element_in_memory (given, 0, at);
  given.code->guard (truth, given.zero ());
  return value;
}

/* The operands are what the mask leaves, a base, indices, the mask and a scale.
 */
static tree
gathered (const instruction &given, unsigned at)
{
  scalar_code *code = given.code;
  if (at >= MIN (given.operands[0].size (), given.operands[2].size ()))
    return given.zero ();
  tree truth = is_negative (given, given.operands[3][at]);
  tree offset = code->build (MULT_EXPR, sizetype,
                             cast (given, sizetype, given.operands[2][at]),
                             size_int (given.immediate));
  tree base = given.operands[1][0];
  tree place = fold_build2 (
      MEM_REF, given.type,
      code->build (POINTER_PLUS_EXPR, TREE_TYPE (base), base, offset),
      build_int_cst (ptr_type_node, 0));
  tree value = code->load (place, given.type)[0];
  code->guard (truth, given.operands[0][at]);
  return value;
}

/* The families, as extended patterns of fnmatch.  */
static const struct family
{
  const char *pattern;
  element_rule *rule;
  bool has_immediate;
  bool has_scalar_form; /* Which only sets the first element.  */
} families[] = {
  { "@(add|sub|mul|div|addsub)[ps][sd]", arithmetic, false, true },
  { "m@(in|ax)[ps][sd]", extreme, false, true },
  { "pm@(in|ax)[su][bwd]", extreme, false, false },
  { "@(sqrt|rsqrt|rcp)[ps][sd]", root, false, true },
  { "vf?(n)m@(add|sub|addsub)[ps][sd]?(3)", fused, false, true },
  { "round[ps][sd]", rounded, true, true },
  { "@(@(and|andn|or|xor)p[sd]|pandn|andnotsi)", bitwise, false, false },
  { "cmp[ps][sd]", comparison, true, true },
  { "cmp+([a-z])[ps][sd]", comparison, false, true },
  { "?(u)comi*", first_comparison, false, false },
  { "@(h@(add|sub)p[sd]|ph@(add|sub)[wd])", pairwise, false, false },
  { "dpp[sd]", dot_product, true, false },
  { "pavg[bw]", averaged, false, false },
  { "psadbw", summed_distances, false, false },
  { "p@(add|sub)?(u)s[bw]", saturated_sum, false, false },
  { "@(pmaddwd|pmulh?(u)w)", half_products, false, false },
  { "pmulhrsw", fraction_product, false, false },
  { "pmaddubsw", byte_products, false, false },
  { "psign[bwd]", times_sign, false, false },
  { "pabs?", magnitude, false, false },
  { "pmul?(u)dq", even_product, false, false },
  { "@(ps[lr]ldqi|palignr)", shifted_lane, true, false },
  { "ps@(ll|rl|ra)@([wdq]?(i)|v[248][sd]i)", shifted, false, false },
  { "@(cvt?(t)@([ps][sd]|dq|si|si64)2@([ps][sd]|dq|si|si64)|pmov[sz]x*)",
    converted, false, false },
  { "pack[su]s??", saturated, false, false },
  { "?(p)movmsk@(b|p[sd])", sign_bits, false, false },
  { "[pv]test[zc]?(p[sd])", has_no_bits, false, false },
  { "?(p)unpck[hl]*", interleaved, false, false },
  { "@(shufp[sd]|vpermilp[sd]|pshufd|permd[fi])", shuffled, true, false },
  { "pshuf[hl]w", shuffled_half, true, false },
  { "@(vpermilvarp[sd]|permvars[fi]|pshufb)", shuffled_by_operand, false,
    false },
  { "@(vperm2f128_*|permti)", shuffled_lanes, true, false },
  { "?(p)blend@([wd]|p[sd])", blended, true, false },
  { "?(p)blendv@(b|p[sd])", blended_by_operand, false, false },
  { "mov@(s[sd]|hlps|lhps|q|ddup|s[hl]dup)", moved, false, false },
  { "@(vextractf128_*|extract128i|vec_ext_*)", extracted, true, false },
  { "@(vinsertf128_*|insert128i|vec_set_*)", inserted, true, false },
  { "insertps", inserted_and_cleared, true, false },
  { "@(p[sd]|si)?(256)_@(p[sd]|si)", resized, false, false },
  { "[vp]broadcast*", repeated, false, false },
  { "@(load[hl]p[sd]|lddqu|movntdqa)", loaded, false, false },
  { "maskload@(p[sd]|[dq])", loaded_under_mask, false, false },
  { "gather[sd]iv[248][sd][fi]", gathered, true, false },
};

/* The instructions that have no result.  */
static bool
expand_effect (const instruction &given)
{
  bool has_mask = given.is ("maskstore@(p[sd]|[dq])");
  if (!has_mask && !given.is ("@(store[hl]ps|movnt@(p[sd]|dq|i|i64))"))
    return given.is ("@(vzeroupper|pause)");
  elements values = given.operands.back ();
  if (given.is ("storeh*"))
    values.erase (values.begin (), values.begin () + 2);
  else if (given.is ("storel*"))
    values.resize (2);
  tree place
      = fold_build2 (MEM_REF, TREE_TYPE (values[0]), given.operands[0][0],
                     build_int_cst (ptr_type_node, 0));
  for (size_t at = 0; at < values.size (); at++)
    {
      tree truth = has_mask ? is_negative (given, given.operands[1][at])
                            : boolean_true_node;
      given.code->store (place, { values[at] },
                         at * int_size_in_bytes (TREE_TYPE (place)));
      given.code->guard (truth);
    }
  return true;
}

bool
expand_packet_call (scalar_code *code, gcall *call, elements *result)
{
  static const char prefix[] = "__builtin_ia32_";
  const char *name = user_name (gimple_call_fndecl (call));
  if (!startswith (name, prefix))
    return false;
  instruction given = { code, name + strlen (prefix), NULL, 0, 0, {}, 0 };
  if (given.is ("*@(128|256)"))
    given.name.resize (given.name.size () - 3);
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    {
      if (!is_gimple_val (gimple_call_arg (call, index)))
        return false;
      given.operands.push_back (code->split (gimple_call_arg (call, index)));
    }
  tree type = gimple_call_return_type (call);
  if (VOID_TYPE_P (type) || given.operands.empty ())
    return expand_effect (given);

  given.type = element_type (type);
  given.count = element_count (type);
  given.lane = MIN (given.count, 128 / size_in_bits (given.type));
  for (const family &each : families)
    if (given.is (each.pattern))
      {
        tree last = given.operands.back ()[0];
        if (each.has_immediate && TREE_CODE (last) != INTEGER_CST)
          return false;
        given.immediate = each.has_immediate ? TREE_INT_CST_LOW (last) : 0;
        bool is_scalar = each.has_scalar_form && given.is ("*s[sd]?(3)");
        for (unsigned at = 0; at < given.count; at++)
          result->push_back (is_scalar && at ? given.operands[0][at]
                                             : each.rule (given, at));
        return true;
      }
  return false;
}

/* Describe the region to the analysis: turn SSA values into polynomials over
   loop counters and symbols.

   Signed arithmetic does not overflow, and 64-bit arithmetic wraps as addresses
   do, so both are taken as exact.  Narrower unsigned arithmetic may wrap on
   purpose.  It is taken as exact too, under an assumption that is tested at run
   time.  Whatever else a value is made of becomes a symbol.  */

#include "model/region-model.h"
#include "region/descriptor.h"
#include "region/descriptor.h"

/* Past this many nodes an expression is left opaque.  */
static const int DEPTH_LIMIT = 40;

class affine_builder
{
public:
  explicit affine_builder (region_model &region)
      : region (region), abstract (region.abstract)
  {
  }
  void build ();

private:
  /* An expression that equals a value, or else is only congruent to it.  */
  struct term
  {
    const expr *value;
    bool may_wrap;
  };
  struct guard
  {
    const expr *holds;
    bool is_certain;
  };

  const expr *symbol (tree value);
  const expr *mapping_symbol (int root, int limit, const char *name);
  const expr *exact (tree value);
  term translate (tree value);
  term translate_name (tree name);
  term translate_operation (tree value);
  const expr *unwrap (term value, tree type);
  const expr *low_bits (tree value, tree mask);
  const expr *masked (tree name, tree pure);
  const expr *comparison (tree_code code, tree left, tree right);
  const expr *offset_of (tree pointer, int root);
  const expr *induction_value (tree name,
                               const std::function<const expr *(tree)> &start);
  guard guard_of (basic_block block);
  guard guard_of (edge in);
  void move_to (basic_block block, int loop);
  void add_access (const region_access &access);
  const expr *make (expr_kind kind, const expr *left, const expr *right);
  const expr *
  number (HOST_WIDE_INT value)
  {
    return expr_constant (abstract, value);
  }

  region_model &region;
  model *abstract;
  int at = 0;       /* The loop in which values are being used.  */
  int starting = 0; /* A loop whose first test is being described.  */
  guard where = {}; /* And under which condition.  */
  bool may_assume = true;
  int depth = 0;
  std::map<std::pair<tree, int>, const expr *> symbols;
  std::map<basic_block, guard> guards;
  std::vector<model_access> assumed;
};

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
  if (TREE_CODE (first) != SSA_NAME || TREE_CODE (second) != SSA_NAME
      || region.variance (first) != INVARIANT
      || region.variance (second) != INVARIANT)
    return false;
  if (region.is_fetched (first) && region.is_fetched (second))
    return operand_equal_p (gimple_assign_rhs1 (SSA_NAME_DEF_STMT (first)),
                            gimple_assign_rhs1 (SSA_NAME_DEF_STMT (second)), 0);
  tree left = region.definition (first), right = region.definition (second);
  bool holds = left && right && depth < 4
               && TREE_CODE (left) == TREE_CODE (right)
               && (UNARY_CLASS_P (left) || BINARY_CLASS_P (left))
               && types_compatible_p (TREE_TYPE (left), TREE_TYPE (right));
  for (int index = 0; holds && index < TREE_OPERAND_LENGTH (left); index++)
    holds = are_equal (region, TREE_OPERAND (left, index),
                       TREE_OPERAND (right, index), depth + 1);
  return holds;
}

static bool
is_stride (tree value)
{
  return (is_load_of (value, "stride") || is_load_of (value, "span"))
         && in_descriptor (gimple_assign_rhs1 (SSA_NAME_DEF_STMT (value)));
}

const expr *
affine_builder::symbol (tree value)
{
  int loop = region.variance (value);
  if (loop != INVARIANT)
    loop = region.common_loop (loop, at);

  if (TREE_CODE (value) != SSA_NAME || loop == INVARIANT)
    for (auto &known : symbols)
      if (known.first.second == loop
          && are_equal (region, value, known.first.first, 0))
        return known.second;
  const expr *&found = symbols[{ value, loop }];
  if (!found)
    {
      region.symbols.push_back ({ value, -1 });
      found = expr_symbol (
          abstract,
          model_add_symbol (abstract,
                            { loop,
                              region.keep_text (region.describe (value, true)),
                              is_stride (value) }));
    }
  return found;
}

static bool
holds_symbol_varying (const model *abstract, const expr *value)
{
  if (!value)
    return false;
  if (value->kind == EXPR_SYMBOL)
    return abstract->symbols[value->value].loop >= 0;
  for (const expr *operand : value->operands)
    if (holds_symbol_varying (abstract, operand))
      return true;
  return false;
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
  range.root = (int)(region.roots.size () + kind);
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
          return steps ? make (EXPR_ADD, start (first),
                               make (EXPR_MULTIPLY, steps, exact (each.step)))
                       : NULL;
        }
  return NULL;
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
  if (pure && depth < DEPTH_LIMIT
      && (region.encloses (defined, at) || region.variance (name) == INVARIANT
          || (defined == starting && !region.varies_in (name, defined))))
    {
      depth++;
      term value = translate (pure);
      depth--;
      /* An invariant is known exactly at run time, whatever made it.  */
      bool is_simple = TREE_CODE (pure) != COND_EXPR
                       && (!value.may_wrap || TYPE_PRECISION (type) == 64);
      if (value.value && (is_simple || region.variance (name) != INVARIANT))
        return value;
      if (TREE_CODE (pure) == BIT_AND_EXPR && TYPE_PRECISION (type) > 1
          && region.variance (name) != INVARIANT)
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
    bool is_known
        = TREE_CODE (value) == SSA_NAME && region.variance (value) == INVARIANT;
    return result.may_wrap && is_known ? term{ symbol (value), false } : result;
  };
  term first = side (left), second = side (right);
  bool is_order = code != EQ_EXPR && code != NE_EXPR;
  if (TYPE_PRECISION (type) < 64
          ? first.may_wrap || second.may_wrap
          : is_order && (first.may_wrap || second.may_wrap))
    return NULL;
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
  /* Remainders show their range, which a difference with a quotient hides.  */
  return make (EXPR_REMAINDER,
               make (EXPR_ADD, make (EXPR_REMAINDER, whole, modulus), modulus),
               modulus);
}

/* NAME, which is "x & mask", as a symbol that the mask bounds.  */
const expr *
affine_builder::masked (tree name, tree pure)
{
  tree mask = TREE_OPERAND (pure, region.variance (TREE_OPERAND (pure, 1))
                                      == INVARIANT);
  const expr *value = symbol (name);
  if (region.variance (mask) != INVARIANT)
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
      int root = region.root_of_pointer (left);
      return { root >= 0 && root == region.root_of_pointer (right)
                   ? make (EXPR_SUBTRACT, offset_of (left, root),
                           offset_of (right, root))
                   : NULL,
               false };
    }
  if (code != COND_EXPR && !INTEGRAL_TYPE_P (TREE_TYPE (left)))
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
      return { make (EXPR_FLOOR_DIVIDE, exact (left),
                     number (1L << tree_to_uhwi (right))),
               false };
    case TRUNC_DIV_EXPR:
    case EXACT_DIV_EXPR:
      return { make (EXPR_DIVIDE, exact (left), exact (right)), false };
    case TRUNC_MOD_EXPR:
      return { make (EXPR_REMAINDER, exact (left), exact (right)), false };
    case MIN_EXPR:
    case MAX_EXPR:
      return { make (code == MIN_EXPR ? EXPR_MIN : EXPR_MAX, exact (left),
                     exact (right)),
               false };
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
  if (!result.value && region.variance (value) == INVARIANT)
    return { symbol (value), false };
  return result;
}

/* POINTER's distance from the base of ROOT, or null.  */
const expr *
affine_builder::offset_of (tree pointer, int root)
{
  tree offset;
  if (TREE_CODE (pointer) == ADDR_EXPR)
    {
      tree inner = split_address (TREE_OPERAND (pointer, 0), &offset);
      bool is_object = TREE_CODE (inner) == ADDR_EXPR;
      return make (EXPR_ADD, is_object ? number (0) : offset_of (inner, root),
                   exact (offset));
    }
  if (TREE_CODE (pointer) == POINTER_PLUS_EXPR)
    return make (EXPR_ADD, offset_of (TREE_OPERAND (pointer, 0), root),
                 exact (TREE_OPERAND (pointer, 1)));
  if (CONVERT_EXPR_P (pointer))
    return offset_of (TREE_OPERAND (pointer, 0), root);
  if (TREE_CODE (pointer) == COND_EXPR)
    {
      /* No access goes through a null pointer.  */
      tree yes = TREE_OPERAND (pointer, 1), no = TREE_OPERAND (pointer, 2);
      if (region.root_of_pointer (yes) < 0 && !EXPR_P (yes))
        return offset_of (no, root);
      if (region.root_of_pointer (no) < 0 && !EXPR_P (no))
        return offset_of (yes, root);
      const expr *test = translate (TREE_OPERAND (pointer, 0)).value;
      const expr *first = offset_of (yes, root), *second = offset_of (no, root);
      if (first == second)
        return first;
      return test && first && second
                 ? expr_select (abstract, test, first, second)
                 : NULL;
    }
  if (TREE_CODE (pointer) != SSA_NAME)
    return NULL;
  if (region.base_roots.count (pointer))
    return number (0);
  if (const expr *walked = induction_value (
          pointer, [&] (tree first) { return offset_of (first, root); }))
    return walked;
  tree pure = region.definition (pointer);
  return pure ? offset_of (pure, root) : NULL;
}

affine_builder::guard
affine_builder::guard_of (edge in)
{
  guard before = guard_of (in->src);
  int loop = region.home (in->src);
  edge exit = region.loops[loop].exit;
  if (single_succ_p (in->src) || (exit && in->src == exit->src))
    return before;
  unsigned live = 0;
  for (edge out : in->src->succs)
    live += !region.is_dead_end (out->dest);
  if (live == 1 && !region.is_dead_end (in->dest))
    return before;

  gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (in->src));
  const expr *holds = NULL;
  if (test && region.encloses (loop, region.home (in->dest)))
    {
      int saved = at;
      bool could_assume = may_assume;
      at = loop, may_assume = false;
      holds
          = translate (build2 (gimple_cond_code (test), boolean_type_node,
                               gimple_cond_lhs (test), gimple_cond_rhs (test)))
                .value;
      at = saved, may_assume = could_assume;
    }
  if (!holds)
    return { before.holds, false };
  if (in->flags & EDGE_FALSE_VALUE)
    holds = make (EXPR_EQUAL, holds, number (0));
  return { before.holds ? make (EXPR_AND, before.holds, holds) : holds,
           before.is_certain };
}

affine_builder::guard
affine_builder::guard_of (basic_block block)
{
  if (block->index == ENTRY_BLOCK)
    return { NULL, true };
  auto known = guards.find (block);
  if (known != guards.end ())
    return known->second;

  /* The nearest block above that is in no loop that has since ended.  */
  basic_block above = get_immediate_dominator (CDI_DOMINATORS, block);
  bool after_loop = false;
  while (!region.encloses (region.home (above), region.home (block)))
    {
      above = get_immediate_dominator (CDI_DOMINATORS, above);
      after_loop = true;
    }

  guard result = guards[block] = guard_of (above);
  if (!region.always_reaches (above, block) && !region.headed_by (block))
    {
      result = { number (0), true };
      for (edge in : block->preds)
        if (after_loop || (in->flags & (EDGE_DFS_BACK | EDGE_IRREDUCIBLE_LOOP))
            || !region.encloses (region.home (in->src), region.home (block)))
          {
            result = { guards[block].holds, false };
            break;
          }
        else
          {
            guard part = guard_of (in);
            result = { make (EXPR_OR, result.holds, part.holds),
                       result.is_certain && part.is_certain };
          }
    }
  if (region.headed_by (block) && !region.loops[region.home (block)].count)
    result.is_certain = false;
  return guards[block] = result;
}

void
affine_builder::move_to (basic_block block, int loop)
{
  at = loop;
  where = guard_of (block);
}

void
affine_builder::add_access (const region_access &access)
{
  int loop = region.home (access.stmt->bb);
  /* A bound that is read in the test is read once.  */
  const region_loop &around = region.loops[loop];
  if (around.count && around.top_tested
      && dominated_by_p (CDI_DOMINATORS, around.exit->src, access.stmt->bb))
    loop = around.parent;
  move_to (access.stmt->bb, loop);
  starting = region.home (access.stmt->bb);

  model_access described = {};
  described.root = access.root;
  described.loop = loop;
  /* A bit-field shares its bytes with the rest of its record.  */
  tree ref = access.ref;
  while (ref && contains_bitfld_component_ref_p (ref))
    ref = TREE_OPERAND (ref, 0);
  tree bytes
      = ref == access.ref ? access.bytes : TYPE_SIZE_UNIT (TREE_TYPE (ref));
  described.bytes = bytes ? exact (bytes) : number (1);
  if (bytes)
    described.offset = offset_of (ref ? build1 (ADDR_EXPR, ptr_type_node, ref)
                                      : access.pointer,
                                  access.root);
  if (described.offset)
    described.offset = expr_simplify (abstract, described.offset);
  described.condition = where.holds;
  described.is_certain = where.is_certain && ref == access.ref
                         && access.role < ROLE_ESCAPE_READ
                         && !region.is_dead_end (access.stmt->bb);
  described.is_write = access.writes ();
  described.is_atomic = access.role == ROLE_ATOMIC;

  tree type = access.ref ? TREE_TYPE (access.ref) : void_type_node;
  if (access.update && ref == access.ref)
    described.update = access.update + 16 * (int)TYPE_MODE (type);
  if ((INTEGRAL_TYPE_P (type) || SCALAR_FLOAT_TYPE_P (type))
      && ref == access.ref && get_alias_set (ref) == get_alias_set (type))
    described.type_class = get_alias_set (type);
  model_add_access (abstract, described);
}

static root_contents
contents_of (const region_root &root)
{
  if (!root.element_type || AGGREGATE_TYPE_P (root.element_type))
    return CONTENTS_RECORDS;
  /* A bare pointer's bounds are those of a mapping, which may hold more.  */
  bool is_bare = root.kind == ROOT_POINTER && !root.member_type
                 && !(root.param && root.param->object_type)
                 && !(loaded_from (root) && in_descriptor (loaded_from (root)));
  return INTEGRAL_TYPE_P (root.element_type) || !is_bare ? CONTENTS_ARRAY
                                                         : CONTENTS_ELEMENTS;
}

/* A value that the runtime gives once it has mapped the roots.  */
const expr *
affine_builder::mapping_symbol (int root, int limit, const char *name)
{
  region.symbols.push_back ({ NULL_TREE, root, limit });
  return expr_symbol (abstract,
                      model_add_symbol (abstract, { INVARIANT, name, false }));
}

void
affine_builder::build ()
{
  model_loop whole = { -1, number (1) };
  if (!abstract->loop_count)
    model_add_loop (abstract, whole);
  for (size_t index = 1; index < region.loops.size (); index++)
    {
      const region_loop &loop = region.loops[index];
      move_to (loop_preheader_edge (loop.gcc)->src, loop.parent);
      starting = (int)index;
      model_add_loop (abstract, { loop.parent, loop.count ? expr_simplify (
                                                   abstract, exact (loop.count))
                                                          : NULL });
    }

  for (size_t index = 0; index < region.roots.size (); index++)
    {
      const region_root &root = region.roots[index];
      const char *name = region.keep_text (root.name);
      region.symbols.push_back ({ NULL_TREE, (int)index });
      int base = model_add_symbol (
          abstract,
          { root.is_hosts () ? INVARIANT : region.variance (root.base), name,
            false });
      bool is_object
          = root.kind == ROOT_GLOBAL || (root.param && root.param->is_object);
      for (const region_root &other : region.roots)
        is_object &= !other.candidates.count ((int)index);
      auto limit = [&] (int side) {
        return root.is_hosts () && root.candidates.empty () ? mapping_symbol (
                   (int)index, side, side < 0 ? "first_byte" : "end_byte")
                                                            : NULL;
      };
      model_add_root (abstract,
                      { expr_symbol (abstract, base),
                        region.is_exclusive ((int)index), is_object, root.owner,
                        name, limit (-1), limit (1), contents_of (root),
                        root.family + 1, root.holder });
    }

  if (!region.families.empty ())
    abstract->rows_apart = mapping_symbol (-1, ROWS_APART, "rows_apart");
  for (const region_access &access : region.accesses)
    add_access (access);
  for (size_t kind = 0; kind < region.assumed_types.size (); kind++)
    region.assumed.push_back (
        model_add_root (abstract, { number (0), true, false, -1, "", NULL, NULL,
                                    CONTENTS_ELEMENTS, 0, -1 }));
  for (const model_access &range : assumed)
    model_add_access (abstract, range);
}

void
region_model::build_abstract ()
{
  affine_builder (*this).build ();
}

bool
region_model::is_symbol (tree name) const
{
  for (const region_symbol &symbol : symbols)
    if (symbol.value == name)
      return true;
  return false;
}

const expr *
region_model::assumptions ()
{
  const expr *all = NULL;
  for (size_t kind = 0; kind < assumed.size (); kind++)
    {
      footprint range = analysis_footprint (abstract, assumed[kind], 0);
      if (!range.is_read)
        continue;
      auto bound = [&] (tree value, int excess) {
        return expr_constant (abstract,
                              wi::to_widest (value).to_shwi () + excess);
      };
      const expr *holds = expr_constant (abstract, 0);
      if (range.low)
        holds = expr_binary (
            abstract, EXPR_OR,
            expr_binary (abstract, EXPR_LESS_EQUAL, range.high, range.low),
            expr_binary (
                abstract, EXPR_AND,
                expr_binary (abstract, EXPR_LESS_EQUAL,
                             bound (TYPE_MIN_VALUE (assumed_types[kind]), 0),
                             range.low),
                expr_binary (abstract, EXPR_LESS_EQUAL, range.high,
                             bound (TYPE_MAX_VALUE (assumed_types[kind]), 1))));
      all = all ? expr_binary (abstract, EXPR_AND, all, holds) : holds;
    }
  return all;
}

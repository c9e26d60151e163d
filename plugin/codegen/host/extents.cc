/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write down the arithmetic behind addresses, from the SSA form.

   A name gets a term for each block in which it is used, since the tests that
   lead there narrow it.  Whatever is not understood may be any value.  */

#include "codegen/host/extents.h"
#include "common/abi-extents.h"
#include "gcc/descriptor.h"

namespace
{

/* Past this many, all further values are unknown.  */
const size_t MOST_TERMS = 600;

struct comparison
{
  tree left;
  tree_code code;
  tree right;
  basic_block block;
};

class term_writer
{
public:
  term_writer (prologue &start, const pointer_flow &flow)
      : start (start), model (start.model), flow (flow)
  {
  }
  int reach (int base, bool is_pointee);
  void add_stores ();

  std::vector<accplug_term> terms;
  word_list inputs;

private:
  int add (accplug_term_kind kind, tree type, int64_t left = 0,
           int64_t right = 0);
  int number (int64_t value);
  int input (tree value);
  int value (tree expression, basic_block use);
  int operation (tree_code code, tree type, const tree *operands,
                 basic_block use);
  int definition (tree name, basic_block use);
  int choice (gphi *phi, basic_block use);
  int induction_value (gphi *phi, basic_block use);
  int load (gimple *stmt, basic_block use);
  int address (tree ref, basic_block use);
  int bytes_of (const region_access &access);
  int narrow (int term, tree_code code, tree other, basic_block block);
  int under (int term, const std::vector<comparison> &tests);
  int narrow_name (int term, tree name, const std::vector<comparison> &tests);

  prologue &start;
  region_model &model;
  const pointer_flow &flow;
  int origin = -1; /* Pointers to this pointee count from zero.  */
  std::map<std::vector<int64_t>, int> numbers;
  std::map<std::tuple<tree, basic_block, int>, int> names;
  std::vector<int> stores; /* Accesses that may change what a load reads.  */
};

}

static bool
is_supported (tree type)
{
  return TYPE_MODE (type) == SFmode || TYPE_MODE (type) == DFmode
         || POINTER_TYPE_P (type)
         || (INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= 64
             && type_has_mode_precision_p (type));
}

int
term_writer::add (accplug_term_kind kind, tree type, int64_t left,
                  int64_t right)
{
  if (!is_supported (type))
    kind = ACCPLUG_TERM_ANY, type = long_integer_type_node, left = right = 0;
  int64_t letter = POINTER_TYPE_P (type)  ? 'p'
                   : FLOAT_TYPE_P (type)  ? 'f'
                   : TYPE_UNSIGNED (type) ? 'u'
                                          : 'i';
  int64_t bytes = int_size_in_bytes (type);
  auto known = numbers.insert (
      { { kind, letter, bytes, left, right }, (int)terms.size () });
  if (known.second)
    terms.push_back ({ kind, (uint64_t)letter, (uint64_t)bytes, left, right });
  return known.first->second;
}

int
term_writer::number (int64_t value)
{
  return add (ACCPLUG_TERM_CONSTANT, long_integer_type_node, value);
}

int
term_writer::input (tree value)
{
  size_t index
      = std::find (inputs.begin (), inputs.end (), value) - inputs.begin ();
  if (index == inputs.size ())
    inputs.push_back (value);
  return add (ACCPLUG_TERM_INPUT, TREE_TYPE (value), (int64_t)index);
}

/* Add to *FOUND the comparisons of integers or pointers that hold in BLOCK if
   "LEFT CODE RIGHT" is TRUTH.  */
static void
find_tests (tree left, tree_code code, tree right, bool truth,
            basic_block block, std::vector<comparison> *found)
{
  if (!INTEGRAL_TYPE_P (TREE_TYPE (left)) && !POINTER_TYPE_P (TREE_TYPE (left)))
    return;
  code = truth ? code : invert_tree_comparison (code, false);
  gassign *stmt = TREE_CODE (left) == SSA_NAME
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (left))
                      : NULL;
  if (TREE_CODE (TREE_TYPE (left)) != BOOLEAN_TYPE)
    return found->push_back ({ left, code, right, block });
  if (!stmt || !integer_zerop (right) || (code != NE_EXPR && code != EQ_EXPR))
    return;
  tree_code inner = gimple_assign_rhs_code (stmt);
  if (TREE_CODE_CLASS (inner) == tcc_comparison)
    find_tests (gimple_assign_rhs1 (stmt), inner, gimple_assign_rhs2 (stmt),
                code == NE_EXPR, block, found);
  else if (inner == (code == NE_EXPR ? BIT_AND_EXPR : BIT_IOR_EXPR))
    for (tree part : { gimple_assign_rhs1 (stmt), gimple_assign_rhs2 (stmt) })
      find_tests (part, code, right, true, block, found);
}

static void
find_tests (edge along, std::vector<comparison> *found)
{
  if (gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (along->src)))
    find_tests (gimple_cond_lhs (test), gimple_cond_code (test),
                gimple_cond_rhs (test), along->flags & EDGE_TRUE_VALUE,
                along->src, found);
}

/* TERM's values that stand in the relation CODE to OTHER.  */
int
term_writer::narrow (int term, tree_code code, tree other, basic_block block)
{
  if (code == EQ_EXPR)
    return narrow (narrow (term, LE_EXPR, other, block), GE_EXPR, other, block);
  if (origin >= 0 && POINTER_TYPE_P (TREE_TYPE (other)))
    return term;
  return add (code == LT_EXPR   ? ACCPLUG_TERM_BELOW
              : code == LE_EXPR ? ACCPLUG_TERM_AT_MOST
              : code == GT_EXPR ? ACCPLUG_TERM_ABOVE
              : code == GE_EXPR ? ACCPLUG_TERM_AT_LEAST
                                : ACCPLUG_TERM_OTHER_THAN,
              TREE_TYPE (other), term, value (other, block));
}

int
term_writer::narrow_name (int term, tree name,
                          const std::vector<comparison> &tests)
{
  for (const comparison &test : tests)
    if (test.left == name)
      term = narrow (term, test.code, test.right, test.block);
    else if (test.right == name)
      term = narrow (term, swap_tree_comparison (test.code), test.left,
                     test.block);
  return term;
}

/* TERM, or no value if one of TESTS cannot hold.  */
int
term_writer::under (int term, const std::vector<comparison> &tests)
{
  for (const comparison &test : tests)
    if (model.varying_depth (test.left) == INVARIANT)
      {
        accplug_term when = terms[term];
        when.kind = ACCPLUG_TERM_WHEN;
        when.left = term;
        when.right = narrow (value (test.left, test.block), test.code,
                             test.right, test.block);
        term = (int)terms.size ();
        terms.push_back (when);
      }
  return term;
}

int
term_writer::operation (tree_code code, tree type, const tree *operands,
                        basic_block use)
{
  auto operand = [&] (int index) { return value (operands[index], use); };
  auto binary = [&] (accplug_term_kind kind) {
    int left = operand (0);
    return add (kind, type, left, operand (1));
  };
  switch (code)
    {
    CASE_CONVERT:
    case FLOAT_EXPR:
    case FIX_TRUNC_EXPR:
    case PAREN_EXPR:
      if (!is_supported (TREE_TYPE (operands[0])))
        break;
      return add (ACCPLUG_TERM_CONVERT, type, operand (0));
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      return binary (ACCPLUG_TERM_ADD);
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
      return binary (ACCPLUG_TERM_SUBTRACT);
    case NEGATE_EXPR:
      return add (ACCPLUG_TERM_SUBTRACT, type, number (0), operand (0));
    case BIT_NOT_EXPR:
      return add (ACCPLUG_TERM_SUBTRACT, type, number (-1), operand (0));
    case ABS_EXPR:
      return add (ACCPLUG_TERM_MAX, type, operand (0),
                  operation (NEGATE_EXPR, type, operands, use));
    case MULT_EXPR:
      return binary (ACCPLUG_TERM_MULTIPLY);
    case TRUNC_DIV_EXPR:
    case FLOOR_DIV_EXPR:
    case EXACT_DIV_EXPR:
    case RDIV_EXPR:
      return binary (ACCPLUG_TERM_DIVIDE);
    case TRUNC_MOD_EXPR:
      return binary (ACCPLUG_TERM_REMAINDER);
    case BIT_AND_EXPR:
      return binary (ACCPLUG_TERM_AND);
    case MIN_EXPR:
      return binary (ACCPLUG_TERM_MIN);
    case MAX_EXPR:
      return binary (ACCPLUG_TERM_MAX);
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
      if (!tree_fits_uhwi_p (operands[1]) || tree_to_uhwi (operands[1]) > 62)
        break;
      return add (code == LSHIFT_EXPR ? ACCPLUG_TERM_MULTIPLY
                                      : ACCPLUG_TERM_DIVIDE,
                  type, operand (0),
                  number (HOST_WIDE_INT_1 << tree_to_uhwi (operands[1])));
    case COND_EXPR:
      {
        int arms[2];
        for (int arm = 0; arm < 2; arm++)
          {
            std::vector<comparison> tests;
            tree test = operands[0];
            if (COMPARISON_CLASS_P (test))
              find_tests (TREE_OPERAND (test, 0), TREE_CODE (test),
                          TREE_OPERAND (test, 1), !arm, use, &tests);
            else
              find_tests (test, NE_EXPR, build_zero_cst (TREE_TYPE (test)),
                          !arm, use, &tests);
            arms[arm] = under (
                narrow_name (operand (1 + arm), operands[1 + arm], tests),
                tests);
          }
        return add (ACCPLUG_TERM_EITHER, type, arms[0], arms[1]);
      }
    default:
      break;
    }
  return add (ACCPLUG_TERM_ANY, type);
}

int
term_writer::address (tree ref, basic_block use)
{
  tree offset, pointer = split_address (ref, &offset);
  int base = model.base_of_ref (ref);
  int first = TREE_CODE (pointer) != ADDR_EXPR ? value (pointer, use)
              : model.bases[base].is_hosts () && origin < 0
                  ? input (start.base_address (base))
                  : add (ACCPLUG_TERM_ANY, ptr_type_node);
  return add (ACCPLUG_TERM_ADD, ptr_type_node, first, value (offset, use));
}

int
term_writer::load (gimple *stmt, basic_block use)
{
  tree ref = gimple_assign_rhs1 (stmt), type = TREE_TYPE (ref);
  if (!is_memory (ref) || contains_bitfld_component_ref_p (ref)
      || gimple_has_volatile_ops (stmt))
    return add (ACCPLUG_TERM_ANY, type);
  int base = model.base_of_ref (ref);
  bool is_hoisted = model.is_hoisted (gimple_assign_lhs (stmt));
  if (model.bases[base].owner >= 0
      || (!is_hoisted && model.runs_unknown_stores ()))
    return add (ACCPLUG_TERM_ANY, type);

  accplug_load_kind kind = ACCPLUG_LOAD_UNWRITTEN;
  for (int index = 0; !is_hoisted && index < (int)model.accesses.size ();
       index++)
    if (flow.may_overwrite (model.accesses[index], base, ref))
      {
        kind = ACCPLUG_LOAD_CHECKED;
        if (!std::count (stores.begin (), stores.end (), index))
          stores.push_back (index);
      }
  const region_param *param = model.bases[base].param;
  if ((param && (param->base_flags & ACCPLUG_ROOT_HOST_VALUE))
      || (is_hoisted && (POINTER_TYPE_P (type) || in_descriptor (ref))))
    kind = ACCPLUG_LOAD_HOSTS;
  int saved = std::exchange (origin, -1), place = address (ref, use);
  origin = saved;
  return add (ACCPLUG_TERM_LOAD, type, place, kind);
}

/* The header's PHI, as it is in USE.  */
int
term_writer::induction_value (gphi *phi, basic_block use)
{
  const region_loop &loop = model.loops[model.headed_by (phi->bb)];
  tree name = gimple_phi_result (phi), type = TREE_TYPE (name);
  tree wide = long_integer_type_node;
  edge entry = loop_preheader_edge (loop.gcc);
  int first = value (PHI_ARG_DEF_FROM_EDGE (phi, entry), entry->src);
  for (const induction &each : loop.inductions)
    if (each.phi == phi && loop.count)
      {
        int count = value (loop.count, entry->src);
        bool is_in_body
            = !loop.top_tested
              || (flow_bb_inside_loop_p (loop.gcc, use) && use != loop.exit->src
                  && dominated_by_p (CDI_DOMINATORS, use, loop.exit->src));
        if (!is_in_body)
          count = add (ACCPLUG_TERM_ADD, wide,
                       add (ACCPLUG_TERM_MAX, wide, count, number (0)),
                       number (1));
        int turn = add (ACCPLUG_TERM_COUNTER, wide, count);
        return add (ACCPLUG_TERM_ADD, type, first,
                    add (ACCPLUG_TERM_MULTIPLY, wide, turn,
                         value (each.step, entry->src)));
      }
  tree next = PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (loop.gcc));
  gassign *stmt = TREE_CODE (next) == SSA_NAME
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (next))
                      : NULL;
  if (!stmt || gimple_assign_rhs_code (stmt) != PLUS_EXPR
      || gimple_assign_rhs1 (stmt) != name || !INTEGRAL_TYPE_P (type)
      || !TYPE_OVERFLOW_UNDEFINED (type))
    return add (ACCPLUG_TERM_ANY, type);
  return add (ACCPLUG_TERM_ONWARDS, type, first,
              value (gimple_assign_rhs2 (stmt), stmt->bb));
}

int
term_writer::choice (gphi *phi, basic_block use)
{
  if (model.headed_by (phi->bb))
    return induction_value (phi, use);
  int all = -1;
  for (edge in : phi->bb->preds)
    {
      std::vector<comparison> tests;
      find_tests (single_succ_p (in->src) && single_pred_p (in->src)
                      ? single_pred_edge (in->src)
                      : in,
                  &tests);
      tree argument = PHI_ARG_DEF_FROM_EDGE (phi, in);
      int one = under (narrow_name (value (argument, in->src), argument, tests),
                       tests);
      all = all < 0 ? one
                    : add (ACCPLUG_TERM_EITHER, TREE_TYPE (argument), all, one);
    }
  return all;
}

static bool
is_rounding (gimple *stmt)
{
  for (built_in_function code :
       { BUILT_IN_FLOOR, BUILT_IN_FLOORF, BUILT_IN_CEIL, BUILT_IN_CEILF,
         BUILT_IN_ROUND, BUILT_IN_ROUNDF, BUILT_IN_LROUND, BUILT_IN_LROUNDF,
         BUILT_IN_IROUND, BUILT_IN_IROUNDF, BUILT_IN_RINT, BUILT_IN_RINTF,
         BUILT_IN_TRUNC, BUILT_IN_TRUNCF })
    if (gimple_call_builtin_p (stmt, code))
      return true;
  return false;
}

int
term_writer::definition (tree name, basic_block use)
{
  tree type = TREE_TYPE (name);
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (origin >= 0 && POINTER_TYPE_P (type) && model.is_base_node (name))
    {
      int base = model.base_of_pointer (name);
      if (base == origin || model.bases[base].family == origin)
        return add (ACCPLUG_TERM_CONSTANT, type, 0);
      return add (ACCPLUG_TERM_ANY, type);
    }
  if (SSA_NAME_IS_DEFAULT_DEF (name))
    return model.varying_depth (name) == INVARIANT
               ? input (start.value (name))
               : add (ACCPLUG_TERM_ANY, type);
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    return choice (phi, use);
  if (gimple_assign_load_p (stmt))
    return load (stmt, use);
  if (gimple_assign_single_p (stmt))
    return value (gimple_assign_rhs1 (stmt), use);
  if (is_gimple_assign (stmt))
    return operation (gimple_assign_rhs_code (stmt), type,
                      gimple_ops (stmt) + 1, use);
  if (gimple_call_builtin_p (stmt, BUILT_IN_ASSUME_ALIGNED))
    return value (gimple_call_arg (stmt, 0), use);
  if (!is_rounding (stmt))
    return add (ACCPLUG_TERM_ANY, type);
  tree real = gimple_call_arg (stmt, 0);
  return add (ACCPLUG_TERM_CONVERT, type,
              add (ACCPLUG_TERM_ROUND, TREE_TYPE (real), value (real, use)));
}

int
term_writer::value (tree expression, basic_block use)
{
  tree type = TREE_TYPE (expression);
  if (!is_supported (type) || terms.size () > MOST_TERMS)
    return add (ACCPLUG_TERM_ANY, type);
  if (TREE_CODE (expression) == INTEGER_CST
      || TREE_CODE (expression) == REAL_CST)
    {
      int64_t bits = 0;
      native_encode_expr (expression, (unsigned char *)&bits, sizeof bits);
      return add (ACCPLUG_TERM_CONSTANT, type, bits);
    }
  if (TREE_CODE (expression) == ADDR_EXPR
      && TREE_CODE (TREE_OPERAND (expression, 0)) != FUNCTION_DECL)
    return address (TREE_OPERAND (expression, 0), use);
  if (TREE_CODE (expression) != SSA_NAME)
    return EXPR_P (expression) ? operation (TREE_CODE (expression), type,
                                            &TREE_OPERAND (expression, 0), use)
                               : add (ACCPLUG_TERM_ANY, type);

  /* A name that depends on itself meets its own -1.  */
  auto known = names.insert ({ { expression, use, origin }, -1 });
  if (!known.second)
    return known.first->second < 0 ? add (ACCPLUG_TERM_ANY, type)
                                   : known.first->second;
  std::vector<comparison> tests;
  for (basic_block block = use; block->index != ENTRY_BLOCK;
       block = get_immediate_dominator (CDI_DOMINATORS, block))
    if (single_pred_p (block))
      find_tests (single_pred_edge (block), &tests);
  return known.first->second
         = narrow_name (definition (expression, use), expression, tests);
}

/* The addresses of all the bytes that ACCESS touches.  */
int
term_writer::bytes_of (const region_access &access)
{
  tree ref = access.ref;
  while (ref && contains_bitfld_component_ref_p (ref))
    ref = TREE_OPERAND (ref, 0);
  tree bytes = ref ? TYPE_SIZE_UNIT (TREE_TYPE (ref)) : access.bytes;
  basic_block use = access.stmt->bb;
  if (!bytes)
    return add (ACCPLUG_TERM_ANY, ptr_type_node);
  /* A size that looks negative may be any.  */
  int count
      = narrow (value (bytes, use), LE_EXPR,
                build_int_cst (size_type_node, HOST_WIDE_INT_1 << 56), use);
  return add (ACCPLUG_TERM_ADD, ptr_type_node,
              ref ? address (ref, use) : value (access.pointer, use),
              add (ACCPLUG_TERM_COUNTER, long_integer_type_node, count));
}

int
term_writer::reach (int base, bool is_pointee)
{
  if (base < 0 || base >= model.described_bases)
    return -1;
  origin = is_pointee ? base : -1;
  int all = -1;
  for (const region_access &access : model.accesses)
    {
      bool is_own = access.base == base
                    || (is_pointee && model.bases[access.base].family == base);
      if (!is_own && !flow.sources (access.base).count (base))
        continue;
      /* Where the pointer is handed on, or is one of several, it is lost.  */
      if (!is_own || (!access.ref && !access.bytes))
        return -1;
      int bytes = bytes_of (access);
      all = all < 0 ? bytes
                    : add (ACCPLUG_TERM_EITHER, ptr_type_node, all, bytes);
    }
  return all;
}

void
term_writer::add_stores ()
{
  origin = -1;
  /* The list grows as it is read.  */
  for (size_t index = 0; index < stores.size (); index++)
    add (ACCPLUG_TERM_STORE, ptr_type_node,
         bytes_of (model.accesses[stores[index]]));
}

void
emit_extents (prologue &start, tree frame, const pointer_flow &flow,
              const std::vector<int> &roots, const std::vector<int> &links)
{
  term_writer writer (start, flow);
  word_list reaches, terms, inputs;
  bool has_any = false;
  for (size_t index = 0; index < roots.size () + links.size (); index++)
    {
      bool is_link = index >= roots.size ();
      int term = writer.reach (
          is_link ? links[index - roots.size ()] : roots[index], is_link);
      has_any |= term >= 0;
      reaches.push_back (word (term));
    }
  if (!has_any)
    return;
  writer.add_stores ();
  for (const accplug_term &term : writer.terms)
    append_words (&terms,
                  { word (term.kind), word (term.type), word (term.bytes),
                    word (term.left), word (term.right) });
  for (tree value : writer.inputs)
    inputs.push_back (split_words (value)[0]);
  inputs.push_back (NULL_TREE);
  word_list extents
      = { word (writer.terms.size ()), constant_words ("accplug_terms", terms),
          word (roots.size ()), word (links.size ()),
          constant_words ("accplug_reaches", reaches) };
  emit_runtime_call ("accplug_bound_roots",
                     { frame, constant_words ("accplug_extents", extents),
                       address_of_variable (word_array (inputs)) });
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take vectors apart, and build scalar statements on their elements.  */

#include "target/vector-elements.h"

tree
element_type (tree type)
{
  return TYPE_MAIN_VARIANT (VECTOR_TYPE_P (type)
                                    || TREE_CODE (type) == COMPLEX_TYPE
                                ? TREE_TYPE (type)
                                : type);
}

unsigned
element_count (tree type)
{
  return VECTOR_TYPE_P (type)
             ? (unsigned)TYPE_VECTOR_SUBPARTS (type).to_constant ()
         : TREE_CODE (type) == COMPLEX_TYPE ? 2
                                            : 1;
}

unsigned
size_in_bits (tree type)
{
  return (unsigned)tree_to_uhwi (TYPE_SIZE (type));
}

tree
integer_like (tree type, bool is_unsigned)
{
  return build_nonstandard_integer_type (size_in_bits (type), is_unsigned);
}

tree
scalar_code::build (tree_code code, tree type, tree left, tree right)
{
  return right ? gimple_build (&sequence, code, type, left, right)
               : gimple_build (&sequence, code, type, left);
}

tree
scalar_code::compare (tree_code code, tree left, tree right)
{
  return build (code, boolean_type_node, left, right);
}

tree
scalar_code::choose (tree truth, tree yes, tree no)
{
  return gimple_build (&sequence, COND_EXPR, TREE_TYPE (yes), truth, yes, no);
}

tree
scalar_code::mask (tree truth, tree type)
{
  tree bits = INTEGRAL_TYPE_P (type) ? type : integer_like (type);
  tree value = choose (truth, build_all_ones_cst (bits), build_zero_cst (bits));
  return bits == type ? value : build (VIEW_CONVERT_EXPR, type, value);
}

tree
scalar_code::pick (const elements &source, tree index)
{
  tree type = unsigned_type_node;
  index = build (BIT_AND_EXPR, type, gimple_convert (&sequence, type, index),
                 build_int_cst (type, source.size () - 1));
  if (TREE_CODE (index) == INTEGER_CST)
    return source[tree_to_uhwi (index)];
  tree result = source[0];
  for (size_t at = 1; at < source.size (); at++)
    result = choose (compare (EQ_EXPR, index, build_int_cst (type, at)),
                     source[at], result);
  return result;
}

elements
scalar_code::split (tree operand)
{
  tree type = TREE_TYPE (operand), part = element_type (type);
  if (names.count (operand))
    return names[operand];
  if (TREE_CODE (type) == COMPLEX_TYPE)
    return { build (REALPART_EXPR, part, operand),
             build (IMAGPART_EXPR, part, operand) };
  if (!VECTOR_TYPE_P (type))
    return { operand };

  bool is_undefined = TREE_CODE (operand) == SSA_NAME
                      && SSA_NAME_IS_DEFAULT_DEF (operand)
                      && TREE_CODE (SSA_NAME_VAR (operand)) != PARM_DECL;
  unsigned bits = vector_element_bits (type);
  elements result;
  for (unsigned at = 0; at < element_count (type); at++)
    result.push_back (is_undefined
                          ? build_zero_cst (part)
                          : gimple_build (&sequence, BIT_FIELD_REF, part,
                                          operand, bitsize_int (bits),
                                          bitsize_int (at * bits)));
  return result;
}

/* The bits of SOURCE from bit FIRST on, as a scalar of TYPE.  */
static tree
gather_bits (scalar_code *code, const elements &source, tree type,
             unsigned first)
{
  tree given = TREE_TYPE (source[0]), bits = integer_like (type);
  unsigned each = size_in_bits (given), end = first + size_in_bits (type);
  if (each == size_in_bits (type) && first % each == 0)
    return code->build (VIEW_CONVERT_EXPR, type, source[first / each]);

  tree result = build_zero_cst (bits);
  for (unsigned start = first / each * each; start < end; start += each)
    {
      tree piece = code->build (VIEW_CONVERT_EXPR, integer_like (given),
                                source[start / each]);
      if (start < first)
        piece = code->build (RSHIFT_EXPR, TREE_TYPE (piece), piece,
                             build_int_cst (integer_type_node, first - start));
      piece = gimple_convert (&code->sequence, bits, piece);
      if (start > first)
        piece = code->build (LSHIFT_EXPR, bits, piece,
                             build_int_cst (integer_type_node, start - first));
      result = code->build (BIT_IOR_EXPR, bits, result, piece);
    }
  return code->build (VIEW_CONVERT_EXPR, type, result);
}

elements
scalar_code::reinterpret (const elements &source, tree type, unsigned first)
{
  tree part = element_type (type);
  elements result;
  for (unsigned at = 0; at < element_count (type); at++)
    result.push_back (
        gather_bits (this, source, part, first + at * size_in_bits (part)));
  return result;
}

/* The scalar of TYPE at OFFSET bytes into the memory PLACE.  */
static tree
part_of (scalar_code *code, tree place, tree type, HOST_WIDE_INT offset)
{
  if (TREE_CODE (place) == BIT_FIELD_REF)
    return part_of (
        code, TREE_OPERAND (place, 0), type,
        offset + tree_to_shwi (TREE_OPERAND (place, 2)) / BITS_PER_UNIT);
  /* An unaligned packet of reals still lies in an array of them.  A GPU would
     otherwise move each in bytes.  */
  bool is_real_packet
      = SCALAR_FLOAT_TYPE_P (type) && VECTOR_FLOAT_TYPE_P (TREE_TYPE (place))
        && TREE_CODE (place) == MEM_REF && get_alias_set (place) == 0;
  if (!is_real_packet && get_object_alignment (place) < TYPE_ALIGN (type))
    type = build_aligned_type (type, get_object_alignment (place));

  poly_int64 known;
  tree base = get_addr_base_and_unit_offset (place, &known), address;
  if (base)
    {
      address = build_fold_addr_expr (base);
      offset += known.to_constant ();
      if (TREE_CODE (base) == MEM_REF)
        {
          address = unshare_expr (TREE_OPERAND (base, 0));
          offset += mem_ref_offset (base).force_shwi ().to_constant ();
        }
    }
  else
    {
      mark_addressable (place);
      gimple_seq steps = NULL;
      address = force_gimple_operand (
          build_fold_addr_expr (unshare_expr (place)), &steps, true, NULL_TREE);
      gimple_seq_add_seq_without_update (&code->sequence, steps);
    }
  tree part
      = fold_build2 (MEM_REF, type, address,
                     build_int_cst (reference_alias_ptr_type (place), offset));
  TREE_THIS_VOLATILE (part) = TREE_THIS_VOLATILE (place);
  return part;
}

elements
scalar_code::load (tree place, tree type, HOST_WIDE_INT offset)
{
  tree part = element_type (type);
  elements result;
  for (unsigned at = 0; at < element_count (type); at++)
    {
      tree memory
          = part_of (this, place, part, offset + at * int_size_in_bytes (part));
      result.push_back (make_ssa_name (part));
      gimple_seq_add_stmt (&sequence,
                           gimple_build_assign (result.back (), memory));
    }
  return result;
}

void
scalar_code::store (tree place, const elements &values, HOST_WIDE_INT offset)
{
  for (tree value : values)
    {
      tree type = TYPE_MAIN_VARIANT (TREE_TYPE (value));
      tree memory = part_of (this, place, type, offset);
      gimple_seq_add_stmt (&sequence, gimple_build_assign (memory, value));
      offset += int_size_in_bytes (type);
    }
}

void
scalar_code::guard (tree truth, tree otherwise)
{
  if (!integer_onep (truth))
    guards.push_back ({ gimple_seq_last_stmt (sequence), truth, otherwise });
}

void
scalar_code::place_guards ()
{
  for (const guarded &each : guards)
    {
      gimple *before = gimple_build_nop ();
      gimple_stmt_iterator at = gsi_for_stmt (each.access);
      gsi_insert_before (&at, before, GSI_SAME_STMT);
      gcond *test = gimple_build_cond (NE_EXPR, each.truth, boolean_false_node,
                                       NULL_TREE, NULL_TREE);
      gimple_set_location (test, gimple_location (each.access));
      basic_block arm = insert_cond_bb (gimple_bb (before), before, test,
                                        profile_probability::likely ());
      at = gsi_for_stmt (each.access);
      gsi_move_to_bb_end (&at, arm);
      if (!each.otherwise)
        continue;
      tree name = gimple_assign_lhs (each.access),
           loaded = copy_ssa_name (name);
      gimple_assign_set_lhs (each.access, loaded);
      update_stmt (each.access);
      gphi *merge = create_phi_node (name, single_succ (arm));
      for (edge in : single_succ (arm)->preds)
        add_phi_arg (merge, in->src == arm ? loaded : each.otherwise, in,
                     UNKNOWN_LOCATION);
    }
}

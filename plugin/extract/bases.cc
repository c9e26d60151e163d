/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where each pointer comes from.

   Every pointer has one base: the value from which it is derived by
   arithmetic.  The launcher translates the host's bases to device addresses,
   and the analysis compares accesses base by base.  */

#include "extract/region-model.h"
#include "gcc/descriptor.h"
#include "gcc/variables.h"

/* The base of a null or undefined pointer, which agrees with any other.  */
static const int NO_BASE = -1;

bool
is_constant_object (tree base)
{
  if (!VAR_P (base))
    return TREE_CODE (base) != PARM_DECL && TREE_CODE (base) != RESULT_DECL;
  return is_carried_constant (base) && !TREE_THIS_VOLATILE (base);
}

bool
is_allocation (gimple *stmt)
{
  return gimple_call_builtin_p (stmt, BUILT_IN_MALLOC)
         || gimple_alloca_call_p (stmt);
}

/* gfortran's calls do not match the prototype.  */
bool
is_reallocation (gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return callee && fndecl_built_in_p (callee, BUILT_IN_REALLOC);
}

tree
split_address (tree ref, tree *offset)
{
  poly_int64 size, bit;
  tree variable;
  machine_mode mode;
  int is_unsigned, is_reversed, is_volatile = 0;
  tree base = get_inner_reference (ref, &size, &bit, &variable, &mode,
                                   &is_unsigned, &is_reversed, &is_volatile);
  tree word = long_integer_type_node;
  HOST_WIDE_INT bytes = bit.to_constant () >> LOG2_BITS_PER_UNIT;
  tree pointer = TREE_CODE (base) == MEM_REF
                     ? TREE_OPERAND (base, 0)
                     : build1 (ADDR_EXPR, ptr_type_node, base);
  if (TREE_CODE (base) == MEM_REF)
    bytes += mem_ref_offset (base).force_shwi ().to_constant ();
  *offset = build_int_cst (word, bytes);
  if (variable)
    *offset
        = build2 (PLUS_EXPR, word, build1 (NOP_EXPR, word, variable), *offset);
  return pointer;
}

/* The parameter that holds the address of VARIABLE, or null.  */
tree
region_model::address_of_global (tree variable) const
{
  size_t index = 0;
  for (tree param = DECL_ARGUMENTS (fn->decl); param;
       param = DECL_CHAIN (param), index++)
    if (tree named = source.params[index].global)
      if (source.params[index].is_object
          && DECL_ASSEMBLER_NAME (named) == DECL_ASSEMBLER_NAME (variable))
        return ssa_default_def (fn, param);
  return NULL_TREE;
}

int
region_model::add_base (base_kind kind, tree object)
{
  auto known = bases_by_node.find (object);
  if (known != bases_by_node.end ())
    return known->second;

  /* A callee may name a variable that the construct was given.  */
  if (tree address
      = kind == BASE_GLOBAL ? address_of_global (object) : NULL_TREE)
    {
      int base = add_base (BASE_POINTER, address);
      return bases_by_node[object] = base;
    }

  /* Two reads of one unchanging pointer are one base.  */
  if (is_hoisted (object))
    for (size_t other = 0; other < bases.size (); other++)
      if (is_hoisted (bases[other].node) && bases[other].member_bytes < 0
          && load_same_place (object, bases[other].node))
        return bases_by_node[object] = (int)other;

  region_base base;
  base.kind = kind;
  base.node = object;
  base.param = param_of (object);
  if (kind == BASE_LOCAL)
    base.owner = owners[object];
  else if (kind == BASE_ALLOCATION)
    base.owner = home (gimple_bb (SSA_NAME_DEF_STMT (object)));
  bases.push_back (base);
  return bases_by_node[object] = (int)bases.size () - 1;
}

/* The variable of a frame that REF starts in, or null.  GCC may have folded its
   name away, but no access goes from one variable to the next.  */
static tree
frame_member (tree ref)
{
  tree pointer = TREE_CODE (ref) == MEM_REF ? TREE_OPERAND (ref, 0) : NULL_TREE;
  tree frame = pointer ? TREE_TYPE (TREE_TYPE (pointer)) : NULL_TREE;
  if (!frame || !is_frame (frame) || is_frame (TREE_TYPE (ref)))
    return NULL_TREE;
  HOST_WIDE_INT offset = mem_ref_offset (ref).force_shwi ().to_constant ();
  for (tree field = TYPE_FIELDS (frame); field; field = DECL_CHAIN (field))
    if (offset >= int_byte_position (field)
        && offset - int_byte_position (field)
               < int_size_in_bytes (TREE_TYPE (field)))
      return build3 (COMPONENT_REF, TREE_TYPE (field),
                     build_simple_mem_ref (pointer), field, NULL_TREE);
  return NULL_TREE;
}

/* The longest leading part of REF that only selects members, or null.  */
static tree
leading_member (tree ref)
{
  tree found = NULL_TREE;
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    if (TREE_CODE (ref) != COMPONENT_REF
        || TREE_CODE (TREE_TYPE (TREE_OPERAND (ref, 0))) != RECORD_TYPE
        || DECL_BIT_FIELD (TREE_OPERAND (ref, 1)))
      found = NULL_TREE;
    else if (!found)
      found = ref;
  tree variable = frame_member (ref);
  return variable ? variable : found;
}

/* The bytes of the member that REF lies in; false if it lies in no one.  */
static bool
member_range (tree ref, HOST_WIDE_INT *offset, HOST_WIDE_INT *bytes)
{
  tree part = leading_member (ref), start;
  if (!part)
    return false;
  split_address (part, &start);
  *bytes = int_size_in_bytes (TREE_TYPE (part));
  if (!tree_fits_shwi_p (start) || *bytes <= 0)
    return false;
  *offset = tree_to_shwi (start);
  /* An array of one element may stand for a longer one.  */
  return TREE_CODE (TREE_TYPE (part)) != ARRAY_TYPE
         || *bytes > int_size_in_bytes (TREE_TYPE (TREE_TYPE (part)));
}

int
region_model::member_base (int base, tree ref)
{
  HOST_WIDE_INT offset, bytes;
  if (!split.count (base) || !member_range (ref, &offset, &bytes))
    return base;
  auto known = member_bases.find ({ base, offset });
  if (known != member_bases.end ())
    return known->second;
  region_base part = bases[base];
  part.member_offset = offset;
  part.member_bytes = bytes;
  part.member = leading_member (ref);
  part.member_type = TREE_TYPE (part.member);
  part.name = describe (part.member);
  bases.push_back (part);
  return member_bases[{ base, offset }] = (int)bases.size () - 1;
}

int
region_model::base_of_ref (tree ref)
{
  tree object = ref;
  while (handled_component_p (object))
    object = TREE_OPERAND (object, 0);
  if (TREE_CODE (object) == MEM_REF
      && TREE_CODE (TREE_OPERAND (object, 0)) == ADDR_EXPR)
    object = TREE_OPERAND (TREE_OPERAND (object, 0), 0);

  int base;
  if (TREE_CODE (object) == MEM_REF)
    {
      base = base_of_pointer (TREE_OPERAND (object, 0));
      if (base == NO_BASE)
        base = add_base (BASE_DERIVED, TREE_OPERAND (object, 0));
    }
  else
    base = add_base (owners.count (object)         ? BASE_LOCAL
                     : is_constant_object (object) ? BASE_CONSTANT
                                                   : BASE_GLOBAL,
                     object);
  return member_base (base, ref);
}

int
region_model::base_of_pointer (tree pointer)
{
  if (TREE_CODE (pointer) == ADDR_EXPR)
    return base_of_ref (TREE_OPERAND (pointer, 0));
  if (TREE_CODE (pointer) != SSA_NAME)
    return NO_BASE;
  if (SSA_NAME_IS_DEFAULT_DEF (pointer))
    return SSA_NAME_VAR (pointer)
                   && TREE_CODE (SSA_NAME_VAR (pointer)) == PARM_DECL
               ? add_base (BASE_POINTER, pointer)
               : NO_BASE;
  auto known = pointer_bases.find (pointer);
  return known == pointer_bases.end () ? NO_BASE : known->second;
}

/* The pointers from which STMT computes its result; none if it does not.  */
static std::vector<tree>
pointer_sources (gimple *stmt)
{
  std::vector<tree> sources;
  if (gphi *phi = dyn_cast<gphi *> (stmt))
    for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
      sources.push_back (gimple_phi_arg_def (phi, index));
  else if (gimple_call_builtin_p (stmt, BUILT_IN_ASSUME_ALIGNED))
    sources.push_back (gimple_call_arg (stmt, 0));
  else if (is_gimple_assign (stmt) && !gimple_vuse (stmt))
    for (unsigned index = gimple_assign_rhs_code (stmt) == COND_EXPR ? 2 : 1;
         index < gimple_num_ops (stmt); index++)
      if (POINTER_TYPE_P (TREE_TYPE (gimple_op (stmt, index))))
        sources.push_back (gimple_op (stmt, index));
  return sources;
}

int
region_model::base_of_definition (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (is_hoisted (name))
    return add_base (BASE_POINTER, name);
  if (is_allocation (stmt))
    return add_base (BASE_ALLOCATION, name);

  std::vector<tree> sources = pointer_sources (stmt);
  std::set<int> found;
  for (tree pointer : sources)
    found.insert (base_of_pointer (pointer));
  found.erase (NO_BASE);
  if (!sources.empty () && found.size () <= 1 && !bases_by_node.count (name))
    return found.empty () ? NO_BASE : *found.begin ();

  int base = add_base (BASE_DERIVED, name);
  for (int other : found)
    {
      std::set<int> theirs = bases[other].candidates;
      if (theirs.empty ())
        theirs.insert (other);
      theirs.erase (base);
      bases[base].candidates.insert (theirs.begin (), theirs.end ());
    }
  return base;
}

void
region_model::find_bases ()
{
  if (split.empty ())
    {
      bases.clear ();
      bases_by_node.clear ();
    }
  pointer_bases.clear ();
  disjoint_bases.clear ();
  for (bool changed = true; changed;)
    {
      changed = false;
      auto update = [&] (gimple *stmt) {
        tree name = result_of (stmt);
        if (!name || TREE_CODE (name) != SSA_NAME
            || !POINTER_TYPE_P (TREE_TYPE (name)))
          return;
        int before = base_of_pointer (name);
        size_t candidates = before < 0 ? 0 : bases[before].candidates.size ();
        int base = pointer_bases[name] = base_of_definition (name);
        changed
            |= base != before
               || (base >= 0 && bases[base].candidates.size () != candidates);
      };
      for (basic_block block : loops[0].blocks)
        for_each_phi_and_stmt (block, update);
    }
}

/* Users map the members of a record one by one, so where the region never
   touches a record as a whole, each member is a base of its own.  */
void
region_model::split_bases ()
{
  std::set<int> whole;
  std::map<int, std::map<HOST_WIDE_INT, HOST_WIDE_INT>> ranges;
  auto note_operand = [&] (tree operand) {
    tree ref = TREE_CODE (operand) == ADDR_EXPR ? TREE_OPERAND (operand, 0)
                                                : operand;
    if (TREE_CODE (operand) == SSA_NAME)
      {
        if (bases_by_node.count (operand))
          whole.insert (bases_by_node[operand]);
        return;
      }
    tree object = REFERENCE_CLASS_P (ref) || VAR_P (ref)
                      ? get_base_address (ref)
                      : NULL;
    if (object && TREE_CODE (object) == MEM_REF)
      object = TREE_OPERAND (object, 0);
    else if (!object || !VAR_P (object))
      return;
    int base = base_of_ref (ref);
    HOST_WIDE_INT offset, bytes;
    if (!bases_by_node.count (object))
      return;
    if (!member_range (ref, &offset, &bytes)
        || ranges[base].insert ({ offset, bytes }).first->second != bytes)
      whole.insert (base);
  };
  for (basic_block block : loops[0].blocks)
    {
      for_each_phi (block, [&] (gphi *phi) {
        for (tree pointer : pointer_sources (phi))
          note_operand (pointer);
      });
      for_each_stmt (block, [&] (gimple *stmt) {
        if (!is_hoisted (gimple_get_lhs (stmt)) && !is_a<gcond *> (stmt))
          for (unsigned index = 0; index < gimple_num_ops (stmt); index++)
            if (tree operand = gimple_op (stmt, index))
              note_operand (operand);
      });
    }

  for (auto &entry : ranges)
    {
      HOST_WIDE_INT end = HOST_WIDE_INT_MIN;
      bool disjoint = true;
      for (auto &range : entry.second)
        {
          disjoint &= range.first >= end;
          end = range.first + range.second;
        }
      if (disjoint && !whole.count (entry.first)
          && bases[entry.first].kind <= BASE_GLOBAL)
        split.insert (entry.first);
    }
  if (!split.empty ())
    find_bases ();
}

/* A local variable belongs to the innermost loop that holds all its uses, the
   end of its scope included.  */
void
region_model::find_owners ()
{
  struct visitor
  {
    region_model *self;
    int loop;
    static tree
    note (tree *node, int *, void *data)
    {
      visitor *state = (visitor *)data;
      if ((VAR_P (*node) || TREE_CODE (*node) == PARM_DECL)
          && !is_global_var (*node))
        {
          int &owner = state->self->owners.insert ({ *node, state->loop })
                           .first->second;
          owner = state->self->common_loop (owner, state->loop);
        }
      return NULL_TREE;
    }
  };
  for (basic_block block : loops[0].blocks)
    {
      visitor state = { this, home (block) };
      for_each_phi (block, [&] (gphi *phi) {
        for (tree pointer : pointer_sources (phi))
          walk_tree (&pointer, visitor::note, &state, NULL);
      });
      for_each_stmt (block, [&] (gimple *stmt) {
        for (unsigned index = 0; index < gimple_num_ops (stmt); index++)
          walk_tree (gimple_op_ptr (stmt, index), visitor::note, &state, NULL);
      });
    }
}

tree
loaded_from (const region_base &base)
{
  return TREE_CODE (base.node) == SSA_NAME
                 && gimple_assign_load_p (SSA_NAME_DEF_STMT (base.node))
             ? gimple_assign_rhs1 (SSA_NAME_DEF_STMT (base.node))
             : NULL_TREE;
}

static void
add_flags (region_base &base, const region_access &access)
{
  base.is_written |= access.writes ();
  base.is_read |= access.role != ROLE_WRITE;
  base.is_atomic |= access.role == ROLE_ATOMIC;
  base.escapes |= access.role >= ROLE_ESCAPE_READ;
  if (access.role >= ROLE_ESCAPE_READ
      || (access.ref && contains_pointer (TREE_TYPE (access.ref))))
    base.holds_pointers = true;
  /* The pointers in a record are found from its start.  */
  bool has_pointer = access.ref && POINTER_TYPE_P (TREE_TYPE (access.ref));
  if (access.ref && (!base.element_type || has_pointer))
    {
      tree element = access.ref;
      while (
          (has_pointer || TREE_CODE (element) != ARRAY_REF)
          && handled_component_p (element)
          && (base.member_bytes < 0 || TREE_TYPE (element) != base.member_type))
        element = TREE_OPERAND (element, 0);
      base.element_type = strip_array_types (TREE_TYPE (element));
    }
}

void
region_model::finish_bases ()
{
  /* Storing a pointer needs no copy of its target, unless the region may follow
     what it stored.  */
  auto is_stored = [] (const region_access &access) {
    return access.role == ROLE_ESCAPE && is_gimple_assign (access.stmt);
  };
  bool follows_pointers = false;
  for (const region_access &access : accesses)
    follows_pointers |= !is_stored (access)
                        && (bases[access.base].kind == BASE_DERIVED
                            || is_gimple_call (access.stmt));

  for (const region_access &access : accesses)
    {
      if (is_stored (access) && !follows_pointers
          && bases[access.base].kind == BASE_POINTER)
        {
          bases[access.base].escapes = true;
          continue;
        }
      add_flags (bases[access.base], access);
      for (int candidate : bases[access.base].candidates)
        add_flags (bases[candidate], access);
    }
  for (region_base &base : bases)
    if (base.name.empty ())
      base.name = describe (base.node);

  for (basic_block block : loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) { note_comparison (stmt); });
}

void
region_model::note_comparison (gimple *stmt)
{
  unsigned first = is_a<gcond *> (stmt) ? 0 : 1;
  if ((!is_gimple_assign (stmt) && first) || gimple_num_ops (stmt) < first + 2)
    return;
  int left = base_of_pointer (gimple_op (stmt, first));
  int right = base_of_pointer (gimple_op (stmt, first + 1));
  if (left < 0 || right < 0 || left == right)
    return;
  bool is_left_moved = !is_base_node (gimple_op (stmt, first));
  bool is_right_moved = !is_base_node (gimple_op (stmt, first + 1));
  bases[left].is_compared_inside |= is_left_moved;
  bases[right].is_compared_inside |= is_right_moved;
  bases[left].compared.insert (right);
  bases[right].compared.insert (left);
  if (is_left_moved || is_right_moved
      || (gimple_expr_code (stmt) != EQ_EXPR
          && gimple_expr_code (stmt) != NE_EXPR))
    {
      bases[left].measured.insert (right);
      bases[right].measured.insert (left);
    }
  /* An end pointer has no data of its own to be found by.  */
  if (bases[left].is_read || bases[left].is_written)
    std::swap (left, right);
  if (!bases[left].is_read && !bases[left].is_written
      && (bases[right].is_read || bases[right].is_written)
      && bases[left].kind == BASE_POINTER && bases[right].kind == BASE_POINTER)
    bases[left].follows = right;
}

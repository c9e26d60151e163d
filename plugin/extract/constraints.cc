/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn statements in SSA form into constraints.

   Arithmetic on a pointer only changes an offset, so nodes are needed just for
   arguments, results, choices, loads and variables.  */

#include "extract/constraints.h"
#include "common/abi-paths.h"
#include "gcc/edit.h"
#include "target/library.h"
#include "extract/region-model.h"
#include "gcc/descriptor.h"
#include "ir/routine.h"
#include "extract/pointer-flow.h"

/* A function's other nodes lie beyond those of its arguments.  */
static const uint64_t FIRST_INNER_NODE = 1 << 24;
static const uint64_t FIRST_ORIGIN_NODE = 1 << 20;
static const uint64_t WRITTEN = ACCPLUG_ROOT_WRITTEN;
/* A region's number; no routine is called that.  */
static const char REGION[] = "region ";

static uint64_t
number_for (const std::string &name)
{
  return accplug_routine_number (name.c_str ());
}

static uint64_t
origin_node (int number)
{
  return number_for (REGION) + FIRST_ORIGIN_NODE + number;
}

namespace
{
/* NODE + OFFSET, plus any multiple of PERIOD.  Node 0 points to nothing that
   matters, and with it this is a plain number.  */
struct place
{
  uint64_t node;
  int64_t offset, period;

  place
  operator+ (const place &distance) const
  {
    return { node, (int64_t)((uint64_t)offset + distance.offset),
             gcd (period, distance.period) };
  }
  place
  operator* (int64_t factor) const
  {
    return { node, (int64_t)((uint64_t)offset * factor),
             (int64_t)(period * absu_hwi (factor) & INT64_MAX) };
  }
};
}

static const place ANY_DISTANCE = { 0, 0, 1 };
static const place ANY_WORD = { 0, 0, 8 };

/* What is known of the integer VALUE.  */
static place
distance_of (tree value, int depth = 6)
{
  if (TREE_CODE (value) == INTEGER_CST)
    return { 0, (int64_t)TREE_INT_CST_LOW (value), 0 };
  gassign *stmt = TREE_CODE (value) == SSA_NAME
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value))
                      : NULL;
  auto operand = [&] (int index) {
    return distance_of (stmt ? gimple_op (stmt, index + 1)
                             : TREE_OPERAND (value, index),
                        stmt ? depth - 1 : depth);
  };
  switch (!depth ? ERROR_MARK
          : stmt ? gimple_assign_rhs_code (stmt)
                 : TREE_CODE (value))
    {
    CASE_CONVERT:
      return operand (0);
    case NEGATE_EXPR:
      return operand (0) * -1;
    case PLUS_EXPR:
      return operand (0) + operand (1);
    case MINUS_EXPR:
      return operand (0) + operand (1) * -1;
    case MULT_EXPR:
      {
        place factor = operand (1);
        return factor.period ? ANY_DISTANCE : operand (0) * factor.offset;
      }
    default:
      return ANY_DISTANCE;
    }
}

/* The member or variable that the user would say holds the pointer at REF.  */
static const char *
pointer_name (tree ref)
{
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    {
      tree name = TREE_CODE (ref) == COMPONENT_REF
                          && !is_descriptor (TREE_TYPE (TREE_OPERAND (ref, 0)))
                      ? DECL_NAME (TREE_OPERAND (ref, 1))
                      : NULL_TREE;
      if (name && IDENTIFIER_POINTER (name)[0] != '_')
        return IDENTIFIER_POINTER (name);
    }
  return DECL_P (ref) && DECL_NAME (ref) ? IDENTIFIER_POINTER (DECL_NAME (ref))
                                         : "(row)";
}

static int64_t
record_bytes_of (tree ref)
{
  return int_size_in_bytes (
      strip_array_types (TREE_TYPE (get_base_address (ref))));
}

static bool
is_data_pointer (tree value)
{
  return POINTER_TYPE_P (TREE_TYPE (value))
         && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (TREE_TYPE (value)));
}

bool
calls_routine (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return !gimple_call_internal_p (call) && !marker_of (call)
         && (!callee || visible_body (callee) || !is_library_function (callee));
}

/* The constraints of one function.  */
class constraint_finder
{
public:
  constraint_finder (constraint_list &list, function *fn, uint64_t number,
                     const known_origins *origins)
      : list (list), fn (fn), number (number), origins (origins)
  {
  }
  void run ();

private:
  place
  fresh ()
  {
    return { number + FIRST_INNER_NODE + inner_nodes++, 0, 0 };
  }
  void add (accplug_step_kind kind, uint64_t to = 0, place from = {},
            int64_t bytes = 0);
  place own ();
  place load (place from, uint64_t flags, int64_t record_bytes,
              const char *name);
  place load (tree ref);
  void store (place to, place pointer, uint64_t flags = 0);
  void copy (place to, place from, tree type, const char *name);
  void access (place at, int64_t bytes, bool is_write);
  void access (tree ref, bool is_write);
  place parameter (tree decl);
  place variable (tree decl);
  place address (tree ref);
  place value (tree pointer);
  place definition (tree name);
  place word_of (tree bits, int64_t offset);
  void offer (tree function);
  void assign (tree target, place result);
  void add_choice (tree name, tree option);
  void add_assignment (gassign *stmt);
  void add_library_call (gcall *call);
  void add_routine_call (gcall *call);
  void add_statement (gimple *stmt);

  constraint_list &list;
  function *fn;
  uint64_t number, inner_nodes = 0;
  const known_origins *origins;
  std::map<tree, place> places; /* Of names, and of variables' memory.  */
  std::map<std::vector<uint64_t>, place> loads;
  /* By node, and whether they are written: the bytes that are touched.  */
  std::map<std::pair<uint64_t, bool>, accplug_step> accesses;
};

void
constraint_finder::add (accplug_step_kind kind, uint64_t to, place from,
                        int64_t bytes)
{
  if (from.node || kind > ACCPLUG_STEP_COMPARE)
    list.add ({ kind, kind == ACCPLUG_STEP_OWN ? WRITTEN : 0, to, from.node,
                from.offset, from.period, bytes, NULL });
}

place
constraint_finder::own ()
{
  place memory = fresh ();
  add (ACCPLUG_STEP_OWN, memory.node);
  return memory;
}

place
constraint_finder::load (place from, uint64_t flags, int64_t record_bytes,
                         const char *name)
{
  place &result = loads[{ from.node, (uint64_t)from.offset,
                          (uint64_t)from.period, flags }];
  if (!result.node && from.node)
    {
      result = fresh ();
      list.add ({ ACCPLUG_STEP_LOAD, flags, result.node, from.node, from.offset,
                  from.period, MAX (record_bytes, 8), name });
    }
  return result;
}

place
constraint_finder::load (tree ref)
{
  bool is_field = TREE_CODE (ref) == COMPONENT_REF;
  /* A virtual call compares the host's address of the table, and output goes
     to the host's stream.  */
  if ((is_field && is_table_pointer (TREE_OPERAND (ref, 1)))
      || is_stream (TREE_TYPE (ref)))
    return {};
  uint64_t flags = in_descriptor (ref)           ? ACCPLUG_LINK_DESCRIPTOR
                   : is_member (ref, "_M_start") ? ACCPLUG_LINK_VECTOR
                                                 : 0;
  /* The runtime reads the whole container.  */
  if (flags && is_field)
    access (TREE_OPERAND (ref, 0), false);
  std::vector<tree> elements = each_element_of (ref);
  place any = elements.size () > 1 ? fresh () : place{};
  for (tree element : elements)
    {
      place found = load (address (element), flags, record_bytes_of (ref),
                          pointer_name (ref));
      if (!any.node)
        return found;
      add (ACCPLUG_STEP_MOVE, any.node, found);
    }
  return any;
}

void
constraint_finder::store (place to, place pointer, uint64_t flags)
{
  if (!pointer.node)
    return;
  uint64_t node = pointer.node;
  if (pointer.offset || pointer.period)
    add (ACCPLUG_STEP_MOVE, node = fresh ().node, pointer);
  if (to.node)
    list.add ({ ACCPLUG_STEP_STORE, flags, node, to.node, to.offset, to.period,
                0, NULL });
}

void constraint_finder::copy (place to, place from, tree type, const char *name)
{
  access (from, int_size_in_bytes (type), false);
  for (const auto &pointer : pointers_in_type (type))
    {
      place offset = { 0, pointer.first, 0 };
      store (to + offset,
             load (from + offset, pointer.second ? ACCPLUG_LINK_DESCRIPTOR : 0,
                   int_size_in_bytes (type), name),
             pointer.second ? ACCPLUG_LINK_GETS_MEMORY : 0);
    }
}

/* BYTES is negative if it is not known.  */
void
constraint_finder::access (place at, int64_t bytes, bool is_write)
{
  if (!at.node)
    return;
  accplug_step &range = accesses[{ at.node, is_write }];
  int64_t end = at.offset + MAX (bytes, 1);
  if (range.from)
    {
      end = MAX (end, range.offset + range.bytes);
      at.offset = MIN (at.offset, range.offset);
    }
  range = { is_write ? ACCPLUG_STEP_WRITE : ACCPLUG_STEP_READ,
            0,
            0,
            at.node,
            at.offset,
            range.period || at.period || bytes < 0,
            end - at.offset,
            NULL };
}

void
constraint_finder::access (tree ref, bool is_write)
{
  while (contains_bitfld_component_ref_p (ref))
    ref = TREE_OPERAND (ref, 0);
  for (tree element : each_element_of (ref))
    access (address (element), int_size_in_bytes (TREE_TYPE (ref)), is_write);
}

place
constraint_finder::parameter (tree decl)
{
  uint64_t node = number + ACCPLUG_NODE_ARGUMENTS;
  for (tree each = DECL_ARGUMENTS (fn->decl); each;
       each = DECL_CHAIN (each), node++)
    if (each == decl)
      return { node, 0, 0 };
  return { number + ACCPLUG_NODE_CHAIN, 0, 0 };
}

/* The address of DECL.  */
place
constraint_finder::variable (tree decl)
{
  if (places.count (decl))
    return places[decl];
  place &memory = places[decl];
  if (TREE_CODE (decl) == FUNCTION_DECL)
    offer (decl);
  else if (TREE_CODE (decl) == PARM_DECL && is_data_pointer (decl))
    store (memory = own (), parameter (decl));
  else if (TREE_CODE (decl) == PARM_DECL)
    copy (memory = own (), parameter (decl), TREE_TYPE (decl),
          pointer_name (decl));
  else if (!VAR_P (decl) || !is_global_var (decl))
    memory = own ();
  else if (DECL_THREAD_LOCAL_P (decl))
    add (ACCPLUG_STEP_EFFECT);
  else if (!DECL_VIRTUAL_P (decl)
           && (!TREE_READONLY (decl) || contains_pointer (TREE_TYPE (decl))))
    {
      memory
          = { number_for (symbol_name (decl)
                          + std::string (
                              TREE_PUBLIC (decl) ? " " : main_input_filename)),
              0, 0 };
      list.add ({ ACCPLUG_STEP_GLOBAL, 0, memory.node, 0, 0, 0,
                  int_size_in_bytes (TREE_TYPE (decl)), NULL },
                decl);
    }
  return memory;
}

place
constraint_finder::address (tree ref)
{
  tree offset, pointer = split_address (ref, &offset);
  int origin = origins ? origins->number_of (ref) : -1;
  tree base = TREE_CODE (pointer) == ADDR_EXPR ? TREE_OPERAND (pointer, 0)
                                               : NULL_TREE;
  place start = origin >= 0     ? place{ origin_node (origin), 0, 0 }
                : !base         ? value (pointer)
                : DECL_P (base) ? variable (base)
                                : place{};
  return start + distance_of (offset);
}

place
constraint_finder::value (tree pointer)
{
  if (TREE_CODE (pointer) == ADDR_EXPR)
    return address (TREE_OPERAND (pointer, 0));
  if (TREE_CODE (pointer) != SSA_NAME || !POINTER_TYPE_P (TREE_TYPE (pointer)))
    return {};
  if (!places.count (pointer))
    {
      int origin = origins ? origins->number_of (pointer) : -1;
      place found = origin >= 0 ? place{ origin_node (origin), 0, 0 }
                                : definition (pointer);
      places[pointer] = found;
    }
  return places[pointer];
}

/* A choice or a call's result gets its values when its statement is seen.  */
place
constraint_finder::definition (tree name)
{
  tree decl = SSA_NAME_VAR (name);
  if (SSA_NAME_IS_DEFAULT_DEF (name))
    return decl && TREE_CODE (decl) == PARM_DECL ? parameter (decl) : own ();
  gassign *stmt = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (name));
  if (!stmt)
    return fresh ();
  tree first = gimple_assign_rhs1 (stmt);
  tree_code code = gimple_assign_rhs_code (stmt);
  if (is_memory (first))
    return load (first);
  if (code == POINTER_PLUS_EXPR)
    return value (first) + distance_of (gimple_assign_rhs2 (stmt));
  if (code == COND_EXPR || code == MIN_EXPR || code == MAX_EXPR)
    return fresh ();
  if (POINTER_TYPE_P (TREE_TYPE (first)) && !REFERENCE_CLASS_P (first))
    return value (first) + (code == BIT_AND_EXPR ? ANY_DISTANCE : place{});
  add (ACCPLUG_STEP_EFFECT);
  return word_of (first, 0);
}

/* The pointer that may lie OFFSET bytes into the integer BITS.  GCC turns a
   short memcpy into such integers.  */
place
constraint_finder::word_of (tree bits, int64_t offset)
{
  if (TREE_CODE (bits) == BIT_FIELD_REF)
    return word_of (
        TREE_OPERAND (bits, 0),
        offset + tree_to_shwi (TREE_OPERAND (bits, 2)) / BITS_PER_UNIT);
  if (POINTER_TYPE_P (TREE_TYPE (bits)))
    return value (bits);
  if (is_memory (bits))
    return load (address (bits) + place{ 0, offset, 0 }, 0,
                 record_bytes_of (bits), pointer_name (bits));
  gassign *stmt = TREE_CODE (bits) == SSA_NAME
                      ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (bits))
                      : NULL;
  if (!stmt)
    return {};
  return word_of (gimple_assign_rhs1 (stmt), offset)
         + (gimple_num_ops (stmt) > 2 ? ANY_DISTANCE : place{});
}

/* A call through a pointer may lead to FUNCTION.  */
void
constraint_finder::offer (tree function)
{
  if (visible_body (function) || !is_library_function (function))
    list.join (number_for (""), list.identify (function), function);
}

/* RESULT is a pointer, or the address of an aggregate.  */
void
constraint_finder::assign (tree target, place result)
{
  if (!target)
    return;
  if (!is_memory (target))
    {
      if (is_data_pointer (target))
        add (ACCPLUG_STEP_MOVE, value (target).node, result);
      return;
    }
  access (target, true);
  if (is_data_pointer (target))
    store (address (target), result,
           involves_container (target) ? ACCPLUG_LINK_GETS_MEMORY : 0);
  else
    copy (address (target), result, TREE_TYPE (target), pointer_name (target));
  /* The host must get its own address back, even if nothing follows it.  */
  tree base = get_base_address (target);
  if (!DECL_P (base) || is_global_var (base))
    for (const auto &pointer : pointers_in_type (TREE_TYPE (target)))
      add (ACCPLUG_STEP_COMPARE, 0,
           load (address (target) + place{ 0, pointer.first, 0 }, 0,
                 record_bytes_of (target), pointer_name (target)));
}

void
constraint_finder::add_choice (tree name, tree option)
{
  uint64_t node = value (name).node;
  add (ACCPLUG_STEP_MOVE, node, value (option));
}

void
constraint_finder::add_assignment (gassign *stmt)
{
  tree target = gimple_assign_lhs (stmt), first = gimple_assign_rhs1 (stmt);
  tree_code code = gimple_assign_rhs_code (stmt);
  if (is_memory (first))
    access (first, false);
  if (is_byte_copy (target))
    for (int64_t offset = 0;
         offset + 8 <= int_size_in_bytes (TREE_TYPE (target)); offset += 8)
      store (address (target) + place{ 0, offset, 0 }, word_of (first, offset));
  if (is_memory (target))
    assign (target, is_memory (first) ? address (first) : value (first));
  else if (is_data_pointer (target)
           && (code == COND_EXPR || code == MIN_EXPR || code == MAX_EXPR))
    for (unsigned index = 1; index <= 2; index++)
      add_choice (target, gimple_op (stmt, gimple_num_ops (stmt) - index));
}

/* Whether the library's CALL may do more than work on its arguments.  */
static bool
has_hidden_effect (gcall *call)
{
  if (!calls_unknown_code (call) || !gimple_vdef (call)
      || gimple_call_noreturn_p (call))
    return false;
  if (gimple_call_internal_p (call))
    return true;
  /* Such as frexp and sincos.  */
  if (gimple_call_builtin_p (call, BUILT_IN_NORMAL)
      && gimple_call_num_args (call)
      && FLOAT_TYPE_P (TREE_TYPE (gimple_call_arg (call, 0))))
    return false;
  for (const char *prefix : { "_gfortran_adjust", "_gfortran_compare_string",
                              "_gfortran_concat_string", "_gfortran_internal_",
                              "_gfortran_matmul_", "_gfortran_string_" })
    if (startswith (symbol_name (gimple_call_fndecl (call)), prefix))
      return false;
  return true;
}

void
constraint_finder::add_library_call (gcall *call)
{

  bool is_copy = gimple_call_builtin_p (call, BUILT_IN_MEMCPY)
                 || gimple_call_builtin_p (call, BUILT_IN_MEMMOVE);
  if (has_hidden_effect (call))
    add (ACCPLUG_STEP_EFFECT);
  tree target = gimple_call_lhs (call);
  if (target && (is_memory (target) || is_data_pointer (target)))
    assign (target, own ());
  if (is_copy)
    store (value (gimple_call_arg (call, 0)) + ANY_WORD,
           load (value (gimple_call_arg (call, 1)) + ANY_WORD, 0, 8, "(row)"));

  /* A marker's or an atomic's first argument is the memory.  */
  unsigned count = marker_of (call) ? MIN (gimple_call_num_args (call), 1)
                                    : gimple_call_num_args (call);
  for (unsigned index = 0; index < count; index++)
    {
      tree argument = gimple_call_arg (call, index);
      if (is_memory (argument))
        access (argument, false);
      if (is_memory (argument) || !is_data_pointer (argument)
          || is_stream (TREE_TYPE (argument)))
        continue;
      std::vector<place> reached = { value (argument) };
      tree type = TREE_TYPE (TREE_TYPE (argument));
      if (is_descriptor (type))
        reached.push_back (load (reached[0], ACCPLUG_LINK_DESCRIPTOR,
                                 int_size_in_bytes (type), "(array)"));
      for (place each : reached)
        {
          if (gimple_vuse (call))
            access (each, -1, !only_reads_argument (call, index));
          if (target && !is_memory (target))
            assign (target, each);
        }
    }
}

void
constraint_finder::add_routine_call (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  uint64_t called = callee ? list.identify (callee) : number_for ("");
  cgraph_node *node;
  if (!callee)
    FOR_EACH_FUNCTION (node)
      if (node->address_taken && routine_find (node->decl))
        variable (node->decl);
  if (!(gimple_call_flags (call) & ECF_CONST))
    add (ACCPLUG_STEP_CALL, called);

  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    {
      tree argument = gimple_call_arg (call, index);
      if (is_memory (argument))
        access (argument, false);
      else if (!POINTER_TYPE_P (TREE_TYPE (argument)))
        continue;
      place passed
          = is_memory (argument) ? address (argument) : value (argument);
      add (ACCPLUG_STEP_MOVE, called + ACCPLUG_NODE_ARGUMENTS + index, passed);
    }
  if (gimple_call_chain (call))
    add (ACCPLUG_STEP_MOVE, called + ACCPLUG_NODE_CHAIN,
         value (gimple_call_chain (call)));
  assign (gimple_call_lhs (call), { called + ACCPLUG_NODE_RESULT, 0, 0 });
}

/* The two pointers that STMT compares or subtracts, unless one is null.  */
static std::vector<tree>
compared_pointers (gimple *stmt)
{
  unsigned first = is_a<gcond *> (stmt) ? 0 : 1;
  if (first
      && !(is_gimple_assign (stmt)
           && (gimple_assign_rhs_code (stmt) == POINTER_DIFF_EXPR
               || TREE_CODE_CLASS (gimple_assign_rhs_code (stmt))
                      == tcc_comparison)))
    return {};
  tree left = gimple_op (stmt, first), right = gimple_op (stmt, first + 1);
  if (!is_data_pointer (left) || integer_zerop (right))
    return {};
  return { left, right };
}

void
constraint_finder::add_statement (gimple *stmt)
{
  if (gimple_clobber_p (stmt) || (origins && origins->is_settled (stmt)))
    return;
  if (is_a<gasm *> (stmt) || gimple_has_volatile_ops (stmt))
    add (ACCPLUG_STEP_EFFECT);
  for (tree pointer : compared_pointers (stmt))
    add (ACCPLUG_STEP_COMPARE, 0, value (pointer));

  if (gassign *assignment = dyn_cast<gassign *> (stmt))
    add_assignment (assignment);
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    calls_routine (call) ? add_routine_call (call) : add_library_call (call);
  else if (greturn *end = dyn_cast<greturn *> (stmt))
    {
      tree result = gimple_return_retval (end);
      if (is_memory (result) || (result && is_data_pointer (result)))
        add (ACCPLUG_STEP_MOVE, number + ACCPLUG_NODE_RESULT,
             is_memory (result) ? address (result) : value (result));
    }
}

void
constraint_finder::run ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    {
      for_each_phi (block, [&] (gphi *phi) {
        if (POINTER_TYPE_P (TREE_TYPE (gimple_phi_result (phi))))
          for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
            add_choice (gimple_phi_result (phi),
                        gimple_phi_arg_def (phi, index));
      });
      for_each_stmt (block, [&] (gimple *stmt) { add_statement (stmt); });
    }
  for (const auto &each : accesses)
    list.add (each.second);
  add (ACCPLUG_STEP_DEFINE, number);
}

void
constraint_list::add (accplug_step constraint, tree global)
{
  std::vector<uint64_t> numbers = { constraint.kind,
                                    constraint.flags,
                                    constraint.to,
                                    constraint.from,
                                    (uint64_t)constraint.offset,
                                    (uint64_t)constraint.period,
                                    (uint64_t)constraint.bytes };
  if (!added.insert (numbers).second)
    return;
  word_list words;
  for (uint64_t each : numbers)
    words.push_back (word ((HOST_WIDE_INT)each));
  if (global)
    {
      mark_addressable (global);
      words[offsetof (accplug_step, from) / 8] = build_fold_addr_expr (global);
    }
  words.push_back (constraint.name ? string_address (constraint.name)
                                   : NULL_TREE);
  append_words (&all, words);
}

/* CALLEE's number.  A visible body has one that is this file's own.  */
uint64_t
constraint_list::identify (tree callee)
{
  cgraph_node *body = visible_body (callee);
  if (!body)
    return number_for (symbol_name (callee));
  if (seen.insert (body).second)
    pending.push_back (body);
  return number_for (symbol_name (body->decl)
                     + (" " + std::string (main_input_filename)));
}

/* A call of NAME may be one of ROUTINE, which is declared as DECL.  */
void
constraint_list::join (uint64_t name, uint64_t routine, tree decl)
{
  auto move = [&] (uint64_t to, uint64_t from) {
    add ({ ACCPLUG_STEP_MOVE, 0, to, from, 0, 0, 0, NULL });
  };
  move (name + ACCPLUG_NODE_RESULT, routine + ACCPLUG_NODE_RESULT);
  int count = MAX (list_length (DECL_ARGUMENTS (decl)),
                   type_num_arguments (TREE_TYPE (decl)));
  for (int node = ACCPLUG_NODE_CHAIN; node < ACCPLUG_NODE_ARGUMENTS + count;
       node++)
    move (routine + node, name + node);
}

void
constraint_list::add_pending ()
{
  while (!pending.empty ())
    {
      tree decl = pending.back ()->decl;
      pending.pop_back ();
      constraint_finder (*this, DECL_STRUCT_FUNCTION (decl), identify (decl),
                         NULL)
          .run ();
    }
}

void
constraint_list::add_routine (cgraph_node *body, tree exported)
{
  uint64_t name = number_for (symbol_name (exported));
  join (name, identify (body->decl), body->decl);
  add ({ ACCPLUG_STEP_DEFINE, 0, name, 0, 0, 0, 0, NULL });
  add_pending ();
}

void
constraint_list::add_region (function *fn, const known_origins &origins)
{
  constraint_finder (*this, fn, number_for (REGION), &origins).run ();
  add_pending ();
}

void
constraint_list::add_pointer_array (int number, int pointer_array,
                                    bool is_written)
{
  add ({ ACCPLUG_STEP_TABLE, is_written ? WRITTEN : 0, origin_node (number), 0,
         pointer_array, 0, 0, NULL });
}

void
constraint_list::add_own (int number, bool is_written)
{
  add ({ ACCPLUG_STEP_OWN, is_written ? WRITTEN : 0, origin_node (number), 0, 0,
         0, 0, NULL });
}

word_list
constraint_list::words () const
{
  return { word ((HOST_WIDE_INT)added.size ()),
           constant_words ("accplug_steps", all) };
}

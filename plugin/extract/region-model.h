/* SPDX-License-Identifier: GPL-3.0-or-later */
/* All that is known about one region, once it is in SSA form: its loops, the
   values that do not change, where its pointers come from, and what it touches.

   Each step of the extraction is in a file of its own, and the constructor in
   extract.cc runs them in order.  Loops, bases and accesses have the same
   numbers here as in the analysis's model.  */

#ifndef ACCPLUG_EXTRACT_REGION_MODEL_H
#define ACCPLUG_EXTRACT_REGION_MODEL_H

#include "alias/oracle.h"
#include "ir/markers.h"
#include "ir/region.h"

#include "analysis/analysis.h"
#include "schedule/facts.h"
#include "gcc/statements.h"

#include <deque>

/* A value's varying depth is the innermost loop in whose iterations it can
   change: 0 if the region must compute it once, or this if the launcher can
   know it before the region starts.  */
const int INVARIANT = -1;

/* A variable that each iteration changes by the same amount.  */
struct induction
{
  gphi *phi;
  tree step; /* A 64-bit expression; in bytes for a pointer.  */
};

/* Which of the values that a search assigns counts: the last whose KEY stood in
   the relation ORDER to the key of the one before.  */
struct ranking
{
  tree key; /* Null if the last of all does.  */
  tree_code order;
  edge winning; /* Where the search assigns.  */
};

/* What a maximum or minimum of reals does with a NaN.  */
enum nan_rule
{
  NAN_IGNORED, /* fmax.  */
  NAN_STAYS,   /* "x > m ? x : m" takes none, and keeps one that it has.  */
  NAN_RESTARTS /* "m > x ? m : x" takes one, and then whatever follows.  */
};

/* Any other value that one iteration leaves for the code after the loop.  */
struct carried
{
  tree name;          /* A header PHI, or a value of the last iteration.  */
  reduction_op op;    /* REDUCE_NONE: the last value assigned counts.  */
  std::set<tree> web; /* The names that may hold its running value.  */
  ranking rank = {};
  nan_rule nans = NAN_IGNORED;
  /* For a scan: whether anything else in the loop reads it, and whether an
     iteration may replace it.  */
  bool is_read = false, is_reset = false;
  /* For a sum: whether some of its terms may overflow where all do not.  */
  bool may_overflow = false;
  int base = -1; /* For an update of memory, of which NAME is the load.  */
};

/* Such a sum has a reserve, whose unit is this power of two.  */
const int RESERVE_BITS = 48;

struct region_loop
{
  class loop *gcc = NULL;
  int parent = -1, depth = 0;
  std::vector<int> children;
  std::vector<basic_block> blocks; /* Its inner loops' too, in order.  */
  const loop_directive *directive = NULL;
  location_t location = UNKNOWN_LOCATION;

  /* The rest holds only for a counted loop.  */
  edge exit = NULL;
  bool top_tested = false;
  bool may_count_early = false; /* Even if its parent would not enter it.  */
  tree count = NULL_TREE;       /* 64-bit; zero or less means none.  */
  std::vector<induction> inductions;
  std::vector<carried> results;

  /* If it may also leave early: the test of its index, and how often that would
     let it go on.  */
  edge bounding_exit = NULL;
  tree bound = NULL_TREE;
  /* If its facts say that it is ordered: all that it carries but for its
     inductions, and the statements that give their next values or leave.  */
  std::vector<carried> scans;
  std::set<gimple *> slice;

  /* An earlier version of the region runs its nest as wavefronts.  */
  bool is_skewed = false;

  gimple *culprit = NULL; /* What the obstacle in its facts is.  */
};

enum base_kind
{
  BASE_POINTER,    /* An invariant pointer to the host's data.  */
  BASE_GLOBAL,     /* A static variable.  */
  BASE_CONSTANT,   /* A literal, or a constant that device code carries.  */
  BASE_LOCAL,      /* A variable of the region.  */
  BASE_ALLOCATION, /* What a malloc or an alloca gives, for one iteration.  */
  BASE_DERIVED     /* A pointer that the region loads or chooses.  */
};

struct region_base
{
  base_kind kind;
  tree node; /* An SSA name, or a decl or constant.  */
  std::string name;
  const region_param *param = NULL;
  /* For one member of a record, mapped by itself: its bytes.  */
  HOST_WIDE_INT member_offset = 0, member_bytes = -1;
  tree member = NULL_TREE, member_type = NULL_TREE;
  int owner = -1;
  std::set<int> candidates; /* What a derived base may be.  */
  /* For a row: the access that loads it, and the first base of its family.  */
  int holder = -1, family = -1;
  int follows = -1; /* Only compared with this base, so moves with it.  */
  bool is_read = false, is_written = false, is_atomic = false;
  bool escapes = false;
  /* The other bases that it is compared with, and those of them for which the
     distance matters.  */
  std::set<int> compared, measured;
  bool is_compared_inside = false; /* At some offset from its own address.  */
  bool holds_pointers = false;     /* Device code moves pointers there.  */
  tree element_type = NULL_TREE;

  bool
  is_hosts () const
  {
    return kind <= BASE_CONSTANT;
  }
};

enum access_role
{
  ROLE_READ,
  ROLE_WRITE,
  ROLE_ATOMIC,
  ROLE_ESCAPE_READ, /* A callee or memory gets the pointer.  */
  ROLE_ESCAPE
};

struct region_access
{
  gimple *stmt;
  access_role role;
  tree ref;     /* The memory, or null if only POINTER is known.  */
  tree pointer; /* Then with BYTES, if that is known.  */
  tree bytes;
  int base;
  reduction_op update = REDUCE_NONE; /* For both halves of "x = x op y".  */
  nan_rule nans = NAN_IGNORED;
  bool may_overflow = false;

  bool
  writes () const
  {
    return role != ROLE_READ && role != ROLE_ESCAPE_READ;
  }
};

/* A section that a reduction clause names.  */
struct memory_reduction
{
  gcall *marker;
  int loop, base;
};

/* As a symbol's limit: the truth that no rows overlap, and that the routines
   which are called touch only what the accesses say.  */
const int POINTEES_DISJOINT = 2, CALLS_CONTAINED = 3;

struct region_symbol
{
  tree value; /* An expression on SSA names, or null for a base's address.  */
  int base;
  int limit = 0; /* Or for its first byte (-1) or its end (1), from there.  */
};

enum alias_test_kind
{
  TEST_RANGE,     /* The base OTHER does not reach REF.  */
  TEST_ITERATIONS /* An asserted loop that always reads REF has not just one. */
};

/* A part of the test at launch.  REF is at a fixed address, in BASE.  */
struct alias_test
{
  alias_test_kind kind;
  tree ref;
  int base;
  /* For TEST_ITERATIONS, the loops from INNER out to OTHER all run the load,
     and those around WRITING the store.  */
  int other, inner = 0, writing = 0;
  tree other_ref = NULL_TREE; /* All that matters of OTHER, if that is fixed. */
};

class region_model
{
public:
  explicit region_model (const region &source);
  ~region_model ();
  region_model (const region_model &) = delete;
  region_model &operator= (const region_model &) = delete;

  const region &source;
  function *fn;
  std::vector<region_loop> loops;
  std::deque<region_base> bases; /* It grows while references are held.  */
  std::vector<region_access> accesses;
  std::vector<int> families; /* Each comes after that of its table.  */
  std::vector<region_symbol> symbols;
  std::vector<memory_reduction> reductions;
  std::vector<loop_facts> facts;
  std::vector<access_facts> access_notes;
  model *abstract;
  unsigned kernel_flags = 0;
  /* Even outside all nests, malloc and free must work on the device's heap.  */
  bool needs_heap = false;
  const expr *calls_contained = NULL; /* That symbol, if a loop needs it.  */
  int described_bases = 0; /* Those that the abstract model has too.  */

  /* flow.cc  */
  int
  home (basic_block block) const
  {
    return homes[block->index];
  }
  int
  position (basic_block block) const
  {
    return positions[block->index];
  }
  bool
  is_dead_end (basic_block block) const
  {
    return !joins[block->index];
  }
  /* The first block that all paths from BLOCK reach, dead ends aside.  */
  basic_block
  join (basic_block block) const
  {
    return joins[block->index];
  }
  bool always_reaches (basic_block from, basic_block to) const;
  bool encloses (int outer, int inner) const;
  int common_loop (int first, int second) const;
  bool defined_in (tree name, int loop) const;
  bool used_outside (tree name, int loop) const;
  bool may_precede (gimple *first, gimple *second) const;
  /* The edges by which LOOP ends.  */
  std::vector<edge> exits_of (int loop) const;
  /* The loop whose header BLOCK is, or 0.  */
  int headed_by (basic_block block) const;

  /* values.cc  */
  /* NAME as one pure operation on other names, or null.  */
  tree definition (tree name);
  int varying_depth (tree value);
  bool varies_in (tree value, int loop);
  /* Whether the launcher reads NAME's memory, once, for the whole region.  */
  bool
  is_hoisted (tree name) const
  {
    return hoisted.count (name);
  }
  bool
  may_load_late (tree name) const
  {
    return !overwritten.count (name);
  }
  std::vector<tree> hoisted_in_order () const;
  const region_param *param_of (tree name) const;

  /* bases.cc  */
  int base_of_pointer (tree pointer);
  int base_of_ref (tree ref);
  bool
  is_base_node (tree pointer) const
  {
    return bases_by_node.count (pointer);
  }

  /* aliases.cc  */
  /* Whether no byte that is written through either base is reached through
     the other.  */
  bool are_disjoint (int first, int second);
  /* Whether BASE is so disjoint from all others; or is a variable, and so from
     all other variables.  */
  bool is_exclusive (int base);
  bool is_distinct_object (int base);
  /* Whether CALL may read BASE, though no argument points to it.  */
  bool may_call_read (gimple *call, int base);
  /* Whether LOOP's directive says that its iterations are independent.  */
  bool is_asserted (int loop) const;
  origin_set origins_of (int base);
  reference reference_to (const region_access &access);

  /* alias-tests.cc  */
  /* The model is right only where this holds of the host's addresses.  */
  const expr *alias_guard ();
  /* The parameters whose promotion no test can show to be right.  */
  std::vector<size_t> unsafe_promotions (bool *others_need_tests);
  /* Whether a launch is likely to know the range of every access.  */
  bool has_testable_accesses ();
  bool extent_of (int base, tree *low, tree *high);
  /* VALUE, which does not change in the region, as a symbol.  */
  const expr *invariant (tree value);

  /* pointer-arrays.cc  */
  /* The base, or else the family, from which ROW is loaded.  */
  int pointer_array_of (int row) const;
  bool is_family_written (int family) const;

  /* facts.cc  */
  /* Whether all that LOOP does to BASE is to update integers by OP.  */
  bool
  is_counting (int base, int loop, reduction_op op) const
  {
    return counted_type (base, loop, op);
  }
  /* Their one type if so; else null.  */
  tree counted_type (int base, int loop, reduction_op op) const;

  /* accesses.cc  */
  int find_access (gimple *stmt, tree ref) const;
  /* Whether it runs code that may store where the accesses do not say.  */
  bool runs_unknown_stores () const;
  /* The statements, dead ends aside, whose accesses it cannot list.  */
  const std::vector<gimple *> &unknown_calls () const;

  /* affine.cc  */
  /* Holds where no narrow arithmetic that the model took as exact wraps, and
     what it took for a truth value is one.  Null if there is neither.  */
  const expr *assumptions ();
  bool is_symbol (tree name) const;

  /* carried.cc  */
  /* How a loop that may run in parallel reduces VALUE, and which does.  */
  reduction_op reduction_behind (tree value, int *loop);

  /* regrouping.cc  */
  /* Whether threads may share RESULT in any order: the order does not show but
     in rounding, or the user allows it.  */
  bool is_commutative (const carried &result) const;

  /* Whether LOOP adds to BASE such terms that some may overflow where all do
     not.  */
  bool may_overflow (int base, int loop) const;
  /* Each statement that could make such a sum overflow, with the running value
     that it reads, and the load that began the update if the sum is in memory,
     else -1.  */
  std::map<gimple *, std::pair<tree, int>> overflowing_steps;

  /* scans.cc  */
  /* How much the scanned PHI surely grows in an iteration that runs STMT, and
   *in OUTERMOST the outermost loop in which it never falls; else 0.  */
  int advance_of (tree phi, gimple *stmt, int *outermost) const;

  /* names.cc  */
  std::string describe (tree value, bool as_factor = false);
  /* quote.cc  */
  std::string describe_access (int access);
  /* A copy of TEXT that lives as long as the model.  */
  const char *keep_text (const std::string &text);

private:
  bool has_clause (const carried &result) const;
  bool may_overflow (const carried &result) const;
  bool can_have_reserve (int loop, const carried &result) const;
  void note_steps (const carried &result, int access);
  bool keeps_first_value (int index, gphi *phi, reduction_op op);
  void find_loops ();
  void find_joins ();
  void find_hoisted_loads ();
  alias_answer overlap (const region_access &other, const region_access &data,
                        bool may_test);
  bool may_change (const region_access &store, const region_access &load);
  bool may_change (gimple *writer, const region_access *store,
                   const region_access &load, int scope,
                   std::vector<alias_test> *needed);
  bool is_idle_escape (const region_access &access);
  bool is_fixed_layout (const region_access &load);
  bool precedes_in (int loop, gimple *first, gimple *second) const;
  bool is_asserted_disjoint (gimple *writer, gimple *load, int scope);
  int loop_that_always_reads (gimple *writer, gimple *load);
  alias_answer check_promoted (size_t index, std::vector<alias_test> *needed);
  bool is_testable (const region_access &other, const region_access &data);
  const expr *test_of (const std::vector<alias_test> &tests);
  bool may_hoist (tree name);
  bool is_steady (gimple *load, int loop);
  tree gate (basic_block from, basic_block to,
             const std::function<tree (edge)> &arrive, tree miss, int *budget);
  tree entry_condition (int loop);
  void find_bases ();
  void split_bases ();
  void finish_bases ();
  void note_comparison (gimple *stmt);
  void check_allocations ();
  tree address_of_global (tree variable) const;
  int add_base (base_kind kind, tree object);
  int base_of_definition (tree name);
  int member_base (int base, tree ref);
  void find_owners ();
  bool has_loaded_siblings (tree name);
  bool loads_pointee (const region_access &load, int row);
  void find_pointer_arrays ();
  int varying_depth_of_load (gimple *load);
  void find_accesses ();
  void add_call_accesses (gcall *call);
  void add_access (gimple *, access_role, tree ref, tree pointer, tree bytes);
  void find_updates ();
  void find_counts (int loop);
  tree step_of (tree value, gphi *phi, int loop);
  tree at_first_test (tree value, int loop, tree *step);
  bool classify_test (int loop, edge exit);
  tree passes_of (int loop, edge exit);
  tree count_to_dead_end (int loop);
  void find_bound (int loop);
  void find_results (int loop);
  void find_scans (int loop);
  void note_scans (int loop);
  void build_abstract ();
  const expr *test_assumptions ();
  void gather_facts ();
  void check_assertions ();
  void note_unknown_code (gimple *stmt);
  void note_statement (gimple *stmt);
  void note_reduction (gcall *marker);
  void note_access (const region_access &access);
  bool is_bare (int loop);

  friend class affine_builder;

  std::vector<int> homes, positions;
  std::vector<basic_block> joins;
  std::map<tree, tree> definitions;
  std::map<tree, int> varying_depths, owners, pointer_bases, bases_by_node;
  std::set<tree> hoisted, overwritten;
  origin_tracer tracer;
  std::map<std::pair<int, int>, bool> disjoint_bases;
  std::vector<gimple *> opaque_calls;
  std::vector<alias_test> alias_tests;
  const expr *alias_guard_made = NULL;
  int all_testable = -1;
  std::set<int> split;
  std::map<std::pair<int, HOST_WIDE_INT>, int> member_bases;
  std::multimap<gimple *, int> accesses_of;
  std::vector<int> assumed; /* The pseudo-bases behind assumptions ().  */
  /* How many of those it covers, and the test.  */
  std::pair<size_t, const expr *> assumptions_made = { 0, NULL };
  std::vector<tree> assumed_types;
  std::vector<tree> assumed_truths; /* Invariants that must be 0 or 1.  */
  std::set<std::string> texts;
};

/* Whether STMT does more than compute a value and read memory.  */
bool has_effect (gimple *stmt);
/* REF's address as a pointer, an object's address or a constant's, plus *OFFSET
   bytes: a 64-bit expression.  */
tree split_address (tree ref, tree *offset);
bool is_integer_division (tree_code code);
/* Whether STMT is a complex product that has to recover infinities.  */
bool is_careful_product (gimple *stmt);
bool is_memory (tree operand);
bool is_allocation (gimple *stmt);
bool is_reallocation (gimple *stmt);
bool is_atomic_call (gimple *stmt);
/* Whether STMT runs code whose accesses the model cannot list.  */
bool calls_unknown_code (gimple *stmt);
/* The declared type of CALL's argument INDEX, or null.  */
tree parameter_type (gcall *call, unsigned index);
built_in_function builtin_of (gimple *stmt);
bool only_reads_argument (gcall *call, unsigned index);
bool is_constant_object (tree object);
/* The reference from which BASE's pointer is loaded, or null.  */
tree loaded_from (const region_base &base);
/* The member that holds that pointer, or its descriptor; or null.  */
tree holding_field (const region_base &base);
#endif

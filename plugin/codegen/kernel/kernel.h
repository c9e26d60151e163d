/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build one kernel for one target, as its plan says.

   A kernel is plain SPMD code.  Code around a parallel loop runs on all the
   threads that will share that loop, and only its effects are left to the first
   of them.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_KERNEL_H
#define ACCPLUG_CODEGEN_KERNEL_KERNEL_H

#include "codegen/arguments.h"
#include "codegen/kernel/scanner.h"
#include "codegen/kernel/tensors.h"
#include "codegen/kernel/threads.h"
#include "schedule/plan.h"

/* For the accesses to bases that are apart.  GCC keeps the first to itself.  */
const int BASES_CLIQUE = 2;

/* A value that threads build up apart, and then combine.  */
struct partial
{
  tree variable;
  reduction_op op;
  tree stamp; /* For a last value: the iteration that set it, from 1.  */
  tree key = NULL_TREE; /* If the best counts rather than the last: how good it
                           is.  */
  tree_code order = ERROR_MARK; /* See struct ranking.  */
  bool may_overflow = false;
  const carried *sum = NULL; /* What it is a part of: a scalar...  */
  int access = -1;           /* ...or an element.  */
  /* Its own reserve, and that of the partial sum which it will be added to.  */
  tree reserve = NULL_TREE, outer_reserve = NULL_TREE;
};

/* reserves.cc  */
/* Move the variable SUM to RESERVE, if there is one and SUM is huge.  */
void reserve_fill (tree sum, tree reserve);
/* Add what RESERVE stands for to SUM.  */
void reserve_drain (tree sum, tree reserve);
/* PART holds a total, which is about to be added to the variable BEFORE.  Pass
   its reserve on, or else add that to BEFORE.  */
void reserve_settle (const partial &part, tree before);

/* A private copy that stands in for a range of a base.  */
struct private_copy
{
  int base, loop;
  reduction_op op; /* REDUCE_NONE for a scratch array.  */
  tree element_type;
  tree start, bytes; /* The range.  */
  tree copy;         /* This thread's.  */
  tree first_copy;   /* Where those of all threads start.  */
  tree copy_bytes;
  int interleave;
  tree spacing;    /* The same, or 1 while a scratch array is the original.  */
  bool is_atomic;  /* The block has one copy, which threads update at once.  */
  bool is_whole;   /* It is all of its base.  */
  bool is_window;  /* The updates are the program's own atomics.  */
  bool is_reserve; /* For the sums of the copy before it.  */
};

/* quotients.cc.  INDEX, which is one of a nest's inductions, and the values
   that are no greater; or none, unless PLAN divides one of them in 64 bits.  */
std::set<tree> long_dividends (region_model &model, const kernel_plan &plan,
                               tree index);

class kernel : public copier
{
public:
  kernel (launch_values &host, launch &job, accplug_target target,
          const std::string &name);
  void build ();
  /* Call once every target is built, and the arguments are final.  */
  tree finish ();

protected:
  /* kernel.cc  */
  tree argument_word (size_t index);
  tree argument (tree host_value);
  tree reserved_argument (accplug_reserved_arg which);
  /* COMPUTE's values, worked out once by the launcher.  */
  std::vector<tree>
  from_host (const std::string &purpose,
             const std::function<std::vector<tree> ()> &compute);
  tree invariant_of_kernel (tree expression);
  num invariant_of_kernel (const expr *expression);
  tree outside_value (tree name) override;
  tree value (tree expression) override;
  tree base_address (int base) override;
  tree load (tree ref) override;
  virtual void build_loop ();
  void build_region ();
  void send_outputs (edge exit);
  void free_last_allocations ();
  using copier::value;

  /* effects.cc  */
  void copy_statements (basic_block block) override;
  void copy_one (gimple *stmt);
  bool copy_special (gimple *stmt);
  void copy_result (gcall *marker);
  bool touches_shared (gimple *stmt, bool writes);
  unsigned free_levels (int loop) const;
  num is_leader (unsigned levels);
  bool all_rows_pass (basic_block block);
  void finish_gang_results ();

  /* cooperative-calls.cc  */
  /* Memory that a routine may use while it runs.  */
  struct workspace
  {
    tree start;
    num bytes;
  };
  workspace row_share (const workspace &whole);
  virtual workspace workspace_for (unsigned levels);
  virtual num gang_mode ();
  unsigned levels_at (int loop);
  num call_cooperative (gcall *call, unsigned levels, tree result);
  bool copy_cooperative_call (gimple *stmt);

  /* bands.cc  */
  bool enter_loop (flow &piece, int loop) override;
  void exit_loop (int loop) override;
  bool is_vector_loop (int loop) override;

  void note_phis (edge along) override;
  void run_band (flow &piece, int head);
  void run_member (flow &piece, int loop);
  void run_chain (int head);
  tree best_key (const ranking &rank);
  void combine_stamps (const carried &result, unsigned group);
  std::vector<partial> begin_partials (int head);
  void end_partials (int head, const std::vector<partial> &parts,
                     const std::vector<tree> &incoming, num iterations);
  void run_iterations (int loop, const loop_start &start);
  void declare_names (int loop);
  bool loop_writes (int loop);

  /* reserves.cc  */
  tree reserve_of (tree name, int access);
  const private_copy *reserves_of (int access);
  void add_reserves (const loop_plan &planned, std::vector<partial> *parts);
  void close_reserves (const std::vector<partial> &parts);
  void settle_element (int head, const partial &part, tree kept, num is_writer);
  void fill_reserve_before (gimple *stmt);
  void resum (int head, const std::vector<partial> &parts,
              const std::vector<tree> &incoming, num count);
  void fill_reserve_of (int access, tree memory);

  /* unrolled.cc  */
  void run_unrolled (flow &piece, int loop);
  void load_ahead (int loop, access_kind kind, int step, int ahead,
                   std::vector<std::pair<tree, tree>> *moves);
  bool copy_held (gimple *stmt, int access);

  /* promotion.cc  */
  void copy_iteration (int loop) override;
  tree use_address (int loop, int use);
  tree promoted_variable (int loop, int element);
  void load_promoted (int loop, int use);
  bool copy_promoted (gimple *stmt, int access);
  tree load_element (int loop, int element, num beyond);
  void begin_passing (int loop, num count);
  void take_passed (int loop);
  void pass_on (int loop);

  /* records.cc  */
  void store_together (int access, tree address,
                       const std::vector<tree> &values);
  void store_records (int loop);
  void begin_pieces (int loop);
  bool hold_piece (gimple *stmt, int access);
  void store_pieces (int loop);

  /* stages.cc  */
  struct stage
  {
    int access;
    tree type;
    int pitch;    /* The bytes of one iteration's values.  */
    tree buffers; /* The first of the two, in shared memory.  */
    tree
        round_start; /* Where this thread's values for a round lie in them... */
    tree reading;    /* ...and the address of those for this iteration.  */
    tree source, target; /* Where the first value that it fetches comes from,
                            and goes.  */
    /* For each value that it fetches: the variable, the iteration in the chunk,
       and the bytes from SOURCE and from TARGET.  */
    struct share
    {
      tree value, iteration, from, to;
    };
    std::vector<share> shares;
  };
  num slot_of (const stage &from, num index);
  stage begin_stage (int access);
  void start_reading (stage &from, int round, num bytes, int count);
  void run_staged (flow &piece, int loop);
  bool copy_staged (gimple *stmt, int access);

  /* tensors.cc  */
  num has_tensor_cores ();
  tree tensor_factor (tree factor, const std::function<num (stage &)> &bytes);
  void multiply_tensors (int first);
  void run_tensor_rounds (num end);

  /* quotients.cc  */
  tree divide_magnitudes (gimple *stmt, tree type);
  bool copy_quotient (gimple *stmt);

  /* haste.cc  */
  void run_hastily (flow &piece, int loop);
  bool copy_hasty_product (gimple *stmt);

  /* cached.cc  */
  void fill_cache ();

  /* spread.cc  */
  struct band_space;
  std::pair<num, num> spread (int head, const std::vector<partial> &parts);
  void run_position (const band_space &space);
  void spread_flat (band_space &space);
  void spread_gangs (const band_space &space, unsigned chunk);
  void spread_chunks (const band_space &space);
  num narrowed (int loop, num iteration);
  void run_in_step (const band_space &space);
  void run_whole_rounds (const band_space &space, num first, num threads);
  void run_ragged_rounds (band_space space, num first, num threads);
  void run_ragged_end (const band_space &space, num first);
  num is_present ();
  num row_shift (int loop);
  num row_end (num row);
  void with_copies (band_space &space, const std::function<void ()> &body);
  void split_index (const band_space &space, num whole, tree type);
  void set_position (const band_space &space, num index);
  void find_masks (const band_space &space);

  /* helpers.cc  */
  void spread_in_order (const band_space &space);
  bool copy_tally (gimple *stmt, int access);

  /* ordered.cc  */
  struct ordered_nest;
  void run_ordered (flow &piece);
  bool ends_iteration (edge along) override;
  void set_scans (const ordered_nest &nest, const scan_state &state);
  void run_from (ordered_nest &nest, num index, const scan_state &start);
  scan_state chain_start (ordered_nest &nest, num tile);
  scan_state term_at (ordered_nest &nest, num index);
  void run_scanned (ordered_nest &nest, num index, const scan_state &before,
                    num leaves, bool is_inside);
  scan_state warp_start (ordered_nest &nest, num tile, const scan_state &own);
  scan_state chained_thread_start (ordered_nest &nest, num tile,
                                   const scan_state &term);
  void run_gpu_tile (ordered_nest &nest, num tile);
  void run_cpu_tile (ordered_nest &nest, num tile);
  void finish_ordered (ordered_nest &nest, flow &piece);

  /* tiles.cc  */
  void spread_tiles (band_space &space);
  void spread_stacks (band_space &space);
  void run_block (const band_space &space, num index);
  void run_tile (const band_space &space, const std::vector<num> &corner,
                 size_t places);

  /* vectors.cc  */
  num run_strips (int loop, num count);
  bool copy_extremum (gimple *stmt);

  /* addresses.cc  */
  bool is_read_only (int base);
  bool is_separate (int base);
  tree memory_like (tree ref, tree address) override;
  virtual tree as_global (tree pointer, int base = -1);
  num stride_of (int access, int loop);
  bool is_affine (int access);
  tree affine_address (int access, const std::map<int, num> &iterations = {});

  /* scalar-replacement.cc  */
  tree element_variable (int access, int from_loop);
  tree element_memory (int access, int loop);
  void move_elements (int loop, bool inwards);

  /* private.cc  */
  tree object_for (tree object, int base) override;
  tree address_of (tree ref) override;
  tree reference (tree ref) override;
  tree argument_of (gcall *call, unsigned index) override;
  bool is_own (int base) const;
  virtual bool is_replicated (int base);
  bool ends_with_iteration (int base);
  virtual bool is_pooled (int base);
  int interleave_of (int base, int loop, tree *element);
  tree workspace_slot (unsigned levels, tree host_bytes, tree *unit_bytes);
  tree shared (unsigned levels, HOST_WIDE_INT bytes);
  tree thread_slot (tree object, num unit_bytes, num thread, int interleave,
                    tree element);
  tree near_slot (tree far, num unit_bytes, tree element);
  virtual tree private_storage (int base, tree size);
  bool copy_allocation (gcall *call);

  /* sections.cc  */
  size_t begin_sections (int head, unsigned levels);
  void begin_section (int base, reduction_op op, tree type, tree start,
                      tree host_bytes, int loop, unsigned levels,
                      bool is_window = false);
  virtual void place_copies (private_copy *section, tree host_bytes);
  virtual void begin_reduction (const memory_reduction &reduction, int head,
                                unsigned levels);
  bool applies_to (const memory_reduction &reduction, int head);
  void fold_copies (const private_copy &section, unsigned workers, num first,
                    num count, num step,
                    const std::function<void (num, tree)> &deliver);
  void fold_block_sections ();
  void fold_sections (size_t first, unsigned levels);
  bool has_sections (bool atomic) const;
  void begin_window ();
  void finish_sections ();
  tree redirect (tree address, int base, bool always);
  bool copy_atomic_update (gimple *stmt);

  /* combine.cc  */
  void combine_into (const partial &part, tree value, tree stamp,
                     tree key = NULL_TREE);
  tree exchange_area ();
  void combine (const partial &part, unsigned levels, unsigned redundant);

  void broadcast (tree variable, unsigned levels);
  void combine_slot (const partial &part, tree slot);
  void combine_warp (const partial &part, unsigned levels);
  void combine_column (const partial &part);
  num gather (const std::vector<partial> &parts, num ticket, num first,
              num count, num step);
  void combine_split_reduction (const std::vector<partial> &parts);
  void combine_grid (const std::vector<partial> &parts, unsigned redundant,
                     const std::function<void ()> &finish);

  launch_values &host;
  launch &job;
  const kernel_plan &plan;
  new_function function;
  gimple_seq entry = NULL, body = NULL;
  tree argument_array;
  threads team;

  std::map<tree, tree> arguments, inputs;
  std::map<int, tree> objects, addresses, last_allocations;
  std::map<int, bool> replicated, short_lived, separate_bases;
  tree workspace_end = NULL_TREE, shared_end = NULL_TREE, exchange = NULL_TREE;
  tree routine_workspace = NULL_TREE, routine_workspace_bytes = NULL_TREE;
  unsigned own_levels = LEVELS_ALL; /* Fewer in a routine.  */
  int workspace_count = 0;
  HOST_WIDE_INT shared_used[2] = {};
  std::set<int> interleaved;
  bool is_access = false, has_assumptions;
  gimple *current = NULL;
  std::map<tree, tree> global_pointers;

  /* For each loop of a band being run: its count and this thread's iteration,
     and on the CPU how many follow at once.  */
  struct position
  {
    tree count, iteration, run;
    unsigned shift; /* Which bits of a copy's number move along it...  */
    tree stride;    /* ...and how far.  */

    tree repeats; /* How many steps a tile at the edge was moved back.  */
    tree left;    /* If not null, a copy that would go this far stays at 0.  */
    tree block_start; /* The first iteration of the block's tile.  */

    int
    steps (unsigned copy) const
    {
      return stride ? (int)(copy >> shift & 15) : 0;
    }

    /* These two work in STRIDE's type, which may be narrow.  */
    num is_inside (unsigned copy) const;
    num distance (unsigned copy) const;
  };
  std::map<int, position> positions;
  std::map<int, loop_start> starts;
  std::map<int, int> unrolled; /* How far each loop is past its counter.  */
  /* For each last value being tracked: the stamp of each name that may hold
     it, and the present iteration's.  */
  struct tracker
  {
    std::map<tree, tree> stamps;
    tree now;
    ranking rank;
  };
  std::vector<tracker> trackers;
  std::map<edge, tree> best_keys; /* What each key was, when it last won.  */
  std::map<std::tuple<int, int, unsigned>, tree> elements;
  /* The values of loads that are done already, by access, step and copy.  */
  std::map<std::tuple<int, int, unsigned>, tree> held;
  bool is_priming = false; /* They are being stored for the first time.  */
  /* For each loop with a promotion, while an iteration is being copied.  */
  struct promoted_state
  {
    std::map<std::pair<int, int>, int> uses; /* By access and step.  */
    /* By use and by element, and then by copy.  */
    std::map<std::pair<int, unsigned>, tree> addresses, values;
  };
  std::map<int, promoted_state> promoted;
  /* For each loop that passes elements to its next iteration: its count, and
     their variables.  */
  struct passing_state
  {
    tree count;
    std::map<int, tree> values;
  };
  std::map<int, passing_state> passing;
  /* What a round has yet to store of each line, by access: where its lowest
     element goes, and the values in the order of the steps.  */
  std::map<int, std::pair<tree, std::vector<tree>>> pieces;
  tree warp_buffer = NULL_TREE;
  tree is_warp_whole = NULL_TREE; /* Each lane has an iteration.  */
  tree doubt = NULL_TREE; /* In a hasty loop: whether it has met a NaN.  */
  std::vector<stage> stages;
  tensor_product product;
  std::map<int, tree> cache_shifts, column_slots;
  tree near_end = NULL_TREE;
  tree row_count = NULL_TREE,
       kernel_end = NULL_TREE; /* Where rows are split.  */
  std::vector<private_copy> private_copies;
  std::vector<partial> reserved; /* The sums being run that have reserves.  */
  bool is_in_strip = false;
  std::vector<std::pair<gcall *, partial>> gang_results;
  /* While only an ordered loop's slice is copied: whether it has left early. */
  tree has_left = NULL_TREE;
  bool runs_alone = false; /* In the last block's first thread.  */
  bool reads_pending = false, writes_pending = false;
};

#endif

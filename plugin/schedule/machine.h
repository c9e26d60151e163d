/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The GPU for which nests are planned.  machine.c says where each number comes
   from.  */

#ifndef ACCPLUG_SCHEDULE_MACHINE_H
#define ACCPLUG_SCHEDULE_MACHINE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C"
{
#endif

  struct machine
  {
    /* What the card has.  */
    int multiprocessors;
    int schedulers; /* In each; one issues a warp's instruction in a cycle.  */
    int threads;    /* That fill the card.  */
    int resident_threads;         /* In a multiprocessor.  */
    int registers;                /* The same.  */
    int most_registers;           /* For a thread.  */
    int most_block;               /* Threads.  */
    int shared_bytes;             /* For a block.  */
    int line_bytes, sector_bytes; /* Of the caches.  */
    int vector_bytes;             /* The widest access.  */

    /* For cost.c.  Work is counted in a lane's instructions: to start a thread
     or an inner band, for each cache line that a warp touches, and for each
     sector that it loads from memory or stores.  */
    int start_work, line_work, load_work, store_work;
    /* For a load from shared memory; to combine a row's sums; for a call; and
     * for a division of reals.  */
    int shared_work, combine_work, call_work, division_work;
    /* For recomputation.c.  The instructions that run while a byte comes from
       memory, on a GPU and on the CPU; and those of a load that a cache serves.
     */
    int byte_work, cpu_byte_work, cached_work;
    /* Cycles: for an operation; for a load from shared memory, from a cache and
       from memory; to combine a row's sums, and those of several blocks; and
       for a launch.  */
    int operation_latency, shared_latency, cache_latency, memory_latency;
    int combine_latency, gather_latency, launch_latency;

    /* The threads of a block: as a rule, with little work, where rows gather
         through an index, and where they lie side by side.  */
    int block, small_block, gather_block, columns_block;
    /* What a thread should be loading at once, to keep the memory busy.  */
    int bytes_in_flight;
    /* Blocks so many that the last few to run leave little of the card idle. */
    int many_blocks;
    /* The blocks that keep the card busy; and the rows that do, with a few
       lanes each.  */
    int busy_blocks, narrow_rows;
    /* The least that is worth a block: in a row that is split, and where the
       block has a copy of a histogram.  */
    int block_iterations;
    /* Fewer points are bound by their launches.  */
    int launch_points;
    /* One thread ends fewer than these before a few launches would.  */
    int thread_points;
    /* In an ordered loop with fewer iterations, parallel loops are better
       launched.  */
    int ordered_iterations;
    /* One block outruns a launch for each inner loop up to this length.  */
    int one_block_iterations;
    /* What each of a block's threads needs of a row, for it to be worth a
       barrier or two.  */
    int long_row;
    /* The lanes for each of many rows whose lengths come from a table, and the
       length that one of those is feared to have.  */
    int row_lanes, longest_row;
    /* With more rows than this, those barriers cost more than they save.  */
    int few_rows;
    /* So many statements take a thread far longer than a block takes to start.
     */
    int heavy_statements;
    /* So few take it no longer.  */
    int light_statements;
    /* The bytes of registers up to which a thread loads ahead: in a band, where
       other threads need registers too, and in a sequential loop.  */
    int ahead_bytes[2];
    /* How far ahead of such a loop the cache fetches: as a rule, and where the
       next iteration's values are loaded already.  */
    int prefetch_iterations[2];
    /* An iteration that loads more than this gains nothing by that.  */
    int prefetch_bytes;
    /* What the assembler lets a thread load at once, unless it is told that
       registers are plenty.  */
    int thrifty_bytes;
    /* The least and the most of a record that a warp stores together.  */
    int record_bytes[2];
    /* The same for a piece of a thread's line.  */
    int piece_bytes;

    /* The most bytes of a private array on a thread's stack: on a GPU, and on
       the CPU.  */
    int stack_bytes, cpu_stack_bytes;
    /* The most shared memory for a block's private arrays, and for a row's; for
       cached arrays; for a block's copy of a histogram; and for a product's
       operands.  */
    int private_bytes[2], cache_bytes, histogram_bytes, stage_bytes;
    /* An array of more bytes than the first is no histogram, unless one lies at
       its start: a block gathers atomic updates only for the second.  */
    int window_bytes[2];
    /* Private bytes for each thread that shared memory holds at no loss of
       threads.  */
    int free_private_bytes;
    /* What a thread may hold there, for each trip to memory that this spares
       and over the statements of its loops.  */
    int private_budget;
    /* What the private copies of a reduced array may add up to.  */
    int64_t copies_bytes;
    /* What a block has for its routines' arrays, and all blocks whose number
       the user fixed.  */
    int routine_bytes, all_routine_bytes;
    /* A thread's registers: for a small kernel that overlaps loads, for one
       that overlaps divisions, and for a product of floats.  */
    int load_registers, division_registers, product_registers;
    int gather_registers; /* The same for a light sparse row.  */
  };

  extern const struct machine machine;

#ifdef __cplusplus
}
#endif

#endif

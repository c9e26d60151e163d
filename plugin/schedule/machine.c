/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The numbers of an NVIDIA H100 or H200, and where each comes from.

   Other cards run the same plans, which are right on any.  */

#include "schedule/machine.h"

const struct machine machine = {
  /* From NVIDIA's data sheets, and not measured here.  THREADS is all the
     resident ones, rounded down to a power of two.  */
  .multiprocessors = 132,
  .schedulers = 4,
  .threads = 262144,
  .resident_threads = 2048,
  .registers = 65536,
  .most_registers = 255,
  .most_block = 1024,
  .shared_bytes = 48 * 1024,
  .line_bytes = 128,
  .sector_bytes = 32,
  .vector_bytes = 16,

  /* Estimates from the card's design, not measured one by one.  They were
     adjusted until the choices for the works of "make bench" were good, and
     "make bench-variants" tests them on others.  */
  .start_work = 16,
  .line_work = 4,
  .load_work = 2,
  .store_work = 6,
  .shared_work = 4,
  .combine_work = 16,
  .call_work = 24,
  .division_work = 8,
  .byte_work = 4,
  .cpu_byte_work = 2,
  .cached_work = 2,
  .operation_latency = 4,
  .shared_latency = 30,
  .cache_latency = 100,
  .memory_latency = 600,
  .combine_latency = 200,
  .gather_latency = 3000,
  .launch_latency = 3000,

  /* Tuned by trial on the works of "make bench".  */
  .block = 256,
  .small_block = 128,
  .gather_block = 512,
  .columns_block = 512,
  .bytes_in_flight = 64,
  .row_lanes = 8,
  .many_blocks = 2560,
  .busy_blocks = 256,
  .narrow_rows = 2048,
  .block_iterations = 4096,
  .private_budget = 16384,
  .one_block_iterations = 4096,
  .free_private_bytes = 256,
  .load_registers = 48,
  .gather_registers = 40,
  .division_registers = 64,
  .product_registers = 128,

  /* By trial on block and pentadiagonal line solvers.  */
  .prefetch_iterations = { 2, 4 },
  .prefetch_bytes = 256,

  /* Chosen to fit the card, and not measured.  */
  .launch_points = 65536,
  .thread_points = 1024,
  .ordered_iterations = 512,
  .long_row = 8,
  .longest_row = 1024,
  .few_rows = 32768,
  .heavy_statements = 8192,
  .light_statements = 64,
  .ahead_bytes = { 256, 768 },
  .thrifty_bytes = 96,
  .record_bytes = { 24, 160 },
  .piece_bytes = 64,
  .stack_bytes = 2048,
  .cpu_stack_bytes = 65536,
  .private_bytes = { 40960, 4096 },
  .cache_bytes = 16384,
  .histogram_bytes = 16384,
  .window_bytes = { 1 << 20, 1024 },
  .stage_bytes = 40 * 1024,
  .copies_bytes = 64 << 20,
  .routine_bytes = 64 << 10,
  .all_routine_bytes = 256 << 20,
};

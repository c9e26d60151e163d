/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The values that the host works out for a kernel, and passes to it.  */

#ifndef ACCPLUG_CODEGEN_ARGUMENTS_H
#define ACCPLUG_CODEGEN_ARGUMENTS_H

#include "codegen/statements.h"
#include "schedule/tree.h"

/* To the end of the scope, statements go to JOB's launcher.  */
#define ON_HOST(job) EMIT_INTO ((job)->host->function, (job)->host->body)

#ifdef __cplusplus
extern "C"
{
#endif

  /* All that a kernel sees of its launcher.  */
  struct launch_site
  {
    struct copier *copier;
    new_function *function;
    gimple_seq *body;
    tree frame;
    tree asked_gangs; /* On the construct; else 0.  */
    /* TERM before LOOP.  The terms of one launch share their parts.  */
    tree (*term) (struct copier *copier, int loop, const struct expr *term);
    /* Whether it has worked out the invariant NAME.  */
    bool (*has_value) (struct copier *copier, tree name);
    bool (*may_leave_on_device) (struct copier *copier, tree name);
    /* Set two VALUES: such a NAME's, and a device address to read instead if
       that is not null.  */
    void (*load_late) (struct copier *copier, tree name, tree *values);
  };

  /* One launch: what the launcher and the kernel's targets agree on.  Its
     values are the launcher's.  */
  struct launch
  {
    const struct launch_site *host;
    const struct kernel_plan *plan;
    /* What runs: the plan's loop, else these statements, else the region.  */
    statement_list statements;
    bool finishes_region;   /* The code after the loop runs too.  */
    value_list outputs;     /* The names that the launcher gets back.  */
    edge_array exits;       /* If several, one more word tells which.  */
    tree alarm;             /* The word that an inspection sets if it fails.  */
    value_list small_names; /* Their magnitudes are below 2^31.  */

    value_list arguments;
    struct memo values;      /* For host_values.  */
    value_list workspace[3]; /* Bytes for each block, row and thread.  */
    int64_t shared[2];
    /* The private arrays that may go to shared memory after that: their bytes
       for each thread, and a variable for where they start, or -1 if they do
       not.  */
    value_list near_bytes;
    tree near_start;
    tree zeroed; /* Device memory to free after it.  */
    bool combines_grid;
    bool is_reversible;     /* Its blocks may take their tiles backwards.  */
    bool has_block_copies;  /* Each block gathers updates of its own.  */
    bool rows_meet;         /* The threads of a row wait for each other.  */
    unsigned called_levels; /* Those that its routines share.  */
    unsigned flags;
  };

  /* The MEMO_VALUES values that JOB has for SUBJECT and PURPOSE, which is any
     address.  Whoever finds them null works them out ON_HOST.  */
  tree *host_values (struct launch *job, const void *purpose, intptr_t subject);
  /* EXPRESSION and TERM, which do not vary in the kernel.  */
  tree host_value (struct launch *job, tree expression);
  tree host_term (struct launch *job, const struct expr *term);

  /* LOOP's count, and at least zero.  */
  tree band_count (struct launch *job, int loop);
  /* The product of those in JOB's own band.  */
  tree band_total (struct launch *job);
  /* The same in a flat kernel's threads, which may each take several.  */
  tree flat_threads (struct launch *job);
  /* How many of a tiled kernel's blocks cover LOOP; else its count.  */
  tree tile_count (struct launch *job, int loop);
  /* How many of LOOP's tiles come before its fine edge.  */
  tree whole_tiles (struct launch *job, int loop);
  /* How many iterations before LOOP's first its tiles start.  */
  tree tile_lead (struct launch *job, int loop);

#ifdef __cplusplus
}
#endif

#endif

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emit a plan's bands: loops whose iterations the threads share.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_BAND_H
#define ACCPLUG_CODEGEN_KERNEL_BAND_H

#include "codegen/kernel/combine.h"

/* A band while it is being run.  */
struct band_run
{
  struct kernel *kernel;
  const struct plan_node *node;
  int head;
  struct memo start; /* Of HEAD's inductions.  */

  /* Its index space.  */
  int size;
  int loops[BAND_LIMIT]; /* Fastest first.  */
  tree sizes[BAND_LIMIT];
  tree total;
  tree head_count;

  /* What its threads accumulate, and the values of its scalars before it.  */
  partial_list parts;
  value_list incoming;
  /* How many of each were in use before it.  */
  int outer_stamps, outer_sections;

  /* The copies that run in step, and the PARTS of each but the first.  */
  copy_array tile;
  LIST (partial_list) other_parts;
};

/* Run BAND, and go on after it in PIECE.  */
void band_emit (struct flow *piece, const struct plan_node *band);

/* Give RUN's loops their sizes and positions, and take the latter away.  */
void band_open (struct band_run *run);
void band_close (struct band_run *run);
/* Set those positions to the point INDEX; in a tiled kernel, it counts
   tiles.  */
void band_set_position (const struct band_run *run, tree index);
/* Run the iteration at those positions, with all that a band does for each; or
   only its code.  */
void band_run_position (const struct band_run *run);
void band_run_body (const struct band_run *run);
/* Run the point INDEX.  */
void band_run_at (const struct band_run *run, tree index);

#endif

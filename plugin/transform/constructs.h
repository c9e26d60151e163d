/* Neighbouring compute constructs as one region, so that their nests can
   fuse.  */

#ifndef ACCPLUG_TRANSFORM_CONSTRUCTS_H
#define ACCPLUG_TRANSFORM_CONSTRUCTS_H

#include "transform/reshape.h"

/* A call of a region.  Arguments that surely have one value are one tree, in
   all the calls of a run.  */
struct neighbour
{
  gcall *call;
  const region *source;
  std::vector<tree> arguments;
};

/* Calls that can all wait for the last.  */
typedef std::vector<neighbour> construct_run;

/* neighbours.cc  */
/* Remember what the search needs to know of MODEL's region.  */
void note_construct (region_model &model, schedule *scheduler);
/* Those of the current function.  */
std::vector<construct_run> find_construct_runs ();

struct merged_region
{
  region source; /* Its function runs the constructs in turn.  */
  std::vector<tree> arguments;
  /* For each construct, the parameter that holds each of its own.  */
  std::vector<std::vector<size_t>> places;
};

/* constructs.cc  */
merged_region merge_constructs (const construct_run &);
/* Holds where MODEL's nests can share their implicit mappings; null if they
   never can.  */
const expr *mappings_agree (region_model &model);
/* In the current function, call MERGED in place of RUN.  */
void call_merged (const construct_run &run, const merged_region &merged);

#endif

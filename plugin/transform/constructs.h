/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Neighbouring compute constructs as one region, so that their nests can
   fuse.  */

#ifndef ACCPLUG_TRANSFORM_CONSTRUCTS_H
#define ACCPLUG_TRANSFORM_CONSTRUCTS_H

#include "extract/study.h"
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
/* Remember what the search needs to know of MODEL's region, and whether
   it MAY_FUSE at all.  */
void note_construct (region_model &model, schedule *scheduler, bool may_fuse);
/* Call VISIT with all that the region of CALL touches: the argument that is its
   variable or -1, whether it is read, the pointer to it if that is an argument,
   and the data.  */
void for_each_touch (
    origin_tracer &tracer, gcall *call,
    const std::function<void (int, bool, tree, const reference &)> &visit);
/* Those of the current function, single calls too.  */
std::vector<construct_run> find_construct_runs ();
int nests_of (const construct_run &run);
bool holds_descriptor (const region_param &param);
/* Those of STATEMENTS for which RUN cannot wait, if its SWAPPED arguments may
   have changed places, and their descriptors are copied.  */
std::vector<gimple *> find_observers (const construct_run &run,
                                      const std::vector<tree> &swapped,
                                      const std::vector<gimple *> &statements);

struct merged_region
{
  region source; /* Its function runs the constructs in turn.  */
  std::vector<tree> arguments;
  /* For each construct, the parameter that holds each of its own.  */
  std::vector<std::vector<size_t>> places;
  /* The arguments that never change, and the parameters whose data the run
     itself does not need again.  */
  std::set<tree> settled = {};
  std::vector<int> candidates = {};
};

/* Data that nothing reads after a run.  With an ITEM, the address of one, that
   holds only of the device's copy, and only if that clause has made it.  */
struct dead_argument
{
  tree value, item;
};
typedef std::vector<dead_argument> dead_arguments;

/* lifetimes.cc.  Note all the runs of the current function, and then ask.  */
class lifetimes
{
public:
  void note_run (const construct_run &run, merged_region *merged);
  dead_arguments find_dead (const construct_run &run,
                            const merged_region &merged);

private:
  static std::vector<call_argument> arguments_at (const construct_run &run,
                                                  const merged_region &merged,
                                                  size_t place);
  std::set<call_argument> covered;
};

/* constructs.cc  */
/* The scope of the inlined function that CALL came with, or of its own.  */
tree function_scope (gcall *call);
/* All but the function.  */
merged_region merge_parameters (const construct_run &);
merged_region merge_constructs (const construct_run &);
/* Give MERGED the function that the program calls, with MORE arguments.  */
void add_fallback (const construct_run &run, const std::vector<tree> &more,
                   merged_region *merged);
/* In the current function, call MERGED in place of RUN.  */
void call_merged (const construct_run &run, const merged_region &merged);

#endif

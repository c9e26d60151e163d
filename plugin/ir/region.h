/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A compute construct after outlining: a plain sequential function on host
   addresses, and what the clauses said about its parameters.  */

#ifndef ACCPLUG_IR_REGION_H
#define ACCPLUG_IR_REGION_H

#include "ir/construct.h"

/* The first parameters of the function and of its launcher.  */
enum control_param
{
  PARAM_ON_DEVICE,
  PARAM_ASYNC,
  PARAM_GANGS, /* These three are zero where the user gave no size.  */
  PARAM_WORKERS,
  PARAM_LANES,
  CONTROL_PARAMS
};

struct region_param
{
  const char *name = "";
  tree object_type = NULL_TREE; /* The type of the variable it points to.  */
  tree element_type = NULL_TREE;
  tree record_type = NULL_TREE; /* If it is a pointer to records.  */
  tree target_type
      = NULL_TREE; /* For the report: what a C pointer points to.  */
  /* For the report too: a Fortran "a(first_index:*)".  */
  bool is_assumed_size = false;
  HOST_WIDE_INT first_index = 0;
  bool is_object = false;  /* The address of a whole variable.  */
  tree global = NULL_TREE; /* Its variable, if routines can name that.  */

  /* For the alias oracle.  A routine's parameter may be restrict; a construct's
     may be the value of a variable that is, or data that it gets a copy of.  */
  bool is_restrict = false, is_own_copy = false;
  tree restrict_variable = NULL_TREE;
  int origins = 0;

  /* The address of a shared scalar that the region may write.  If it is
     promoted, the region's function works on COPY.  */
  bool may_be_promoted = false, is_promoted = false;
  tree copy = NULL_TREE;
  reduction_op reduced = REDUCE_NONE; /* By an outermost loop's clause...  */
  bool is_reduced_first = false;      /* ...before any other use.  */
  bool is_index = false; /* A DO variable, which does not go back.  */

  bool is_valid = false;   /* Unless null, safe to read through.  */
  bool in_clause = false;  /* A visible data clause names it.  */
  unsigned base_flags = 0; /* accplug_root_flag bits from the clauses.  */
  /* If not 0, the parameters here and next hold the first byte of its array,
     counted from this pointer, and the size.  */
  unsigned extent = 0;
};

struct region
{
  directive_kind
      kind; /* DIRECTIVE_ROUTINE for a routine's cooperative version.  */
  location_t location;
  tree parent;
  const char *parent_name;
  /* The program calls the host fallback, which no analysis has touched.  The
     kernels are made from FUNCTION, which starts as that.  */
  tree fallback, function;
  /* Its model rests on no test of aliases at launch.  */
  bool assumes_nothing;
  bool is_last_resort; /* It seldom runs, so it gets only the plainest plans. */
  std::vector<region_param> params;
  bool default_present, is_async;
  bool has_gangs, has_workers, has_lanes;
  bool has_cpu_gangs; /* HAS_GANGS, on the host's cores.  */
  bool is_for_cpu;    /* Another version of it runs on a GPU.  */
  bool is_unreported; /* The report speaks of its closed version.  */
  bool has_gang_reduction;
  std::vector<location_t> loops; /* Those that the user wrote.  */
  /* For the report: the names of the temporaries that each has made private. */
  std::multimap<location_t, const char *> temporaries;
};

/* This file's regions, in the order in which they were outlined.  */
std::vector<region *> &all_regions ();
region *region_of_function (tree function);
void region_add (region *);
void region_set_function (region *, tree function);
/* Whether the kernels of some region are made from FUNCTION.  */
bool is_region_body (tree function);

/* Call while gimplifying, as soon as the file is known to have device code.  */
void device_code_expected ();

bool has_nvptx_code ();

#endif

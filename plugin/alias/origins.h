/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The objects that a pointer may lead into, as far as the language and the
   function's own statements show.  */

#ifndef ACCPLUG_ALIAS_ORIGINS_H
#define ACCPLUG_ALIAS_ORIGINS_H

#include "ir/region.h"

enum origin_kind
{
  ORIGIN_VARIABLE,
  ORIGIN_ALLOCATION,
  /* What a restrict pointer points to, or a Fortran dummy with no target
     attribute.  */
  ORIGIN_EXCLUSIVE,
  /* The data of an allocatable, or behind a restrict pointer in memory.  */
  ORIGIN_OWNED,
  ORIGIN_INCOMING, /* What any other parameter points to.  */
  ORIGIN_TARGET,   /* Whatever a Fortran pointer may point to.  */
  ORIGIN_UNKNOWN   /* Any object whose address has escaped.  */
};

struct origin;
/* Empty for a null pointer.  Equal origins are one pointer, and last.  */
typedef std::vector<const origin *> origin_set;

struct origin
{
  origin_kind kind;
  uintptr_t identity = 0;
  /* The DECL_UID of the function in whose run it is made, or its promise holds;
     0 if that is not known.  */
  unsigned function = 0;
  /* The bytes of a variable that Fortran counts as one of its own.  */
  HOST_WIDE_INT low = 0, high = HOST_WIDE_INT_MAX;
  /* For ORIGIN_OWNED: where the pointer lies, and the member that it is, if
     that is known.  */
  origin_set holders = {};
  std::string member = {};

  bool is_static = false;
  bool is_public = false; /* Any function may name it.  */
  bool is_constant = false;
  bool is_scalar = false; /* A variable that has no parts.  */
  /* A variable that nested functions share; with no identity, any of them.  */
  bool in_frame = false;
  bool is_in_region = false; /* A region makes it, after its launch.  */
  bool escapes = true;
  /* The language allows it no name but through its owner.  For a C variable,
     that is so of what it points to.  */
  bool is_closed = false;
};

/* Before GCC's early passes, while each region has one caller: find the origins
   of the regions' parameters.  */
void origins_trace_regions ();

/* PARAM has moved to a region where what its function knew no longer holds.  */
void origins_forget (region_param *param);
/* What holds of ORIGINS in any function.  */
origin_set origins_anywhere (const origin_set &origins);
origin_set origins_unknown ();

/* Traces the pointers of one function in SSA form, which must not change
   meanwhile.  */
class origin_tracer
{
public:
  /* SOURCE is the region that FN is the body of, or null.  */
  origin_tracer (function *fn, const region *source);
  origin_set of_pointer (tree pointer);
  origin_set of_ref (tree ref);

private:
  friend void origins_trace_regions ();
  typedef std::pair<uintptr_t, std::string> place;

  void collect (tree value, std::set<tree> *seen, origin_set *found);
  void collect_call (gcall *call, std::set<tree> *seen, origin_set *found);
  void collect_ref (tree ref, std::set<tree> *seen, origin_set *found);
  origin_set of_parameter (tree decl);
  const origin *of_variable (tree ref);
  origin_set of_load (tree ref);
  origin_set of_restrict_load (tree ref);
  origin_set of_fortran_load (tree ref);
  origin_set direct_holders (tree ref);
  void find_stores ();
  origin_set of_store (gimple *store);
  origin_set contents (const place &);
  void note_stores ();
  origin_set of_argument (tree argument, const region_param &);
  void trace_call (gcall *call, region *called);

  function *fn;
  const region *source;
  std::map<tree, origin_set> known;
  std::multimap<place, gimple *> stores;
  std::set<gimple *> pending; /* The loads and stores being traced.  */
  std::map<tree, bool> escapes;
};

#endif

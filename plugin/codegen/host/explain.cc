/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Read from a region's trees what the report says of it.  */

#include "codegen/host/explain.h"
#include "codegen/kernel/tensor-product.h"
#include "extract/pointer-flow.h"
#include "gcc/descriptor.h"
#include "gcc/options.h"
#include "ir/operators.h"

report_output
user_output ()
{
  report_output out = { inform, warning_at };
  if (!options.info)
    out.note = NULL;
  return out;
}

location_t
place_of_loop (const region_model &model, int loop)
{
  location_t own = loop ? model.loops[loop].location : UNKNOWN_LOCATION;
  return expansion_point_location (own ? own : model.source.location);
}

/* The user's name for a scalar that a loop carries; empty if it has none.  */
static const char *
scalar_name (region_model &model, tree name, const std::set<tree> &others)
{
  std::string text = model.describe (name);
  for (tree other : others)
    if (text == "..." && is_a<gphi *> (SSA_NAME_DEF_STMT (other)))
      text = model.describe (other);
  return model.keep_text (text == "..." ? "" : text);
}

static std::vector<source_scalar>
scalars_of (region_model &model, const region_loop &loop)
{
  std::vector<source_scalar> found;
  auto add = [&] (scalar_role role, const carried &each) {
    found.push_back ({ role, scalar_name (model, each.name, each.web),
                       reduction_spelling (each.op) });
  };
  for (const carried &result : loop.results)
    if (result.op)
      add (SCALAR_REDUCED, result);
  if (loop.bound)
    found.push_back ({ SCALAR_EXIT, "", NULL });
  for (const carried &scan : loop.scans)
    add (scan.op && !scan.is_read && !model.is_commutative (scan)
             ? SCALAR_SCANNED_IN_VAIN
             : SCALAR_SCANNED,
         scan);
  std::set<edge> searches;
  for (const carried &result : loop.results)
    if (result.rank.key && searches.insert (result.rank.winning).second)
      add (result.rank.order == GT_EXPR || result.rank.order == GE_EXPR
               ? SCALAR_MAXIMUM
               : SCALAR_MINIMUM,
           result);
  auto copied = model.source.temporaries.equal_range (loop.location);
  for (auto at = copied.first; at != copied.second; ++at)
    found.push_back ({ SCALAR_PRIVATE, at->second, NULL });
  return found;
}

static source_loop
describe_loop (region_model &model, int index)
{
  const region_loop &loop = model.loops[index];
  source_loop source = {};
  source.origin = loop.location;
  source.place = place_of_loop (model, index);
  if (!index)
    return source;
  if (loop.culprit)
    {
      source.obstacle_line = gimple_lineno (loop.culprit);
      source.is_obstacle_clause = marker_of (loop.culprit) == MARKER_REDUCTION;
    }
  if (model.facts[index].obstacle == OBSTACLE_RECURRENCE)
    source.obstacle_name = scalar_name (model, result_of (loop.culprit), {});
  for (edge exit : model.exits_of (index))
    for_each_stmt (exit->src, [&] (gimple *stmt) {
      source.is_retry |= is_atomic_call (stmt) && !loop.count;
    });
  source.is_fatal = model.is_dead_end (loop.gcc->header);
  source.is_skewed = loop.is_skewed;
  return source;
}

static source_access
describe_access (void *self, int index)
{
  region_model &model = *(region_model *)self;
  const region_access &access = model.accesses[index];
  return { model.keep_text (model.describe_access (index)),
           access.ref ? model.keep_text (model.describe (access.ref)) : "",
           reduction_spelling (access.update), gimple_lineno (access.stmt),
           is_gimple_call (access.stmt) && access.role >= ROLE_ESCAPE_READ };
}

static source_data
describe_base (const region_base &base, const mapped_base &mapped)
{
  const region_param *param = base.param;
  source_data data = {};
  data.name = base.name.c_str ();
  data.is_written = base.is_written;
  data.must_be_present = mapped.must_be_present;
  data.range = mapped.range;
  data.is_bounded = mapped.is_bounded;
  data.is_result = mapped.is_result;
  bool has_section = lang_GNU_Fortran ()
                         ? param && param->is_assumed_size
                         : base.kind == BASE_POINTER && !base.member_type
                               && !(param && param->object_type);
  if (!has_section || !base.element_type)
    return data;
  data.section = !lang_GNU_Fortran () && is_load_of (base.node, "_M_start")
                     ? source_data::SECTION_VECTOR
                     : source_data::SECTION_ELEMENTS;
  data.element_bytes = int_size_in_bytes (
      param && param->target_type ? param->target_type : base.element_type);
  data.first_index = param ? param->first_index : 0;
  return data;
}

static std::vector<source_data>
implicit_data (region_model &model, const std::vector<mapped_base> &mapped)
{
  std::vector<source_data> found;
  for (const mapped_base &each : mapped)
    {
      const region_base &base = model.bases[each.base];
      if (base.kind != BASE_CONSTANT
          && !(base.param && (base.param->in_clause || base.param->base_flags)))
        found.push_back (describe_base (base, each));
    }
  pointer_flow flow (model);
  std::set<std::string> said;
  for (int row = 0; row < model.described_bases; row++)
    {
      if (model.bases[row].family != row
          && (!std::count (flow.loose.begin (), flow.loose.end (), row)
              || flow.accesses_to (row).empty ()))
        continue;
      source_data data = {};
      data.name
          = model.keep_text (model.describe (loaded_from (model.bases[row])));
      data.is_pointee = true;
      data.must_be_present = model.source.default_present;
      data.is_written = model.is_family_written (row);
      for (int access : flow.accesses_to (row))
        data.is_written |= model.accesses[access].writes ();
      if (said.insert (data.name).second)
        found.push_back (data);
    }
  return found;
}

/* The calls of libgfortran on arrays, outside all loops.  */
static std::vector<source_call>
array_intrinsics (const region_model &model)
{
  static const char prefix[] = "_gfortran_";
  std::vector<source_call> found;
  auto note = [&] (gimple *stmt) {
    tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
    const char *name = callee ? IDENTIFIER_POINTER (DECL_NAME (callee)) : "";
    tree first = startswith (name, prefix) && gimple_call_num_args (stmt)
                     ? TREE_TYPE (gimple_call_arg (stmt, 0))
                     : NULL_TREE;
    if (first && POINTER_TYPE_P (first) && is_descriptor (TREE_TYPE (first)))
      found.push_back ({ gimple_location (stmt), name + strlen (prefix) });
  };
  for (basic_block block : model.loops[0].blocks)
    if (model.source.kind == DIRECTIVE_KERNELS && !model.home (block))
      for_each_stmt (block, note);
  return found;
}

void
explain (study &subject, const source *code,
         const std::vector<const kernel_plan *> &plans,
         const std::vector<mapped_base> &mapped)
{
  region_model &model = subject.model;
  bool is_routine = model.source.kind == DIRECTIVE_ROUTINE;
  std::vector<source_loop> loops;
  std::vector<std::vector<source_scalar>> scalars (model.loops.size ());
  std::set<location_t> vanished (model.source.loops.begin (),
                                 model.source.loops.end ());
  for (int index = 0; index < (int)model.loops.size (); index++)
    {
      loops.push_back (describe_loop (model, index));
      if (!index || !options.info)
        continue;
      vanished.erase (model.loops[index].location);
      scalars[index] = scalars_of (model, model.loops[index]);
      loops[index].scalars = scalars[index].data ();
      loops[index].scalar_count = (int)scalars[index].size ();
      for (const kernel_plan *plan : plans)
        loops[index].uses_tensors |= plan->loops[index].chunk
                                     && tensor_product_find (code, plan).loop;
    }
  for (location_t location : vanished)
    {
      loops.emplace_back ();
      loops.back ().origin = location;
      loops.back ().place = expansion_point_location (location);
    }
  std::vector<source_data> data;
  if (options.info && !is_routine)
    data = implicit_data (model, mapped);
  std::vector<source_call> intrinsics = array_intrinsics (model);
  report all = { user_output (),
                 subject.scheduler,
                 plans.data (),
                 (int)plans.size (),
                 lang_GNU_Fortran (),
                 model.source.kind == DIRECTIVE_KERNELS,
                 is_routine,
                 loops.data (),
                 (int)loops.size (),
                 data.data (),
                 (int)data.size (),
                 intrinsics.data (),
                 (int)intrinsics.size (),
                 &model,
                 describe_access };
  in_users_function (model.source, [&] { report_region (&all); });
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One launch: build its kernels, pack its arguments, and take its results.  */

#include "codegen/host/launcher.h"
#include "gcc/words.h"

/* What accplug_launch can hand back.  */
static const unsigned RESULT_WORDS = 128;

word_list
site_of (const region &source)
{
  word_list words = site_words (source.location, NULL_TREE);
  words[1] = string_address (source.parent_name);
  return words;
}

/* A name that reads well in a profiler, such as "solve_41_tiled".  */
static std::string
kernel_name (const region &source, location_t location, const kernel_plan &plan)
{
  static std::map<std::string, int> uses;
  std::string name;
  for (const char *at = source.parent_name; *at; at++)
    name += ISALNUM (*at) ? *at : '_';
  if (name.empty () || !ISALPHA (name[0]))
    name.insert (0, "acc");
  name += "_" + std::to_string (LOCATION_LINE (location)) + "_"
          + (plan.suspect_count ? plan.strategy
                                : kernel_style_name (plan.style));
  int earlier = uses[name]++;
  return earlier ? name + "_" + std::to_string (earlier + 1) : name;
}

/* Build JOB's kernel for each of TARGETS; return its struct accplug_kernel.  */
tree
launcher::describe_kernel (launch &job, unsigned targets)
{
  location_t location = model.source.location;
  location_t own
      = job.plan->top ? model.loops[job.plan->top].location : UNKNOWN_LOCATION;
  std::string name
      = kernel_name (model.source, own ? own : location, *job.plan);
  std::map<accplug_target, std::pair<kernel_function, struct kernel *>> built;
  terms.clear ();
  for (accplug_target each :
       { ACCPLUG_TARGET_NVPTX, ACCPLUG_TARGET_SIM, ACCPLUG_TARGET_MULTICORE })
    if (targets & each)
      {
        const char *suffix = each == ACCPLUG_TARGET_NVPTX ? ""
                             : each == ACCPLUG_TARGET_SIM ? ".sim"
                                                          : ".multicore";
        auto &made
            = built
                  .try_emplace (
                      each, kernel_function (job, each, name + suffix), nullptr)
                  .first->second;
        made.second = kernel_build (&job, &made.first, each);
      }
  std::map<accplug_target, tree> addresses;
  for (auto &each : built)
    {
      entry.kernels.push_back (
          { each.second.first.finish (each.second.second), each.first });
      addresses[each.first]
          = each.first == ACCPLUG_TARGET_NVPTX
                ? string_address (name.c_str ())
                : build_fold_addr_expr (entry.kernels.back ().decl);
    }

  job.flags |= model.kernel_flags;
  entry.flags |= job.flags;
  word_list words = site_of (model.source);
  append_words (
      &words, { addresses[ACCPLUG_TARGET_NVPTX], addresses[ACCPLUG_TARGET_SIM],
                addresses[ACCPLUG_TARGET_MULTICORE],
                word (MIN (job.arguments.count, OVERFLOW_ARGUMENT + 1)),
                word (job.flags), NULL_TREE });
  return writable_words ("accplug_kernel", words);
}

void
launcher::receive (launch &job, tree results)
{
  size_t place = 0;
  FOR_EACH (name, job.outputs)
    {
      std::vector<tree> words;
      for (unsigned index = 0; index < word_count (TREE_TYPE (name)); index++)
        words.push_back (emit_value (word_at (results, place++)));
      emit_assign (variable (name),
                   join_words (TREE_TYPE (name), words.data ()));
    }
  if (job.exits.count > 1)
    exit_taken = emit_value (word_at (results, place));
}

tree
launcher::pack_arguments (const launch &job)
{
  std::vector<tree> words (job.arguments.at,
                           job.arguments.at + job.arguments.count);
  if (words.size () > OVERFLOW_ARGUMENT)
    {
      tree rest
          = word_array ({ words.begin () + OVERFLOW_ARGUMENT, words.end () });
      tree bytes = TYPE_SIZE_UNIT (TREE_TYPE (rest));
      tree copy = emit_runtime_call ("accplug_scratch", { frame, bytes },
                                     ptr_type_node);
      emit_runtime_call ("accplug_write",
                         { frame, copy, bytes, address_of_variable (rest) });
      words.resize (OVERFLOW_ARGUMENT);
      words.push_back (num (copy));
    }
  return address_of_variable (word_array (words));
}

void
launcher::adopt (const kernel_plan *plan)
{
  plans.push_back (plan);
  if (const char *fault = flag_checking ? plan_fault (scheduler, plan) : NULL)
    internal_error ("accplug: in the plan for line %d, %s",
                    LOCATION_LINE (model.loops[plan->top].location), fault);
}

void
launcher::run (launch &job, unsigned targets)
{
  adopt (job.plan);
  /* The counts come first, so that the kernels get the same values.  */
  num iterations = band_total (&job);
  tree description = describe_kernel (job, targets);

  unsigned result_words = job.exits.count > 1;
  FOR_EACH (name, job.outputs)
    result_words += word_count (TREE_TYPE (name));
  if (result_words > RESULT_WORDS)
    sorry_at (model.source.location,
              "more than %u scalars that one loop nest leaves for the next",
              RESULT_WORDS);

  emit_if (job.combines_grid ? num (1) : iterations, [&] {
    tree sizes = describe_shape (job, targets == ACCPLUG_TARGET_MULTICORE,
                                 result_words);
    tree results = word_array (std::vector<tree> (MAX (result_words, 1)));
    emit_runtime_call ("accplug_launch",
                       { frame, description, address_of_variable (sizes),
                         pack_arguments (job), address_of_variable (results) });
    receive (job, results);
    if (job.zeroed)
      emit_runtime_call ("accplug_scratch_free", { frame, job.zeroed });
  });
}

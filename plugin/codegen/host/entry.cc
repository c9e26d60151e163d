/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The function that the program calls for a region.  */

#include "codegen/host/entry.h"
#include "codegen/host/launcher.h"
#include "gcc/options.h"
#include "gcc/words.h"
#include "gcc/optimize.h"
#include "target/image.h"

region_entry::region_entry (const region &source)
    : source (source),
      function (std::string (IDENTIFIER_POINTER (DECL_NAME (source.fallback)))
                    + ".launch",
                source.location, launcher_optimization_node ())
{
  for (tree param = DECL_ARGUMENTS (source.fallback); param;
       param = DECL_CHAIN (param))
    function.add_param (TREE_TYPE (param));
  if (DECL_STRUCT_FUNCTION (source.fallback)->static_chain_decl)
    function.add_param (ptr_type_node);
  emitting at_opening (function, &opening);
  frame = address_of_variable (new_variable (
      build_array_type_nelts (uint64_type_node, sizeof (accplug_frame) / 8)));
  mode = emit_copy (num (ACCPLUG_RUN_SEQUENTIAL));
  done = new_label ();
}

void
region_entry::require (region_model &model, const expr *guard, bool is_optional)
{
  require (model, is_optional,
           [&] (prologue &start) { return start.value (guard); });
}

void
region_entry::require (region_model &model, bool is_optional,
                       const std::function<num (prologue &)> &holds)
{
  prologue test (model, function, frame);
  emitting in_versions (function, &versions);
  gimple_seq last = NULL;
  {
    emitting at_end (function, &last);
    condition
        = hold (holds (test)
                & (is_optional ? equal (mode, ACCPLUG_RUN_KERNELS) : num (1)));
  }
  gimple_seq_add_seq_without_update (&versions, test.finish (false));
  gimple_seq_add_seq_without_update (&versions, last);
}

void
region_entry::test_aliases (region_model &model)
{
  const expr *guard = model.alias_guard ();
  if (guard == expr_constant (model.abstract, 1))
    return;
  /* That belongs to the next version, whose test this then is.  */
  tree pending = std::exchange (condition, NULL_TREE);
  require (model, guard, false);
  emitting in_versions (function, &versions);
  if (!unassuming)
    unassuming = new_label ();
  emit_if (equal (std::exchange (condition, pending), 0)
               & (pending ? pending : num (1).node),
           [&] { emit_goto (unassuming); });
}

void
region_entry::begin_unassuming ()
{
  if (unassuming)
    end_provided (std::exchange (unassuming, NULL_TREE));
}

tree
region_entry::begin_provided (region_model &model, const expr *guard)
{
  require (model, guard, false);
  return skip_unless_required ();
}

tree
region_entry::begin_optional (region_model &model,
                              const std::function<num (prologue &)> &test)
{
  require (model, true, test);
  return skip_unless_required ();
}

tree
region_entry::skip_unless_required ()
{
  emitting in_versions (function, &versions);
  tree label = new_label ();
  emit_if (equal (std::exchange (condition, NULL_TREE), 0),
           [&] { emit_goto (label); });
  return label;
}

void
region_entry::end_provided (tree label)
{
  emitting in_versions (function, &versions);
  emit_label (label);
}

void
region_entry::add_version (gimple_seq code)
{
  emitting in_versions (function, &versions);
  emit_if (condition ? num (condition) : num (1), [&] {
    gimple_seq_add_seq_without_update (&versions, code);
    emit_goto (done);
  });
  condition = NULL_TREE;
}

void
region_entry::call_sequential ()
{
  size_t count = source.params.size ();
  auto_vec<tree> arguments;
  for (size_t index = 0; index < count; index++)
    arguments.safe_push (function.params[index]);
  gcall *call = gimple_build_call_vec (source.fallback, arguments);
  if (function.params.size () > count)
    gimple_call_set_chain (call, function.params[count]);
  emit (call);
}

num
region_entry::is_on_gpu ()
{
  return equal (equal (emit_runtime_call ("accplug_region_target", { frame },
                                          uint64_type_node),
                       (int)ACCPLUG_TARGET_MULTICORE),
                0);
}

void
region_entry::compare ()
{
  emit_if (equal (mode, ACCPLUG_RUN_BOTH), [&] {
    tree is_safe = emit_runtime_call ("accplug_compare_begin", { frame },
                                      uint64_type_node);
    emit_if (equal (is_safe, 1), [&] {
      call_sequential ();
      emit_runtime_call ("accplug_compare_end", { frame });
    });
  });
}

void
region_entry::finish ()
{
  unsigned kind_flag
      = source.kind == DIRECTIVE_KERNELS  ? ACCPLUG_REGION_IS_KERNELS
        : source.kind == DIRECTIVE_SERIAL ? ACCPLUG_REGION_IS_SERIAL
                                          : 0;
  word_list words = { word (ACCPLUG_FORMAT_VERSION) };
  append_words (&words, site_of (source));
  append_words (&words, { device_image_address (), word (options.targets),
                          word (flags | kind_flag), NULL_TREE, NULL_TREE });
  descriptor = writable_words ("accplug_region", words);

  emitting at_opening (function, &opening);
  emit_if (function.params[PARAM_ON_DEVICE], [&] {
    emit_assign (mode, emit_runtime_call (
                           "accplug_region_begin",
                           { frame, descriptor, function.params[PARAM_ASYNC] },
                           uint64_type_node));
  });
  emit_if (
      equal (mode, ACCPLUG_RUN_SEQUENTIAL),
      [&] {
        call_sequential ();
        emit_if (function.params[PARAM_ON_DEVICE],
                 [] { emit_runtime_call ("accplug_sequential_end", {}); });
      },
      [&] { gimple_seq_add_seq_without_update (&opening, versions); });
  emit_label (done);
  function.finish (opening);
}

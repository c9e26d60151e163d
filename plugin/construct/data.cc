/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn the data and device directives into calls of the runtime.

   In: a construct.  Out: GIMPLE that makes the calls of abi-data.h.  */

#include "common/abi-data.h"
#include "construct/emit.h"
#include "construct/items.h"

enum
{
  ASYNC_NO_VALUE = -1, /* acc_async_noval.  */
  ASYNC_SYNC = -2      /* acc_async_sync.  */
};

/* VALUE as TYPE, in a variable that keeps it.  */
static tree
evaluate (tree type, tree value, gimple_seq *seq)
{
  value = fold_convert (type, unshare_expr (value));
  return TREE_CODE (value) == INTEGER_CST
             ? value
             : get_initialized_tmp_var (value, seq, NULL, false);
}

static tree
condition_of (const clause *given)
{
  if (given->values.is_empty ())
    return boolean_true_node;
  tree value = given->values[0];
  return fold_build2 (NE_EXPR, boolean_type_node, value,
                      build_zero_cst (TREE_TYPE (value)));
}

tree
evaluate_if (const construct &directive, gimple_seq *seq)
{
  tree result = boolean_true_node;
  if (const clause *given = construct_find (directive, CLAUSE_IF))
    result = condition_of (given);
  if (const clause *given = construct_find (directive, CLAUSE_SELF))
    result = fold_build2 (TRUTH_ANDIF_EXPR, boolean_type_node, result,
                          invert_truthvalue (condition_of (given)));
  return evaluate (boolean_type_node, result, seq);
}

void
emit_when (tree condition, gimple_seq body, gimple_seq *seq)
{
  if (!body || integer_onep (condition))
    {
      gimple_seq_add_seq (seq, body);
      return;
    }
  tree taken = create_artificial_label (UNKNOWN_LOCATION);
  tree done = create_artificial_label (UNKNOWN_LOCATION);
  gimple_seq_add_stmt (
      seq,
      gimple_build_cond (NE_EXPR, condition, boolean_false_node, taken, done));
  gimple_seq_add_stmt (seq, gimple_build_label (taken));
  gimple_seq_add_seq (seq, body);
  gimple_seq_add_stmt (seq, gimple_build_label (done));
}

void
emit_guarded_body (tree body, gimple_seq leave, gimple_seq *seq)
{
  gimple_seq statements = NULL;
  if (body)
    gimplify_and_add (body, &statements);
  if (leave)
    gimple_seq_add_stmt (
        seq, gimple_build_try (statements, leave, GIMPLE_TRY_FINALLY));
  else
    gimple_seq_add_seq (seq, statements);
}

static tree
evaluate_async (const construct &directive, gimple_seq *seq)
{
  const clause *given = construct_find (directive, CLAUSE_ASYNC);
  if (given && !given->values.is_empty ())
    return evaluate (long_integer_type_node, given->values[0], seq);
  return build_int_cst (long_integer_type_node,
                        given ? ASYNC_NO_VALUE : ASYNC_SYNC);
}

static void
emit_site_call (const construct &directive, const char *name,
                const word_list &rest, gimple_seq *seq)
{
  word_list arguments = { constant_words (
      "accplug_site", site_words (directive.location, current_function_decl)) };
  append_words (&arguments, rest);
  gimplify_and_add (
      unshare_expr (runtime_call (directive.location, name, arguments)), seq);
}

static tree
device_number (tree given)
{
  return given ? given : word (ACCPLUG_NO_DEVICE_NUMBER);
}

/* Make the queue ASYNC wait as DIRECTIVE's wait clauses say.  */
static void
emit_waits (const construct &directive, tree async, gimple_seq *seq)
{
  for (const clause &given : directive.clauses)
    if (given.kind == CLAUSE_WAIT)
      {
        unsigned count = given.values.length ();
        tree queues = count ? local_words ("accplug_queues", count) : NULL_TREE;
        for (unsigned index = 0; index < count; index++)
          gimplify_assign (word_at (queues, index),
                           unshare_expr (to_word (given.values[index])), seq);
        emit_site_call (
            directive, "accplug_wait",
            { device_number (given.device_number), word (count),
              queues ? build_fold_addr_expr (queues) : null_pointer_node,
              async },
            seq);
      }
}

static void
emit_table_call (const construct &directive, const char *name,
                 const item_table &table, tree async, gimple_seq *seq)
{
  gimplify_and_add (
      runtime_call (directive.location, name,
                    { unshare_expr (table.directive),
                      build_fold_addr_expr (table.items), async }),
      seq);
}

data_scope
data_scope_enter (const construct &directive, gimple_seq *seq)
{
  data_scope scope = {};
  scope.on_device = evaluate_if (directive, seq);
  scope.async = evaluate_async (directive, seq);

  gimple_seq enter = NULL;
  /* A compute construct that stays on the host still runs after its queues.  */
  if (directive.kind == DIRECTIVE_DATA)
    emit_waits (directive, scope.async, &enter);
  else
    emit_waits (
        directive,
        fold_build3 (COND_EXPR, long_integer_type_node, scope.on_device,
                     scope.async,
                     build_int_cst (long_integer_type_node, ASYNC_SYNC)),
        seq);

  std::vector<item> items = items_of (directive, &enter);
  if (!items.empty ())
    {
      item_table table = item_table_fill (directive, items, &enter);
      emit_table_call (directive, "accplug_data_begin", table, scope.async,
                       &enter);
      gimple_seq leave = NULL;
      emit_table_call (directive, "accplug_data_end", table, scope.async,
                       &leave);
      emit_when (scope.on_device, leave, &scope.leave);
      item_table_end (table, &scope.leave);
    }
  emit_when (scope.on_device, enter, seq);
  return scope;
}

/* enter data, exit data and update, which call NAME.  */
static void
emit_transfer (const construct &directive, const char *name, gimple_seq *seq)
{
  tree async = evaluate_async (directive, seq);
  emit_waits (directive, async, seq);
  std::vector<item> items = items_of (directive, seq);
  if (items.empty ())
    return;
  item_table table = item_table_fill (directive, items, seq);
  emit_table_call (directive, name, table, async, seq);
  item_table_end (table, seq);
}

/* init, shutdown and set, which call NAME.  */
static void
emit_device_call (const construct &directive, const char *name, gimple_seq *seq)
{
  unsigned types = 0;
  for (const clause &given : directive.clauses)
    if (given.kind == CLAUSE_DEVICE_TYPE)
      types |= given.device_types;
  const clause *number = construct_find (directive, CLAUSE_DEVICE_NUM);
  if (directive.kind != DIRECTIVE_SET || types || number)
    emit_site_call (directive, name,
                    { word (types),
                      device_number (number ? number->values[0] : NULL_TREE) },
                    seq);
  if (const clause *queue = construct_find (directive, CLAUSE_DEFAULT_ASYNC))
    emit_site_call (directive, "accplug_set_default_async",
                    { queue->values[0] }, seq);
}

static void
emit_standalone (const construct &directive, gimple_seq *seq)
{
  switch (directive.kind)
    {
    case DIRECTIVE_ENTER_DATA:
      return emit_transfer (directive, "accplug_data_enter", seq);
    case DIRECTIVE_EXIT_DATA:
      return emit_transfer (directive, "accplug_data_exit", seq);
    case DIRECTIVE_UPDATE:
      return emit_transfer (directive, "accplug_update", seq);
    case DIRECTIVE_WAIT:
      return emit_waits (directive, evaluate_async (directive, seq), seq);
    case DIRECTIVE_INIT:
      return emit_device_call (directive, "accplug_init", seq);
    case DIRECTIVE_SHUTDOWN:
      return emit_device_call (directive, "accplug_shutdown", seq);
    case DIRECTIVE_SET:
      return emit_device_call (directive, "accplug_set_device", seq);
    default:
      gcc_unreachable ();
    }
}

void
expand_data_directive (const construct &directive, gimple_seq *seq)
{
  if (directive.kind == DIRECTIVE_HOST_DATA)
    expand_host_data (directive, seq);
  else if (directive.kind == DIRECTIVE_DECLARE)
    expand_declare (directive, seq);
  else if (directive.kind == DIRECTIVE_DATA)
    emit_guarded_body (directive.body, data_scope_enter (directive, seq).leave,
                       seq);
  else
    {
      tree condition = evaluate_if (directive, seq);
      gimple_seq calls = NULL;
      emit_standalone (directive, &calls);
      emit_when (condition, calls, seq);
    }
}

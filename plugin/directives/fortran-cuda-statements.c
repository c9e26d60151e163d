/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Re-spell the host's statements that involve device or pinned variables.

   A statement is first planned: its own new text, and the steps that come
   before and after it.  Only then is it known what must go around all of them.
 */

#include "directives/fortran-cuda.h"
#include "common/cuda-fortran.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A statement, or the name of a variable to be placed.  */
struct step
{
  char *text;
  bool is_placement;
  unsigned placement;
};

struct plan
{
  struct host_code code;
  struct step *steps;
  size_t count;
  size_t before; /* How many come before the statement itself.  */
};

#define ADD_STEP(PLAN, ...)                                                    \
  ARRAY_PUSH ((PLAN)->steps, (PLAN)->count,                                    \
              ((struct step){ string_format (__VA_ARGS__), false, 0 }))

static const struct fortran_symbol *
symbol_of (const struct plan *plan, struct span designator)
{
  const struct rewriter *rewriter = plan->code.rewriter;
  return fortran_resolve (&rewriter->symbols, rewriter->scope, designator,
                          NULL);
}

/* Move OBJECT, which has just been allocated, if its attributes say so.  */
static bool
add_placement (struct plan *plan, const struct fortran_symbol *symbol,
               const char *object, unsigned placement)
{
  if (!symbol || !(symbol->flags & (SYMBOL_DEVICE | SYMBOL_PINNED)))
    return false;
  if (symbol->flags & SYMBOL_PINNED)
    placement |= ACCPLUG_PLACE_PINNED;
  /* A derived type may have default values.  */
  if (symbol->detail)
    placement |= ACCPLUG_PLACE_CONTENT;
  ARRAY_PUSH (plan->steps, plan->count,
              ((struct step){ string_format ("%s", object), true, placement }));
  return true;
}

/* Give TARGET, an allocatable array, the shape of SOURCE if it has another.  */
static void
plan_reallocation (struct plan *plan, const struct fortran_symbol *symbol,
                   const char *target, const char *source, bool keeps_bounds)
{
  char *bounds = string_format ("%s", "");
  for (unsigned axis = 1; axis <= fortran_rank_of (symbol); axis++)
    {
      char *longer = keeps_bounds
                         ? string_format ("%s,lbound(%s,%u,8):ubound(%s,%u,8)",
                                          bounds, source, axis, source, axis)
                         : string_format ("%s,accplug_cuda_extent(%s,%u_4)",
                                          bounds, source, axis);
      free (bounds);
      bounds = longer;
    }
  ADD_STEP (plan, "if(.not.accplug_cuda_fits(%s,%s))then", target, source);
  ADD_STEP (plan, "if(allocated(%s))deallocate(%s)", target, target);
  if (*bounds)
    ADD_STEP (plan, "allocate(%s(%s))", target, bounds + 1);
  else
    ADD_STEP (plan, "allocate(%s)", target);
  add_placement (plan, symbol, target, 0);
  ADD_STEP (plan, "end if");
  free (bounds);
}

/* Whether a subscript of DESIGNATOR is seen to be an array.  */
static bool
has_vector_subscript (const struct rewriter *rewriter, struct span designator)
{
  for (const char *next = designator.start; next < designator.end;
       next = *next == '(' ? fortran_skip_parentheses (next) : next + 1)
    for (struct span list = fortran_parenthesised (next), item;
         *next == '(' && fortran_next_item (&list, &item);)
      if (!fortran_find (item, ":")
          && (*item.start == '[' || strncmp (item.start, "(/", 2) == 0
              || fortran_is_array (&rewriter->symbols, rewriter->scope,
                                   fortran_designator (item.start))))
        return true;
  return false;
}

static bool
have_one_variable (struct span one, struct span other)
{
  size_t length = (size_t)(one.end - one.start);
  return strncmp (one.start, other.start, length) == 0
         && fortran_name (other.start).end <= other.start + length;
}

/* gfortran gives a callee the length of a string only if that has a name.  */
static bool
may_make_string (const char *expression)
{
  return strpbrk (expression, "'\"") || strstr (expression, "//")
         || strstr (expression, "trim(") || strstr (expression, "adjust")
         || strstr (expression, "repeat(");
}

static char *
plan_transfer (struct plan *plan, struct span left, struct span right)
{
  struct rewriter *rewriter = plan->code.rewriter;
  const struct fortran_symbol *symbol = symbol_of (plan, left);
  bool reallocates
      = symbol && (symbol->flags & SYMBOL_ALLOCATABLE) && left.end[-1] != ')';
  bool is_whole = right.start < right.end && right.end[-1] != ')'
                  && !component_of_several (rewriter, right)
                  && fortran_designator (right.start).end == right.end;
  /* The bounds of an array that we cannot see are out of reach.  */
  if (is_whole && reallocates && fortran_rank_of (symbol))
    reallocates = fortran_is_array (&rewriter->symbols, rewriter->scope, right);
  /* A part of the target must be read before that is freed.  */
  bool stays = is_device_data (rewriter, right)
               && !component_of_several (rewriter, right)
               && !(reallocates && have_one_variable (left, right));
  char *target = host_variable (&plan->code, left);
  char *source = stays ? host_variable (&plan->code, right)
                       : host_expression (&plan->code, right);
  bool is_named
      = !stays && ((reallocates && !is_whole) || may_make_string (source));
  /* The runtime takes an empty string for one that has lost its length.  */
  bool may_be_empty = strcmp (source, "''") == 0 || strcmp (source, "\"\"") == 0
                      || (strncmp (source, "trim(", strlen ("trim(")) == 0
                          && !*fortran_skip_parentheses (strchr (source, '(')));
  if (is_named)
    ADD_STEP (plan, "associate(accplug_source=>(%s%s))", source,
              may_be_empty ? "//' '" : "");
  const char *value = is_named ? "accplug_source" : source;
  if (reallocates)
    plan_reallocation (plan, symbol, target, value, is_whole);
  plan->before = plan->count;
  if (is_named)
    ADD_STEP (plan, "end associate");
  char *text = string_format ("call accplug_cuda_assign(%s,%s)", target, value);
  use_cuda_helpers (rewriter);
  free (target);
  free (source);
  return text;
}

static char *
plan_assignment (struct plan *plan, struct span left, struct span right)
{
  struct rewriter *rewriter = plan->code.rewriter;
  bool points = *right.start == '>';
  right.start += points;
  bool to_device = !points && is_device_data (rewriter, left);
  bool is_plain
      = !rewriter->masked_depth && !has_vector_subscript (rewriter, left);
  bool from_device = is_device_data (rewriter, right);
  if ((to_device && !is_plain)
      || (from_device && has_vector_subscript (rewriter, right)))
    rewriter_report (
        rewriter, rewriter->statement.first,
        string_format ("the host cannot use a mask or a vector subscript on "
                       "device data; put this in a 'kernels' construct"));
  else if (to_device
           || (from_device && is_plain && !points
               && fortran_is_array (&rewriter->symbols, rewriter->scope,
                                    right)))
    return plan_transfer (plan, left, right);
  char *target = host_variable (&plan->code, left);
  char *source = points && from_device ? host_variable (&plan->code, right)
                                       : host_expression (&plan->code, right);
  char *text = string_format ("%s=%s%s", target, points ? ">" : "", source);
  free (target);
  free (source);
  return text;
}

/* The value of the specifier NAME in LIST; its START is null if there is none.
 */
static struct span
specifier (struct span list, const char *name)
{
  for (struct span item; fortran_next_item (&list, &item);)
    {
      struct span keyword = fortran_take_keyword (&item);
      if (keyword.start && fortran_span_is (keyword, name))
        return item;
    }
  return (struct span){ NULL, NULL };
}

/* ITEM of an allocate statement, less its bounds.  */
static struct span
object_of (struct span item)
{
  const char *last = item.start;
  for (const char *percent;
       (percent = fortran_find ((struct span){ last, item.end }, "%"));)
    last = percent + 1;
  return (struct span){ item.start, fortran_name (last).end };
}

/* Add what must follow the allocation of ITEM, one of LIST.  */
static void
finish_allocation (struct plan *plan, struct span item, struct span list)
{
  struct span status = specifier (list, "stat"),
              source = specifier (list, "source");
  struct span pinned = specifier (list, "pinned");
  const struct fortran_symbol *symbol = symbol_of (plan, object_of (item));
  bool copies = source.start && is_device_data (plan->code.rewriter, source);
  if (!copies && !(symbol && (symbol->flags & (SYMBOL_DEVICE | SYMBOL_PINNED))))
    return;
  char *object = host_variable (&plan->code, object_of (item));
  use_cuda_helpers (plan->code.rewriter);
  if (status.start)
    ADD_STEP (plan, "if(%.*s==0)then", SPAN_ARGUMENTS (status));
  bool is_placed = add_placement (
      plan, symbol, object,
      (status.start ? ACCPLUG_PLACE_MAY_FAIL : 0)
          | (source.start && !copies ? ACCPLUG_PLACE_CONTENT : 0));
  if (copies)
    {
      char *value = host_variable (&plan->code, source);
      ADD_STEP (plan, "call accplug_cuda_assign(%s,%s)", object, value);
      free (value);
    }
  if (is_placed && pinned.start && (symbol->flags & SYMBOL_PINNED))
    ADD_STEP (plan, "%.*s=.not.accplug_cuda_failed()", SPAN_ARGUMENTS (pinned));
  if (is_placed && status.start && (symbol->flags & SYMBOL_DEVICE))
    {
      ADD_STEP (plan, "if(accplug_cuda_failed())%.*s=2",
                SPAN_ARGUMENTS (status));
      ADD_STEP (plan, "if(%.*s/=0)deallocate(%s)", SPAN_ARGUMENTS (status),
                object);
    }
  if (status.start)
    ADD_STEP (plan, "end if");
  free (object);
}

/* The new text of LIST, which an allocate statement's parentheses hold.  A
   source on the device becomes a mold.  */
static char *
plan_allocation (struct plan *plan, struct span list)
{
  const char *colons = fortran_find (list, "::");
  char *text = fortran_copy (
      (struct span){ list.start, colons ? colons + 2 : list.start });
  const char *separator = "";
  if (colons)
    list.start = colons + 2;
  for (struct span rest = list, item; fortran_next_item (&rest, &item);)
    {
      struct span keyword = fortran_take_keyword (&item);
      bool stays = !keyword.start || is_device_data (plan->code.rewriter, item);
      if (!keyword.start)
        finish_allocation (plan, item, list);
      else if (fortran_span_is (keyword, "pinned"))
        continue;
      else if (stays && fortran_span_is (keyword, "source"))
        keyword = fortran_whole ("mold");
      char *value = stays ? host_variable (&plan->code, item)
                          : host_expression (&plan->code, item);
      char *longer = keyword.start
                         ? string_format ("%s%s%.*s=%s", text, separator,
                                          SPAN_ARGUMENTS (keyword), value)
                         : string_format ("%s%s%s", text, separator, value);
      free (value);
      free (text);
      text = longer;
      separator = ",";
    }
  return text;
}

/* Given a device variable, cudaMalloc allocates it and cudaFree deallocates it.
   If CALL is one of those, add those steps and return the text of its status.
 */
static char *
plan_memory_call (struct plan *plan, struct span call)
{
  struct span name = fortran_name (call.start), variable, count;
  struct span list = fortran_parenthesised (name.end);
  bool frees = fortran_span_is (name, "cudafree");
  if (!(frees || fortran_span_is (name, "cudamalloc"))
      || !fortran_next_item (&list, &variable)
      || fortran_next_item (&list, &count) == frees)
    return NULL;
  fortran_take_keyword (&variable);
  const struct fortran_symbol *symbol = symbol_of (plan, variable);
  if (!symbol || !(symbol->flags & SYMBOL_DEVICE) || variable.end[-1] == ')'
      || !(symbol->flags & (SYMBOL_ALLOCATABLE | SYMBOL_POINTER)))
    return NULL;
  const char *test
      = symbol->flags & SYMBOL_POINTER ? "associated" : "allocated";
  char *object = host_variable (&plan->code, variable);
  if (frees || (symbol->flags & SYMBOL_ALLOCATABLE))
    ADD_STEP (plan, "if(%s(%s))deallocate(%s)", test, object, object);
  if (!frees)
    {
      fortran_take_keyword (&count);
      char *extent = host_expression (&plan->code, count);
      use_cuda_helpers (plan->code.rewriter);
      ADD_STEP (plan, "allocate(%s(%s))", object, extent);
      add_placement (plan, symbol, object, ACCPLUG_PLACE_MAY_FAIL);
      ADD_STEP (plan, "if(accplug_cuda_failed())deallocate(%s)", object);
      free (extent);
    }
  char *status = frees ? string_format ("0_4")
                       : string_format ("merge(0_4,2_4,%s(%s))", test, object);
  free (object);
  return status;
}

/* The same for each such call in PART of the current statement.  */
static void
plan_memory_calls (struct plan *plan, struct span part)
{
  const struct fortran_statement *statement = &plan->code.rewriter->statement;
  char *bare = fortran_without_strings (statement->text);
  size_t length = strlen (bare), end = (size_t)(part.end - statement->text);
  for (size_t at = (size_t)(part.start - statement->text); at < end; at++)
    {
      if (!at || !strchr ("(=,.+-*/<>[", bare[at - 1]) || bare[at] != 'c')
        continue;
      struct span call
          = fortran_designator (strchr (statement->text, 0) - (length - at));
      size_t last = at + (size_t)(call.end - call.start) - 1;
      char *status = bare[last] == ')' ? plan_memory_call (plan, call) : NULL;
      if (status)
        {
          patch_span (plan->code.rewriter, call, status);
          at = last;
        }
    }
  free (bare);
  plan->before = plan->count;
}

static void
respell_call (struct plan *plan, const char *text)
{
  struct span call = fortran_designator (text), name = fortran_name (text);
  bool starts = fortran_span_is (name, "cudaprofilerstart");
  /* Programs call these two both as functions and as subroutines.  */
  if (starts || fortran_span_is (name, "cudaprofilerstop"))
    {
      use_cuda_helpers (plan->code.rewriter);
      patch_span (plan->code.rewriter, call,
                  string_format (" accplug_cuda_hold(logical(accplug_%s_"
                                 "profiler()==0,4))",
                                 starts ? "start" : "stop"));
    }
  else if (call.end != text && call.end[-1] == ')')
    patch_span (plan->code.rewriter, call, host_call (&plan->code, call));
}

static void
respell_values (struct plan *plan, struct span values)
{
  patch_span (plan->code.rewriter, values,
              host_expression (&plan->code, values));
}

/* The new text of LIST, which an associate statement's parentheses hold.  A
   variable stays where it is, and needs no host_data.  */
static char *
plan_associations (struct plan *plan, struct span list)
{
  char *text = string_format ("%s", "");
  for (struct span item; fortran_next_item (&list, &item);)
    {
      const char *arrow = fortran_find (item, "=>");
      struct span selector = { arrow ? arrow + 2 : item.start, item.end };
      struct host_code apart = { .rewriter = plan->code.rewriter };
      char *value = is_device_data (apart.rewriter, selector)
                        ? host_variable (&apart, selector)
                        : host_expression (&apart, selector);
      char *longer = string_format ("%s%s%.*s%s", text, *text ? "," : "",
                                    (int)(selector.start - item.start),
                                    item.start, value);
      fortran_table_free (&apart.fixed);
      free (value);
      free (text);
      text = longer;
    }
  return text;
}

void
forbid_values (struct rewriter *rewriter, struct span text)
{
  struct host_code apart = { .rewriter = rewriter };
  char *respelled = host_expression (&apart, text);
  if (strstr (respelled, "accplug_cuda_bytes("))
    rewriter_report (rewriter, rewriter->statement.first,
                     string_format ("the host cannot use a device variable "
                                    "here; assign to or from a host variable"));
  fortran_table_free (&apart.fixed);
  free (respelled);
}

static void
forbid_values_in_bounds (const struct fortran_entity *entity, void *rewriter)
{
  const char *shared = fortran_find (entity->attributes, ",dimension(");
  const char *open = *entity->name.end == '(' ? entity->name.end
                     : shared                 ? strchr (shared, '(')
                                              : NULL;
  if (open)
    forbid_values (rewriter, fortran_parenthesised (open));
}

/* Step over the keyword of a statement whose values are not re-spelled.  */
static bool
skip_rare_keyword (const char **text)
{
  static const char *const words[]
      = { "read",      "open",  "close",   "inquire", "rewind",
          "backspace", "flush", "endfile", "stop",    "errorstop",
          "pause",     "wait",  "return",  "namelist" };
  for (size_t index = 0; index < sizeof words / sizeof *words; index++)
    if (fortran_skip (text, words[index]))
      return true;
  return false;
}

static bool
is_arithmetic_if (const char *text)
{
  return fortran_skip (&text, "if(")
         && isdigit ((unsigned char)*fortran_skip_parentheses (text - 1));
}

/* Step over "do while(", with any label between its words.  */
static bool
skip_do_while (const char **text)
{
  const char *rest = *text;
  if (!fortran_skip (&rest, "do"))
    return false;
  rest += strspn (rest, "0123456789,");
  if (!fortran_skip (&rest, "while("))
    return false;
  *text = rest;
  return true;
}

/* Re-spell the statement from ACTION on.  Return whether it opens or continues
   a construct.  */
static bool
respell_action (struct plan *plan, const char *action)
{
  struct rewriter *rewriter = plan->code.rewriter;
  struct span whole = fortran_whole (action);
  const char *left = fortran_designator (action).end;
  const char *text = fortran_skip_construct_name (action);
  struct fortran_do loop;
  bool is_counted = fortran_parse_do (action, &loop) && loop.index_count;
  if (is_counted && !loop.concurrent)
    respell_values (plan, fortran_whole (strchr (text, '=') + 1));
  else if (is_counted)
    {
      /* With stdpar, the device tests the mask.  */
      if (loop.mask.start && !rewriter->stdpar)
        loop.indices.end = loop.mask.end;
      respell_values (plan, loop.indices);
    }
  else if (left != action && *left == '=' && fortran_is_assignment (action))
    {
      patch_span (rewriter, whole,
                  plan_assignment (plan, (struct span){ action, left },
                                   fortran_whole (left + 1)));
      return false;
    }
  else if (fortran_skip (&text, "where(") || fortran_skip (&text, "elsewhere(")
           || fortran_skip (&text, "forall("))
    {
      size_t open = (size_t)(text - 1 - rewriter->statement.text);
      rewriter->masked_depth++;
      respell_action (plan, fortran_skip_parentheses (text - 1));
      rewriter->masked_depth--;
      respell_values (plan,
                      fortran_parenthesised (rewriter->statement.text + open));
      return fortran_opens_masked_block (rewriter->statement.text);
    }
  else if (fortran_skip (&text, "elseif(") || skip_do_while (&text)
           || fortran_skip (&text, "selectcase("))
    respell_values (plan, fortran_parenthesised (text - 1));
  else
    {
      if (fortran_skip (&text, "call"))
        respell_call (plan, text);
      else if (fortran_skip (&text, "allocate("))
        patch_span (rewriter, fortran_parenthesised (text - 1),
                    plan_allocation (plan, fortran_parenthesised (text - 1)));
      else if (fortran_skip (&text, "print") || fortran_skip (&text, "write"))
        respell_values (plan, fortran_whole (text));
      /* Any other "if" has had its condition re-spelled.  */
      else if (is_arithmetic_if (text))
        respell_values (plan, fortran_parenthesised (strchr (text, '(')));
      else if (fortran_skip (&text, "goto("))
        respell_values (plan,
                        fortran_whole (fortran_skip_parentheses (text - 1)));
      else if (fortran_skip (&text, "associate("))
        patch_span (rewriter, fortran_parenthesised (text - 1),
                    plan_associations (plan, fortran_parenthesised (text - 1)));
      else if (skip_rare_keyword (&text))
        forbid_values (rewriter, fortran_whole (text));
      else
        fortran_visit_entities (action, forbid_values_in_bounds, rewriter);
      return false;
    }
  return true;
}

static void
write_steps (struct plan *plan, struct pen pen, size_t first, size_t last)
{
  struct rewriter *rewriter = plan->code.rewriter;
  for (size_t index = first; index < last; index++)
    {
      struct step step = plan->steps[index];
      struct directive *directive
          = step.is_placement ? rewriter_parse (
                rewriter, string_format ("enter data create(%s)", step.text),
                rewriter->statement.first)
                              : NULL;
      if (directive)
        {
          size_t site = add_site (rewriter, SITE_PLACEMENT, directive);
          site_at (rewriter, site)->placement = step.placement;
          write_marker (rewriter, pen, site);
        }
      else if (!step.is_placement)
        WRITE (pen, "%s", step.text);
      free (step.text);
    }
}

static void
open_host_data (struct rewriter *rewriter, const struct fortran_table *names)
{
  char *text = string_format ("host_data");
  for (size_t index = 0; index < names->count; index++)
    append_clause (&text, "use_device",
                   fortran_whole (names->items[index].name));
  put_directive (rewriter, text);
}

/* The label goes outside all that is written: after it, if it ends a DO.  */
static void
move_label (struct rewriter *rewriter, struct pen pen, bool is_after)
{
  unsigned label = rewriter->statement.label;
  const struct frame *frame = top_frame (rewriter);
  if (!label || rewriter->has_moved_label
      || is_after != (frame && frame->is_do && frame->label == label))
    return;
  fortran_insert (pen.edits, pen.where, pen.blamed, label,
                  string_format ("continue"));
  rewriter->has_moved_label = rewriter->statement.is_patched = true;
}

/* Write all of PLAN's steps before the current statement.  */
static void
write_ahead (struct plan *plan)
{
  struct rewriter *rewriter = plan->code.rewriter;
  struct pen pen = before_statement (rewriter);
  size_t open_frames = rewriter->frame_count;
  move_label (rewriter, pen, false);
  if (plan->code.fixed.count)
    open_host_data (rewriter, &plan->code.fixed);
  write_steps (plan, pen, 0, plan->count);
  if (rewriter->frame_count > open_frames)
    close_frame (rewriter, pen);
}

static void
write_plan (struct plan *plan)
{
  struct rewriter *rewriter = plan->code.rewriter;
  struct pen before = before_statement (rewriter),
             after = after_statement (rewriter);
  size_t open_frames = rewriter->frame_count;
  move_label (rewriter, before, false);
  if (plan->code.fixed.count)
    open_host_data (rewriter, &plan->code.fixed);
  struct span condition;
  const char *text = rewriter->statement.text;
  const char *action = fortran_action (text, &condition);
  bool is_conditional = plan->count && condition.start;
  if (is_conditional)
    {
      WRITE (before, "if(%.*s)then", SPAN_ARGUMENTS (condition));
      patch_span (rewriter, (struct span){ text, action },
                  string_format ("%s", ""));
    }
  write_steps (plan, before, 0, plan->before);
  write_steps (plan, after, plan->before, plan->count);
  if (is_conditional)
    WRITE (after, "end if");
  if (rewriter->frame_count > open_frames)
    close_frame (rewriter, after);
  move_label (rewriter, after, true);
}

static void
plan_free (struct plan *plan)
{
  free (plan->steps);
  fortran_table_free (&plan->code.fixed);
}

/* The condition of the current statement, if that is an "if" of either form;
   else a null START.  */
static struct span
condition_of (const struct rewriter *rewriter)
{
  const char *text = fortran_skip_construct_name (rewriter->statement.text);
  struct span condition;
  fortran_action (rewriter->statement.text, &condition);
  return fortran_skip (&text, "if(")
                 && strcmp (fortran_skip_parentheses (text - 1), "then") == 0
             ? fortran_parenthesised (text - 1)
             : condition;
}

/* A condition that needs steps or host_data is worked out ahead, and the
   runtime holds its value.  */
static void
respell_if (struct rewriter *rewriter)
{
  struct plan plan = { .code.rewriter = rewriter };
  plan_memory_calls (&plan, condition_of (rewriter));
  char *value = host_expression (&plan.code, condition_of (rewriter));
  if (plan.count || plan.code.fixed.count)
    {
      use_cuda_helpers (rewriter);
      ADD_STEP (&plan, "call accplug_cuda_hold(logical(%s,4))", value);
      write_ahead (&plan);
      free (value);
      value = string_format ("accplug_cuda_held()");
    }
  patch_span (rewriter, condition_of (rewriter), value);
  plan_free (&plan);
}

void
respell_host_statement (struct rewriter *rewriter)
{
  struct plan plan = { .code.rewriter = rewriter };
  struct span condition;
  if (condition_of (rewriter).start)
    respell_if (rewriter);
  plan_memory_calls (&plan, fortran_whole (fortran_action (
                                rewriter->statement.text, &condition)));
  bool is_construct = respell_action (
      &plan, fortran_action (rewriter->statement.text, &condition));
  if (is_construct && plan.count)
    rewriter_report (rewriter, rewriter->statement.first,
                     string_format ("a device variable cannot be allocated or "
                                    "freed here; make the call in an "
                                    "assignment"));
  else if (is_construct && plan.code.fixed.count)
    rewriter_report (
        rewriter, rewriter->statement.first,
        string_format (
            "the device variable '%s' has a fixed size, so it cannot "
            "be an argument here; make the call in an assignment",
            plan.code.fixed.items->name));
  if (plan.count || (plan.code.fixed.count && !is_construct))
    write_plan (&plan);
  plan_free (&plan);
}

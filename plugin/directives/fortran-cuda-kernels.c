/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Translate "!$cuf kernel do" into "parallel loop", and CUDA's atomic functions
   into "atomic capture".

   Its grid and block are dropped, since the scheduler chooses its own.  Its
   reductions need no clause in either language.  */

#include "directives/fortran-cuda.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Whether STATEMENT may update a whole variable from its own value.  */
static bool
may_reduce (const char *statement)
{
  struct span condition;
  const char *action = fortran_action (statement, &condition);
  struct span name = fortran_name (action);
  if (*name.end != '=' || !fortran_is_assignment (action))
    return false;
  size_t length = (size_t)(name.end - action);
  for (const char *next = statement; *next;)
    {
      struct span other = fortran_name (next);
      if (next != action && other.end == next + length
          && strncmp (next, action, length) == 0)
        return true;
      next = other.end + (other.end == next);
    }
  return false;
}

/* Whether the loop after the current directive may have a reduction.  One that
   ends at a label is taken to go on to the next "end do".  */
static bool
loop_may_reduce (const struct rewriter *rewriter)
{
  struct fortran_position cursor = rewriter->statement.end;
  bool is_found = false;
  int depth = 0;
  for (struct fortran_statement next;
       fortran_read (rewriter->edits.source, &cursor, &next);)
    {
      struct fortran_do loop;
      if (!next.sentinel)
        {
          depth += fortran_parse_do (next.text, &loop);
          depth -= !fortran_is_assignment (next.text)
                   && strncmp (next.text, "enddo", strlen ("enddo")) == 0;
          is_found |= may_reduce (next.text);
        }
      fortran_statement_free (&next);
      if (is_found || depth <= 0)
        break;
    }
  return is_found;
}

/* The stream among the launch's CONFIGURATION; its START is null for none.  */
static struct span
stream_of (struct span configuration)
{
  unsigned position = 0;
  for (struct span item; fortran_next_item (&configuration, &item); position++)
    {
      struct span keyword = fortran_take_keyword (&item);
      if (keyword.start ? fortran_span_is (keyword, "stream") : position == 3)
        return item;
    }
  return (struct span){ NULL, NULL };
}

void
handle_cuf (struct rewriter *rewriter)
{
  const char *text = rewriter->statement.text, *end;
  fortran_remove (&rewriter->edits, &rewriter->statement);
  bool is_kernel = fortran_skip (&text, "kerneldo"), reduces = false;
  char *directive = string_format ("parallel loop");
  struct span stream = { NULL, NULL };
  if (*text == '(')
    append_clause (&directive, "collapse", fortran_parenthesised (text));
  text = fortran_skip_parentheses (text);
  if (strncmp (text, "<<<", 3) == 0 && (end = strstr (text, ">>>")))
    {
      stream = stream_of ((struct span){ text + 3, end });
      text = end + 3;
    }
  while (fortran_skip (&text, ",") || fortran_skip (&text, "reduce(")
         || fortran_skip (&text, "reduction("))
    if (text[-1] == '(')
      {
        append_clause (&directive, "reduction",
                       fortran_parenthesised (text - 1));
        text = fortran_skip_parentheses (text - 1);
        reduces = true;
      }
  if (!is_kernel || *text)
    {
      rewriter_report (
          rewriter, rewriter->statement.first,
          string_format ("expected '!$cuf kernel do(N) <<<GRID, "
                         "BLOCK, 0, STREAM>>> reduce(OP:LIST)', or "
                         "a part of that"));
      free (directive);
      return;
    }
  if (stream.start)
    {
      /* The host may use the result of a reduction at once.  */
      char *queue
          = string_format ("accplug_queue_of(%.*s)", SPAN_ARGUMENTS (stream));
      append_clause (&directive,
                     reduces || loop_may_reduce (rewriter) ? "wait" : "async",
                     fortran_whole (queue));
      free (queue);
      use_cuda_helpers (rewriter);
    }
  put_directive (rewriter, directive);
}

static bool
names_variable (const struct directive *directive, const char *name)
{
  for (size_t index = 0; index < directive->term_count; index++)
    if (directive->terms[index].kind == TERM_OBJECT
        && strcasecmp (directive->terms[index].text, name) == 0)
      return true;
  return false;
}

static void
add_device_scalars (struct rewriter *rewriter, size_t site)
{
  const struct directive *directive = site_at (rewriter, site)->directive;
  char *clauses = NULL;
  for (const struct fortran_scope *scope = rewriter->scope; scope;
       scope = scope->host)
    for (size_t index = 0; index < scope->symbols.count; index++)
      {
        const struct fortran_symbol *symbol = &scope->symbols.items[index];
        struct span name = fortran_whole (symbol->name);
        if ((symbol->flags & (SYMBOL_DEVICE | SYMBOL_ARRAY | SYMBOL_VALUE))
                == SYMBOL_DEVICE
            && fortran_home_of (rewriter->scope, name) == scope
            && !names_variable (directive, symbol->name))
          append_clause (&clauses, "present", name);
      }
  if (clauses)
    extend_directive (rewriter, site, clauses);
  free (clauses);
}

/* TEXT as a statement would have it.  The caller frees it.  */
static char *
as_in_statement (const char *text)
{
  char *result = memory_allocate (strlen (text) + 1), *end = result;
  for (; *text; text++)
    if (!isspace ((unsigned char)*text))
      *end++ = (char)tolower ((unsigned char)*text);
  return result;
}

/* A device variable of fixed size has a host's address, which "present" turns
   into the device's.  That clause leaves a device's address as it is.  */
static void
respell_deviceptr (struct directive *directive, const struct term *term)
{
  static const char old[] = "deviceptr", fresh[sizeof old] = "present  ";
  struct parsed_clause *clause = &directive->clauses[term->clause];
  while (term > directive->terms && term[-1].clause == term->clause)
    term--;
  for (size_t at = term->offset; clause->kind != CLAUSE_PRESENT && at--;)
    if (strncasecmp (directive->text + at, old, sizeof old - 1) == 0)
      {
        memcpy (directive->text + at, fresh, sizeof old - 1);
        clause->kind = CLAUSE_PRESENT;
      }
}

void
fit_clauses_to_cuda (struct rewriter *rewriter, size_t site)
{
  if (!rewriter->symbols.cuda)
    return;
  if (directive_is_compute (site_at (rewriter, site)->directive->kind))
    add_device_scalars (rewriter, site);
  struct directive *directive = site_at (rewriter, site)->directive;
  bool is_on_host = directive_is_compute (directive->kind)
                    || directive->kind == DIRECTIVE_DATA;
  for (size_t index = 0; index < directive->term_count; index++)
    {
      const struct term *term = &directive->terms[index];
      enum clause_kind kind = directive->clauses[term->clause].kind;
      char *text = as_in_statement (term->text);
      unsigned device = 0;
      if (term->kind == TERM_OBJECT)
        fortran_resolve (&rewriter->symbols, rewriter->scope,
                         fortran_whole (text), &device);
      bool is_fixed = fortran_is_fixed_on_device (device);
      if (is_fixed && kind == CLAUSE_DEVICEPTR)
        respell_deviceptr (directive, term);
      else if (is_on_host
               && (term->kind == TERM_OBJECT
                       ? is_fixed && kind == CLAUSE_FIRSTPRIVATE
                       : term->kind != TERM_COMMON))
        forbid_values (rewriter, fortran_whole (text));
      free (text);
    }
}

/* The new value that the atomic function NAME gives TARGET, which the caller
   frees; null if NAME is no such function.  */
static char *
atomic_result (struct span name, struct span target, struct span operand)
{
  static const struct
  {
    const char *name, *function, *between;
  } atomics[] = { { "atomicadd", "", "+" },     { "atomicsub", "", "-" },
                  { "atomicmax", "max", "," },  { "atomicmin", "min", "," },
                  { "atomicand", "iand", "," }, { "atomicor", "ior", "," },
                  { "atomicxor", "ieor", "," } };
  if (fortran_span_is (name, "atomicexch"))
    return fortran_copy (operand);
  for (size_t index = 0; index < sizeof atomics / sizeof *atomics; index++)
    if (fortran_span_is (name, atomics[index].name))
      return string_format (*atomics[index].function ? "%s(%.*s%s%.*s)"
                                                     : "%s%.*s%s(%.*s)",
                            atomics[index].function, SPAN_ARGUMENTS (target),
                            atomics[index].between, SPAN_ARGUMENTS (operand));
  return NULL;
}

void
respell_atomic_call (struct rewriter *rewriter)
{
  struct span condition, target, operand;
  const char *action = fortran_action (rewriter->statement.text, &condition);
  struct span old = fortran_designator (action);
  if (*old.end != '=' || !fortran_is_assignment (action)
      || rewriter->statement.label)
    return;
  struct span name = fortran_name (old.end + 1);
  struct span list = fortran_parenthesised (name.end);
  if (*fortran_skip_parentheses (name.end)
      || fortran_home_of (rewriter->scope, name)
      || !fortran_next_item (&list, &target)
      || !fortran_next_item (&list, &operand))
    return;
  /* The operand may read the variable that gets the old value.  */
  char *result
      = atomic_result (name, target, fortran_whole ("accplug_operand"));
  if (!result)
    return;
  struct pen pen = before_statement (rewriter);
  fortran_remove (&rewriter->edits, &rewriter->statement);
  if (condition.start)
    WRITE (pen, "if(%.*s)then", SPAN_ARGUMENTS (condition));
  WRITE (pen, "associate(accplug_operand=>((%.*s)))", SPAN_ARGUMENTS (operand));
  put_directive (rewriter, string_format ("atomic capture"));
  pen = after_statement (rewriter);
  WRITE (pen, "%.*s=%.*s", SPAN_ARGUMENTS (old), SPAN_ARGUMENTS (target));
  WRITE (pen, "%.*s=%s", SPAN_ARGUMENTS (target), result);
  if (is_atomic (rewriter, top_frame (rewriter)))
    close_frame (rewriter, pen);
  WRITE (pen, "end associate");
  if (condition.start)
    WRITE (pen, "end if");
  free (result);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Translate OpenMP's target directives into OpenACC's, so that both use one
   present table, as they do under nvfortran.

   In: a directive without blanks.  Out: the directives that mean the same, or a
   refusal.  None is left to GCC, which would keep a second copy of the data. */

#include "directives/fortran-parts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The words of a directive's name.  */
enum
{
  TARGET = 1,
  ENTER = 2,
  EXIT = 4,
  DATA = 8,
  UPDATE = 16,
  TEAMS = 32,
  DISTRIBUTE = 64,
  PARALLEL = 128,
  DO = 256,
  SIMD = 512,
  LOOP = 1024,
  ANY_LOOP = DISTRIBUTE | DO | SIMD | LOOP
};

/* The clauses of each directive that one of OpenMP's may need.  */
struct translation
{
  unsigned words;
  char *main, *condition;
  char *deleted, *addresses;
  bool is_refused;
};

static unsigned
take_words (const char **text)
{
  static const char *const words[]
      = { "target",     "enter",    "exit", "data", "update", "teams",
          "distribute", "parallel", "do",   "simd", "loop" };
  unsigned found = 0;
  for (size_t index = 0; index < sizeof words / sizeof *words; index++)
    if (strncmp (*text, "simdlen(", strlen ("simdlen(")) != 0
        && fortran_skip (text, words[index]))
      found |= 1U << index;
  return found;
}

static void
refuse (struct rewriter *rewriter, const char *kind, struct span text)
{
  rewriter_report (
      rewriter, rewriter->statement.first,
      string_format ("OpenMP's %s '%.*s' is not supported where OpenMP shares "
                     "OpenACC's device data; write this in OpenACC",
                     kind, SPAN_ARGUMENTS (text)));
}

static bool
translate_map (struct translation *out, struct span list)
{
  const char *colon = fortran_find (list, ":");
  struct span type = fortran_whole ("tofrom");
  bool is_always = false;
  if (colon)
    {
      type = (struct span){ list.start, colon };
      list.start = colon + 1;
      is_always = fortran_skip (&type.start, "always");
      fortran_skip (&type.start, ",");
    }
  bool is_to = fortran_span_is (type, "to");
  bool is_from = fortran_span_is (type, "from");
  bool is_both = fortran_span_is (type, "tofrom");
  if (out->words & ENTER)
    is_to |= is_both;
  if (out->words & EXIT)
    is_from |= is_both;

  if (is_to || is_from || is_both)
    {
      char *items = string_format ("%s%.*s", is_always ? "always:" : "",
                                   SPAN_ARGUMENTS (list));
      append_clause (&out->main,
                     is_to     ? "copyin"
                     : is_from ? "copyout"
                               : "copy",
                     fortran_whole (items));
      free (items);
    }
  else if (fortran_span_is (type, "alloc"))
    append_clause (&out->main, "create", list);
  else if (fortran_span_is (type, "release"))
    append_clause (&out->main, "delete", list);
  else if (fortran_span_is (type, "delete") && (out->words & EXIT))
    append_clause (&out->deleted, "delete", list);
  else
    return false;
  return true;
}

static void
translate_if (struct translation *out, struct span condition)
{
  const char *colon = fortran_find (condition, ":");
  if (!(out->words & TARGET) || (colon && *condition.start != 't'))
    return;
  if (colon)
    condition.start = colon + 1;
  append_clause (&out->condition, "if", condition);
}

/* OpenMP gives the address that a C pointer holds, and OpenACC its own.  */
static bool
has_c_pointer (const struct rewriter *rewriter, struct span list)
{
  for (struct span item; fortran_next_item (&list, &item);)
    {
      const struct fortran_symbol *symbol
          = fortran_resolve (&rewriter->symbols, rewriter->scope, item, NULL);
      if (symbol && symbol->detail && strcmp (symbol->detail, "c_ptr") == 0)
        return true;
    }
  return false;
}

/* Return false for a clause that has no counterpart.  */
static bool
translate_clause (struct rewriter *rewriter, struct translation *out,
                  struct span name, struct span list)
{
  /* A null counterpart is that of a hint.  */
  static const struct
  {
    const char *name, *counterpart;
  } clauses[] = { { "to", "device" },
                  { "from", "self" },
                  { "private", "private" },
                  { "firstprivate", "firstprivate" },
                  { "reduction", "reduction" },
                  { "collapse", "collapse" },
                  { "is_device_ptr", "deviceptr" },
                  { "has_device_addr", "deviceptr" },
                  { "aligned", NULL },
                  { "bind", NULL },
                  { "default", NULL },
                  { "dist_schedule", NULL },
                  { "num_teams", NULL },
                  { "num_threads", NULL },
                  { "order", NULL },
                  { "proc_bind", NULL },
                  { "safelen", NULL },
                  { "schedule", NULL },
                  { "shared", NULL },
                  { "simdlen", NULL },
                  { "thread_limit", NULL } };
  if (fortran_span_is (name, "map"))
    return translate_map (out, list);
  if (fortran_span_is (name, "if"))
    translate_if (out, list);
  else if (fortran_span_is (name, "depend"))
    WRITE (before_statement (rewriter), "!$omp taskwait");
  else if (fortran_span_is (name, "use_device_addr")
           || (fortran_span_is (name, "use_device_ptr")
               && !has_c_pointer (rewriter, list)))
    append_clause (&out->addresses, "use_device", list);
  else if (fortran_span_is (name, "num_teams") && !(out->words & ANY_LOOP))
    append_clause (&out->main, "num_gangs", list);
  else
    {
      size_t index = 0, count = sizeof clauses / sizeof *clauses;
      while (index < count && !fortran_span_is (name, clauses[index].name))
        index++;
      if (index < count && clauses[index].counterpart)
        append_clause (&out->main, clauses[index].counterpart, list);
      return index < count;
    }
  return true;
}

static void
translate_clauses (struct rewriter *rewriter, struct translation *out,
                   const char *text)
{
  while (*text && !out->is_refused)
    {
      /* Work that may be deferred may also be done at once.  */
      if (fortran_skip (&text, ",") || fortran_skip (&text, "nowait"))
        continue;
      struct span name = fortran_name (text);
      const char *end = fortran_skip_parentheses (name.end);
      out->is_refused = *name.end != '('
                        || !translate_clause (rewriter, out, name,
                                              fortran_parenthesised (name.end));
      if (out->is_refused)
        refuse (rewriter, "clause",
                end == text ? fortran_whole (text)
                            : (struct span){ text, end });
      text = end;
    }
}

/* Put the directive NAME with CLAUSES and OUT's condition.  */
static void
put (struct rewriter *rewriter, const struct translation *out, const char *name,
     const char *clauses)
{
  if (clauses)
    put_directive (rewriter,
                   string_format ("%s%s%s", name, clauses,
                                  out->condition ? out->condition : ""));
}

/* OpenMP passes over data that is absent, hence "if_present".  */
static void
put_data_directives (struct rewriter *rewriter, const struct translation *out)
{
  size_t open = rewriter->frame_count;
  put (rewriter, out,
       out->words & ENTER    ? "enter data"
       : out->words & EXIT   ? "exit data"
       : out->words & UPDATE ? "update if_present"
                             : "data",
       out->main);
  put (rewriter, out, "exit data finalize", out->deleted);
  put (rewriter, out, "host_data if_present", out->addresses);
  if (rewriter->frame_count == open + 2)
    top_frame (rewriter)->is_second = true;
}

static const char *
compute_name (unsigned words)
{
  if (!(words & TARGET))
    return words & (DISTRIBUTE | LOOP) ? "loop independent"
           : words & DO                ? "loop vector"
                                       : "loop seq";
  if (words & (DISTRIBUTE | DO | LOOP))
    return "parallel loop independent";
  return words & SIMD    ? "parallel loop seq"
         : words & TEAMS ? "parallel"
                         : "parallel num_gangs(1)";
}

/* "teams" must be all that its "target" holds, so the two are one construct. */
static void
take_teams (struct rewriter *rewriter, struct translation *out)
{
  struct fortran_position cursor = rewriter->statement.end;
  struct fortran_statement next;
  if (!fortran_read (rewriter->edits.source, &cursor, &next))
    return;
  const char *text = next.text;
  unsigned words = next.sentinel == SENTINEL_OMP ? take_words (&text) : 0;
  if ((words & (TARGET | TEAMS)) == TEAMS)
    {
      out->words |= words;
      translate_clauses (rewriter, out, text);
      rewriter->has_taken_teams = true;
    }
  fortran_statement_free (&next);
}

static void
translate (struct rewriter *rewriter, unsigned words, const char *clauses)
{
  struct translation out = { .words = words };
  if (words == TARGET)
    take_teams (rewriter, &out);
  translate_clauses (rewriter, &out, clauses);
  if (!out.is_refused && (words & (DATA | UPDATE)))
    put_data_directives (rewriter, &out);
  else if (!out.is_refused)
    {
      if (words & TARGET)
        rewriter->target_site = rewriter->result.site_count;
      put (rewriter, &out, compute_name (out.words), out.main ? out.main : "");
    }
  char *texts[] = { out.main, out.condition, out.deleted, out.addresses };
  for (size_t index = 0; index < sizeof texts / sizeof *texts; index++)
    free (texts[index]);
}

static bool
is_in_target (const struct rewriter *rewriter)
{
  for (size_t index = 0; index < rewriter->frame_count; index++)
    if (rewriter->frames[index].site == rewriter->target_site)
      return rewriter->target_site != NO_SITE;
  return false;
}

/* A loop has ended by itself, and "teams" ends with its "target".  */
static void
translate_end (struct rewriter *rewriter, unsigned words)
{
  const struct frame *frame = top_frame (rewriter);
  if (words & DATA)
    {
      if (frame && !frame->is_do
          && kind_of (rewriter, frame) == DIRECTIVE_HOST_DATA)
        {
          bool has_data = frame->is_second;
          put_directive (rewriter, string_format ("end host_data"));
          if (!has_data)
            return;
        }
      put_directive (rewriter, string_format ("end data"));
    }
  else if ((words & (TARGET | ANY_LOOP)) == TARGET && is_in_target (rewriter))
    put_directive (rewriter, string_format ("end parallel"));
}

/* The names may be declared later, so they only get a flag for now.  */
static void
note_declare_target (struct rewriter *rewriter, const char *text)
{
  if (!*text)
    put_directive (rewriter, string_format ("routine seq"));
  while (*text && rewriter->scope)
    {
      struct span name = fortran_name (text);
      if (*name.end != '(' || fortran_span_is (name, "link")
          || name.end[1] == '/')
        {
          refuse (rewriter, "clause", fortran_whole (text));
          return;
        }
      for (struct span list = fortran_parenthesised (name.end), item;
           fortran_next_item (&list, &item);)
        fortran_table_add (&rewriter->scope->symbols, item, SYMBOL_TARGET,
                           fortran_whole (""));
      text = fortran_skip_parentheses (name.end);
      fortran_skip (&text, ",");
    }
}

void
finish_declare_target (struct rewriter *rewriter)
{
  const struct fortran_scope *scope = rewriter->scope;
  for (size_t index = 0; index < scope->symbols.count; index++)
    {
      const struct fortran_symbol *symbol = &scope->symbols.items[index];
      if (!(symbol->flags & SYMBOL_TARGET))
        continue;
      /* A procedure that has no directive is compiled for devices anyway.  */
      if (scope->name && strcmp (scope->name, symbol->name) == 0)
        put_directive (rewriter, string_format ("routine seq"));
      else if (symbol->flags & SYMBOL_TYPED)
        put_directive (
            rewriter,
            string_format ("declare %s(%s)",
                           symbol->flags & (SYMBOL_ALLOCATABLE | SYMBOL_POINTER)
                               ? "create"
                               : "copyin",
                           symbol->name));
    }
}

/* "seq_cst" and its kin are refused by the parser.  */
static void
translate_atomic (struct rewriter *rewriter, bool is_end, const char *clause)
{
  put_directive (rewriter,
                 string_format ("%satomic %s", is_end ? "end " : "", clause));
}

bool
handle_openmp (struct rewriter *rewriter)
{
  const char *whole = rewriter->statement.text, *text = whole;
  bool is_end = fortran_skip (&text, "end");
  unsigned words = take_words (&text);
  bool is_declare = !words && fortran_skip (&text, "declaretarget");
  bool requires_one_memory = strstr (whole, "requiresunified_shared") == whole;
  if (!(words & TARGET) && !is_in_target (rewriter) && !is_declare
      && !rewriter->has_taken_teams && !requires_one_memory
      && !(is_end && (words & TEAMS)))
    return false;

  fortran_remove (&rewriter->edits, &rewriter->statement);
  if (rewriter->has_taken_teams)
    rewriter->has_taken_teams = false;
  else if (is_declare)
    note_declare_target (rewriter, text);
  else if (!words && fortran_skip (&text, "atomic"))
    translate_atomic (rewriter, is_end, text);
  else if (is_end)
    translate_end (rewriter, words);
  else if (words & ANY_LOOP ? (words & (PARALLEL | DO)) != DO
                            : (words & (TARGET | PARALLEL)) == TARGET)
    translate (rewriter, words, text);
  else
    refuse (rewriter, "directive",
            fortran_whole (rewriter->statement.spelling));
  return true;
}

void
follow_openmp_calls (struct rewriter *rewriter)
{
  struct span condition;
  const char *action = fortran_action (rewriter->statement.text, &condition);
  if (fortran_skip (&action, "callomp_set_default_device("))
    {
      char *text = NULL;
      append_clause (&text, "set device_num",
                     fortran_parenthesised (action - 1));
      if (condition.start)
        append_clause (&text, "if", condition);
      put_directive (rewriter, text);
    }

  /* These would answer for GCC's own table, or for the host's threads.  */
  char *text = fortran_without_strings (rewriter->statement.spelling);
  const char *call = strstr (text, "omp_target_");
  if (!call && is_in_target (rewriter))
    call = strstr (text, "omp_get_") ? strstr (text, "omp_get_")
                                     : strstr (text, "omp_is_initial_device");
  if (call && call != text && !isalnum ((unsigned char)call[-1])
      && call[-1] != '_')
    refuse (rewriter, "routine", fortran_name (call));
  free (text);
}

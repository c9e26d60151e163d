/* From a model to its plans, with no compiler.

   Each file in plans/ has a model, as -fplugin-arg-accplug-dump prints it, and
   then questions about its loop 1, each followed by the right answer:

     ? variants             the names of those that are kept
     ? unguarded            the same, and what each gets wrong with no guard
     ? without barriers     the same, with no such node in its tree; or without
                            buffers, or without collectives
     ? plan n=100 m=7       the one that runs at these sizes, and its launch
     ? report               the notes and warnings, as for a kernels construct

   If the loop has an inspection, they are about the variants that follow it.
   Each may end in "disable=NAME".  Lines that start with "#" are comments.
   Given files as arguments, this prints them with today's answers.  */

#include <glob.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/expr.h"
#include "analysis/text.h"
#include "common/allocation.h"
#include "report/report.h"
#include "schedule/shape.h"
#include "schedule/text.h"
#include "schedule/tree.h"

static const char *question;

static bool
is_enabled (const char *optimisation)
{
  const char *name = strstr (question, "disable=");
  return !name || !text_take (&name, "disable=")
         || !text_take (&name, optimisation);
}

static struct schedule *
read_model (const char *text)
{
  const char *error;
  struct schedule *schedule = schedule_read (text, is_enabled, &error);
  if (!schedule)
    {
      printf ("cannot read: %.40s\n", error);
      exit (EXIT_FAILURE);
    }
  return schedule;
}

/* TEXT after it has been read and written.  */
static char *
rewritten (const char *text)
{
  char *result;
  size_t size;
  FILE *file = memory_require (open_memstream (&result, &size));
  struct schedule *schedule = read_model (text);
  schedule_write (schedule, file);
  schedule_free (schedule);
  fclose (file);
  return result;
}

static void
set_sizes (struct model *model)
{
  expr_forget_values (model);
  for (const char *at = question + strlen ("? plan");
       text_take (&at, " ") && !text_take (&at, "disable=");)
    {
      const struct expr *size = expr_read (model, &at);
      expr_set_value (model, size, strtoll (at + 1, (char **)&at, 10));
    }
}

static void
write_launch (struct schedule *schedule, const struct kernel_plan *plan,
              FILE *file)
{
  struct model *model = schedule_model (schedule);
  struct launch_shape shape
      = schedule_shape (schedule, plan, &(struct launch_needs){ 0 });
  fprintf (file, "  launch %" PRId64 " blocks of %" PRId64 " x %" PRId64 "\n",
           expr_value (model, shape.grid, 0),
           expr_value (model, shape.block[0], 0),
           expr_value (model, shape.block[1], 0));
}

/* Take the nodes of KIND out of the tree below PARENT.  */
static void
prune (struct plan_node *parent, enum node_kind kind)
{
  parent->last_child = NULL;
  for (struct plan_node **link = &parent->children; *link;)
    if ((*link)->kind == kind)
      *link = (*link)->next;
    else
      {
        prune (parent->last_child = *link, kind);
        link = &(*link)->next;
      }
}

/* Print what the verifier says of PLAN, and if asked, of it unguarded. */
static void
verify (struct schedule *schedule, const struct kernel_plan *plan, FILE *file)
{
  struct kernel_plan unguarded = *plan;
  unguarded.guard = NULL;
  if (strstr (question, "? without"))
    prune ((struct plan_node *)plan->tree->root,
           strstr (question, "barriers")  ? NODE_BARRIER
           : strstr (question, "buffers") ? NODE_BUFFER
                                          : NODE_COLLECTIVE);
  const char *fault = plan_fault (schedule, plan);
  if (fault)
    fprintf (file, "  wrong: %s\n", fault);
  if (!strstr (question, "? unguarded"))
    return;
  fault = plan_fault (schedule, &unguarded);
  fprintf (file, "  with no guard: %s\n", fault ? fault : "right");
}

static FILE *messages;

static void
write_message (const char *kind, unsigned loop, const char *format,
               va_list arguments)
{
  char *plain = string_format ("%s", format), *end = plain;
  for (const char *at = format; *at; at++)
    *end++ = (char)(*at == '%' && strchr ("<>", at[1]) ? (at++, '\'') : *at);
  *end = 0;
  fprintf (messages, "%u: %s: ", loop, kind);
  vfprintf (messages, plain, arguments);
  fputc ('\n', messages);
  free (plain);
}

static void
note (unsigned loop, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  write_message ("note", loop, format, arguments);
  va_end (arguments);
}

static bool
warn (unsigned loop, int option __attribute__ ((unused)), const char *format,
      ...)
{
  va_list arguments;
  va_start (arguments, format);
  write_message ("warning", loop, format, arguments);
  va_end (arguments);
  return true;
}

/* An access has its base's name, and its own number for a line.  */
static struct source_access
describe (void *self, int access)
{
  const struct model *model = self;
  const char *name = model->bases[model->accesses[access].base].name;
  return (struct source_access){ name, name, "+", access, false };
}

static void
write_report (struct schedule *schedule, const struct nest_plan *nest,
              FILE *file)
{
  struct model *model = schedule_model (schedule);
  const struct kernel_plan *plans[VARIANT_LIMIT];
  for (int index = 0; index < nest->variant_count; index++)
    plans[index] = &nest->variants[index];
  for (int base = 0; base < model->base_count; base++)
    model->bases[base].name = expr_text (model, model->bases[base].address);
  struct source_loop *loops
      = memory_allocate (model->loop_count * sizeof *loops);
  for (int loop = 0; loop < model->loop_count; loop++)
    loops[loop] = (struct source_loop){ .origin = loop,
                                        .place = loop,
                                        .obstacle_name = "" };
  messages = file;
  report_region (&(struct report){ .out = { note, warn },
                                   .schedule = schedule,
                                   .plans = plans,
                                   .plan_count = nest->variant_count,
                                   .is_kernels = true,
                                   .loops = loops,
                                   .loop_count = model->loop_count,
                                   .self = model,
                                   .describe = describe });
  free (loops);
}

static void
answer (const char *text, FILE *file)
{
  struct schedule *schedule = read_model (text);
  struct model *model = schedule_model (schedule);
  const struct nest_plan *nest = schedule_nest (schedule, 1, false);
  bool lists = strncmp (question, "? plan", strlen ("? plan")) != 0;
  if (!lists)
    set_sizes (model);
  if (nest->inspection)
    {
      kernel_plan_write (nest->inspection, model, file);
      nest = nest->inspected;
    }
  bool reports = strstr (question, "? report");
  if (reports)
    write_report (schedule, nest, file);
  for (int index = 0; index < nest->variant_count && !reports; index++)
    {
      const struct kernel_plan *plan = &nest->variants[index];
      if (lists)
        fprintf (file, "%s%s%s\n", kernel_plan_name (plan),
                 plan->guard ? ", guarded" : "", plan->is_rare ? ", rare" : "");
      else if (!plan->prefer || expr_value (model, plan->prefer, 0))
        {
          kernel_plan_write (plan, model, file);
          write_launch (schedule, plan, file);
          break;
        }
      verify (schedule, plan, file);
    }
  schedule_free (schedule);
}

/* Print the file PATH with today's answers to NOW, and as it is to BEFORE.
   Return whether its model reads back.  */
static bool
run_file (const char *path, FILE *now, FILE *before)
{
  FILE *file = memory_require (fopen (path, "r"));
  char *line = NULL, *text = string_format ("%s", "");
  bool has_model = false;
  for (size_t room; getline (&line, &room, file) > 0;)
    {
      bool is_remark = *line == '#' || *line == '\n';
      fputs (line, before);
      has_model |= *line == '?';
      if (is_remark || *line == '?' || !has_model)
        fputs (line, now);
      question = line;
      if (*line == '?')
        answer (text, now);
      else if (!is_remark && !has_model)
        {
          char *longer = string_format ("%s%s", text, line);
          free (text);
          text = longer;
        }
    }
  char *once = rewritten (text), *twice = rewritten (once);
  bool reads_back = has_model && strcmp (once, twice) == 0;
  free (once), free (twice), free (text), free (line);
  fclose (file);
  return reads_back;
}

static bool
check_file (const char *path, bool prints)
{
  char *now, *before;
  size_t sizes[2];
  FILE *files[] = { memory_require (open_memstream (&now, &sizes[0])),
                    memory_require (open_memstream (&before, &sizes[1])) };
  bool passes = run_file (path, files[0], files[1]);
  fclose (files[0]), fclose (files[1]);
  passes = passes && strcmp (now, before) == 0;
  if (!passes && !prints)
    printf ("FAILED: %s is now\n", path);
  if (!passes || prints)
    fputs (now, stdout);
  free (now), free (before);
  return passes;
}

int
main (int argc, char **argv)
{
  for (int index = 1; index < argc; index++)
    check_file (argv[index], true);
  if (argc > 1)
    return EXIT_SUCCESS;

  glob_t found;
  char *pattern
      = string_format ("%s/testsuite/unit/plans/*.plan", getenv ("top_srcdir"));
  bool passes = glob (pattern, 0, NULL, &found) == 0;
  for (size_t index = 0; index < found.gl_pathc; index++)
    passes &= check_file (found.gl_pathv[index], false);
  globfree (&found);
  free (pattern);
  return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

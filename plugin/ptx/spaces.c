/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn a kernel's generic loads and stores into global and shared ones.

   GCC knows only generic addresses.  The lowering passes each pointer to global
   memory through "cvta.global", or through "cvta.to.global" if nothing writes
   there during the kernel.  Here each register is counted as a sum of such
   pointers.  An address that is exactly one of them, plus numbers, gets the
   cheaper instruction, and ptxas may move a read-only load past stores.  The
   same goes for the pointer that "cvta.shared" gives.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/ptx-text/module.h"
#include "common/allocation.h"
#include "ptx/ptx.h"

enum
{
  MOST_OPERANDS = 4
};

struct weight
{
  enum
  {
    UNSET,
    KNOWN,
    UNKNOWN
  } state;
  int global, read_only, shared;
};

struct instruction
{
  struct ptx_span name;
  struct ptx_span operands[MOST_OPERANDS];
  int count;
  int address; /* The operand in brackets, or -1.  */
};

/* GCC writes one instruction on a line.  */
static struct instruction
parse (const char *start, const char *end)
{
  struct instruction found = { .address = -1 };
  if (*start == '@')
    start += strcspn (start, " \t\n") + 1;
  start += strspn (start, " \t");
  found.name = (struct ptx_span){ start, start + strcspn (start, " \t;\n") };
  for (const char *at = found.name.end;
       at < end && *at != ';' && found.count < MOST_OPERANDS;)
    {
      at += strspn (at, " \t,");
      if (*at == '[')
        found.address = found.count, at++;
      found.operands[found.count++]
          = (struct ptx_span){ at, at + strcspn (at, "+],;\n") };
      at += strcspn (at, ",;\n");
    }
  return found;
}

/* The number of the register OPERAND, or -1.  */
static long
register_number (struct ptx_span operand)
{
  return ptx_span_starts_with (operand, "%r") && operand.start[2] >= '0'
                 && operand.start[2] <= '9'
             ? strtol (operand.start + 2, NULL, 10)
             : -1;
}

static struct weight
weight_of (const struct weight *weights, struct ptx_span operand)
{
  long number = register_number (operand);
  if (number >= 0)
    return weights[number];
  bool is_stack = ptx_span_starts_with (operand, "%frame")
                  || ptx_span_starts_with (operand, "%stack");
  return (struct weight){ .state = is_stack ? UNKNOWN : KNOWN };
}

/* Whether WEIGHT is that of exactly one pointer, plus numbers.  */
static bool
is_pointer (struct weight weight)
{
  return weight.state == KNOWN
         && weight.global + weight.read_only + weight.shared == 1
         && abs (weight.global) + abs (weight.read_only) + abs (weight.shared)
                == 1;
}

static struct weight
merge (struct weight left, struct weight right)
{
  if (left.state == UNSET || right.state == UNSET)
    return left.state == UNSET ? right : left;
  return memcmp (&left, &right, sizeof left)
             ? (struct weight){ .state = UNKNOWN }
             : left;
}

static struct weight
result_weight (const struct weight *weights, const struct instruction *step)
{
  struct ptx_span name = step->name;
  if (ptx_span_starts_with (name, "cvta."))
    {
      struct weight found = { KNOWN, ptx_span_is (name, "cvta.global.u64"),
                              ptx_span_is (name, "cvta.to.global.u64"),
                              ptx_span_is (name, "cvta.shared.u64") };
      return is_pointer (found) ? found : (struct weight){ .state = UNKNOWN };
    }
  if (ptx_span_starts_with (name, "selp."))
    return merge (weight_of (weights, step->operands[1]),
                  weight_of (weights, step->operands[2]));

  struct weight sum = { .state = KNOWN };
  for (int index = 1; index < step->count && step->address < 0; index++)
    {
      struct weight part = weight_of (weights, step->operands[index]);
      int sign
          = ptx_span_starts_with (name, "mov.")
                    || ptx_span_starts_with (name, "add.")
                    || (ptx_span_starts_with (name, "mad.lo.") && index == 3)
                ? 1
            : ptx_span_starts_with (name, "sub.") ? (index == 1 ? 1 : -1)
                                                  : 0;
      if (part.state != KNOWN)
        return part;
      if (!sign && (part.global || part.read_only || part.shared))
        return (struct weight){ .state = UNKNOWN };
      sum.global += sign * part.global;
      sum.read_only += sign * part.read_only;
      sum.shared += sign * part.shared;
    }
  return sum;
}

/* Return whether any register's weight changed.  */
static bool
propagate (struct ptx_span body, struct weight *weights)
{
  bool changed = false;
  for (const char *line = body.start, *end; line < body.end; line = end + 1)
    {
      end = line + strcspn (line, "\n");
      struct instruction step = parse (line, end);
      long target = step.count > 1 && step.address && *line != '.'
                        ? register_number (step.operands[0])
                        : -1;
      if (target < 0)
        continue;
      struct weight merged
          = merge (weights[target], result_weight (weights, &step));
      changed |= memcmp (&merged, &weights[target], sizeof merged) != 0;
      weights[target] = merged;
    }
  return changed;
}

static void
rewrite_line (const char *line, const char *end, const struct weight *weights,
              FILE *out)
{
  struct instruction step = parse (line, end);
  const char *rest = step.name.start, *replacement = "";
  const char *dot = memchr (rest, '.', (size_t)ptx_span_length (step.name));
  bool is_generic
      = step.address >= 0 && dot
        && !memchr (dot + 1, '.', (size_t)(step.name.end - dot - 1));
  struct weight address = step.address >= 0
                              ? weight_of (weights, step.operands[step.address])
                              : (struct weight){ 0 };
  bool is_global = is_pointer (address) && !address.shared;
  if (is_pointer (address) && address.shared
      && (ptx_span_starts_with (step.name, "atom.")
          || (is_generic
              && (ptx_span_starts_with (step.name, "ld.")
                  || ptx_span_starts_with (step.name, "st.")))))
    {
      struct ptx_span pointer = step.operands[step.address];
      (void)fprintf (out,
                     "{\n.reg .u64 %%near;\ncvta.to.shared.u64 "
                     "%%near,%.*s;\n%.*s.shared%.*s%%near%.*s\n}\n",
                     ptx_span_length (pointer), pointer.start,
                     (int)(dot - line), line, (int)(pointer.start - dot), dot,
                     (int)(end - pointer.end), pointer.end);
      return;
    }
  if (ptx_span_is (step.name, "cvta.to.global.u64")
      || ptx_span_is (step.name, "cvta.global.u64"))
    replacement = "mov.u64", rest = step.name.end;
  else if (is_global && is_generic && ptx_span_starts_with (step.name, "ld."))
    replacement = address.read_only ? "ld.global.nc" : "ld.global", rest = dot;
  else if (is_global && is_generic && ptx_span_starts_with (step.name, "st."))
    replacement = "st.global", rest = dot;
  else if (is_global && ptx_span_starts_with (step.name, "atom.add."))
    replacement = "atom.global", rest = dot;
  (void)fprintf (out, "%.*s%s%.*s\n", (int)(step.name.start - line), line,
                 replacement, (int)(end - rest), rest);
}

static void
rewrite_symbol (struct ptx_span body, FILE *out)
{
  long highest = 0;
  for (const char *at = body.start;
       (at = memchr (at, '%', (size_t)(body.end - at))); at++)
    {
      long number = register_number ((struct ptx_span){ at, body.end });
      highest = number > highest ? number : highest;
    }
  struct weight *weights
      = memory_require (calloc ((size_t)highest + 1, sizeof *weights));
  while (propagate (body, weights))
    continue;
  for (const char *line = body.start, *end; line < body.end; line = end + 1)
    rewrite_line (line, end = line + strcspn (line, "\n"), weights, out);
  free (weights);
}

char *
ptx_name_spaces (const char *ptx)
{
  char *text;
  size_t bytes;
  FILE *out = memory_require (open_memstream (&text, &bytes));
  /* GCC announces each symbol with a comment.  */
  for (const char *start = ptx, *end; *start; start = end)
    {
      end = strstr (start, "\n// BEGIN");
      end = end ? end + 1 : start + strlen (start);
      rewrite_symbol ((struct ptx_span){ start, end }, out);
    }
  (void)fclose (out);
  return text;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Re-spell the host's expressions so that they never read a device address.

   The value of the device data X becomes transfer(accplug_cuda_bytes(X),X),
   with X's shape.  That holds in any place where an expression may stand.  */

#include "directives/fortran-cuda.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What becomes of a variable that is a whole item of a list.  */
enum use
{
  USE_VALUE,
  USE_ADDRESS,
  USE_OPTIONAL, /* The same, and "null()" leaves an argument out.  */
  USE_POINTER,  /* The dummy is a C pointer.  */
  USE_INQUIRY   /* The first is not even looked at.  */
};

static bool
is_one_of (struct span name, const char *const *words)
{
  while (*words && !fortran_span_is (name, *words))
    words++;
  return *words;
}

/* What the procedure NAME, which is no intrinsic, does with its arguments.  */
static enum use
use_by (struct span name)
{
  const char *text = name.start;
  if (fortran_skip (&text, "cufft"))
    return USE_OPTIONAL;
  return fortran_skip (&text, "acc_memcpy_")
                 || fortran_span_is (name, "acc_map_data")
                 || fortran_span_is (name, "acc_hostptr")
             ? USE_POINTER
             : USE_ADDRESS;
}

/* What the parentheses after the name or component PART do with their items. */
static enum use
use_after (const struct rewriter *rewriter, struct span part)
{
  static const char *const inquiries[]
      = { "allocated", "bit_size",      "c_sizeof",     "digits", "epsilon",
          "huge",      "is_contiguous", "kind",         "lbound", "len",
          "precision", "present",       "range",        "rank",   "shape",
          "size",      "sizeof",        "storage_size", "tiny",   "ubound",
          NULL };
  static const char *const addresses[] = { "associated", "c_loc", "loc", NULL };
  const struct fortran_symbol *symbol
      = fortran_resolve (&rewriter->symbols, rewriter->scope, part, NULL);
  if (symbol && (symbol->flags & SYMBOL_ARRAY))
    return USE_VALUE;
  if (is_one_of (part, inquiries))
    return USE_INQUIRY;
  const struct fortran_compiler *compiler = rewriter->symbols.compiler;
  char *name = fortran_copy (part);
  bool is_intrinsic = compiler && !is_one_of (part, addresses)
                      && fortran_name (part.start).end == part.end
                      && compiler->is_intrinsic_function (name);
  free (name);
  return is_intrinsic ? USE_VALUE : use_by (part);
}

static void put_expression (FILE *out, struct host_code *code,
                            struct span text);
static void put_list (FILE *out, struct host_code *code, struct span list,
                      enum use use);

/* DESIGNATOR, which may be a call, with what its parentheses hold re-spelled.
 */
static void
put_designator (FILE *out, struct host_code *code, struct span designator)
{
  const struct rewriter *rewriter = code->rewriter;
  for (const char *next = designator.start; next < designator.end;)
    {
      const char *open = next + strcspn (next, "(");
      if (open >= designator.end)
        {
          fprintf (out, "%.*s", (int)(designator.end - next), next);
          break;
        }
      struct span part = { designator.start, open };
      struct span list = fortran_parenthesised (open);
      enum use use = use_after (rewriter, part);
      struct span last = { open, open };
      while (last.start > next && last.start[-1] != '%')
        last.start--;
      char *name = choose_generic (rewriter, part.start, last, list);
      fprintf (out, "%.*s%s(", (int)(last.start - next), next, name);
      if (!fortran_span_is (last, name))
        use = USE_ADDRESS;
      free (name);
      put_list (out, code, list, use);
      fputc (')', out);
      next = fortran_skip_parentheses (open);
    }
}

/* gfortran would gather it on the host.  */
static void
refuse_component (struct rewriter *rewriter)
{
  rewriter_report (rewriter, rewriter->statement.first,
                   string_format ("the host cannot use a component of several "
                                  "elements on the device; put this in a "
                                  "'kernels' construct"));
  rewriter->result.is_unreadable = true;
}

static void
put_address (FILE *out, struct host_code *code, struct span designator)
{
  unsigned device = 0;
  fortran_resolve (&code->rewriter->symbols, code->rewriter->scope, designator,
                   &device);
  if (device && component_of_several (code->rewriter, designator))
    refuse_component (code->rewriter);
  if (fortran_is_fixed_on_device (device))
    fortran_table_add (&code->fixed, fortran_name (designator.start), 0,
                       fortran_whole (""));
  put_designator (out, code, designator);
}

static void
put_list (FILE *out, struct host_code *code, struct span list, enum use use)
{
  const char *start = list.start;
  for (struct span item; fortran_next_item (&list, &item);)
    {
      bool is_first = item.start == start;
      struct span keyword = fortran_take_keyword (&item);
      if (!is_first)
        fputc (',', out);
      if (keyword.start)
        fprintf (out, "%.*s=", SPAN_ARGUMENTS (keyword));
      if (use == USE_OPTIONAL && fortran_span_is (item, "null()"))
        {
          /* GCC 14 wants to know its rank.  */
          use_cuda_helpers (code->rewriter);
          fputs ("null(accplug_no_array)", out);
        }
      else if (use == USE_VALUE || !is_device_data (code->rewriter, item)
               || (use == USE_INQUIRY && !is_first && !keyword.start))
        put_expression (out, code, item);
      else if (use == USE_INQUIRY)
        put_designator (out, code, item);
      else if (use == USE_POINTER)
        {
          use_cuda_helpers (code->rewriter);
          fputs ("accplug_address_of(", out);
          put_address (out, code, item);
          fputc (')', out);
        }
      else
        put_address (out, code, item);
    }
}

typedef void writer (FILE *out, struct host_code *code, struct span text);

static char *
written (writer *write, struct host_code *code, struct span text)
{
  char *result;
  size_t length;
  FILE *out = memory_require (open_memstream (&result, &length));
  write (out, code, text);
  if (fclose (out) != 0)
    memory_exhausted ();
  return result;
}

static void
put_fetched (FILE *out, struct host_code *code, struct span designator)
{
  struct rewriter *rewriter = code->rewriter;
  use_cuda_helpers (rewriter);
  char *data = written (put_designator, code, designator);
  if (fortran_is_array (&rewriter->symbols, rewriter->scope, designator))
    fprintf (out, "reshape(transfer(accplug_cuda_bytes(%s),%s),shape(%s))",
             data, data, data);
  else
    fprintf (out, "transfer(accplug_cuda_bytes(%s),%s)", data, data);
  free (data);
}

static void
put_value (FILE *out, struct host_code *code, struct span designator)
{
  if (!is_device_data (code->rewriter, designator))
    {
      put_designator (out, code, designator);
      return;
    }
  const char *percent = component_of_several (code->rewriter, designator);
  if (!percent)
    {
      put_fetched (out, code, designator);
      return;
    }
  struct span part = { percent + 1, designator.end };
  bool is_real = fortran_span_is (part, "re");
  if (!is_real && !fortran_span_is (part, "im"))
    refuse_component (code->rewriter);
  fputs (is_real ? "real(" : "aimag(", out);
  put_fetched (out, code, (struct span){ designator.start, percent });
  fputc (')', out);
}

/* The end of the token at TEXT, which is no name.  */
static const char *
token_end (const char *text)
{
  const char *end = text + 1;
  if (*text == '\'' || *text == '"')
    {
      end = strchr (end, *text);
      return end ? end + 1 : strchr (text, 0);
    }
  if (*text == '.' && isalpha ((unsigned char)*end)
      && *fortran_name (end).end == '.')
    return fortran_name (end).end + 1;
  if (*text == '.' || *text == '_' || isdigit ((unsigned char)*text))
    while (isalnum ((unsigned char)*end) || *end == '_')
      end++;
  return end;
}

static void
put_expression (FILE *out, struct host_code *code, struct span text)
{
  for (const char *next = text.start; next < text.end;)
    {
      bool is_name = isalpha ((unsigned char)*next);
      struct span token = is_name ? fortran_designator (next)
                                  : (struct span){ next, token_end (next) };
      if (token.end > text.end)
        token.end = text.end;
      bool is_keyword = *token.end == '=' && token.end[1] != '='
                        && fortran_name (next).end == token.end;
      if (is_name && !is_keyword)
        put_value (out, code, token);
      else
        fprintf (out, "%.*s", SPAN_ARGUMENTS (token));
      next = token.end;
    }
}

/* A subroutine may have the name of an intrinsic function.  */
static void
put_call (FILE *out, struct host_code *code, struct span call)
{
  struct span name = fortran_name (call.start);
  if (fortran_skip_parentheses (name.end) != call.end)
    {
      put_designator (out, code, call);
      return;
    }
  struct span list = fortran_parenthesised (name.end);
  char *chosen = choose_generic (code->rewriter, name.start, name, list);
  fprintf (out, "%s(", chosen);
  free (chosen);
  put_list (out, code, list, use_by (name));
  fputc (')', out);
}

char *
host_expression (struct host_code *code, struct span expression)
{
  return written (put_expression, code, expression);
}

char *
host_variable (struct host_code *code, struct span designator)
{
  return written (put_address, code, designator);
}

char *
host_call (struct host_code *code, struct span call)
{
  return written (put_call, code, call);
}

/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Inline the calls in a PTX module, which the driver's compiler does not do.

   GCC and nvcc both write a call as a block of its own:

     { .param .f64 a; st.param.f64 [a], %x; call f, (a); }

   Braces scope registers and labels, so the callee's body can stand in the
   call's place unchanged, once the parameters on both sides are registers:

     { .reg .b64 a; mov.f64 a, %x; { .reg .b64 p; mov.b64 p, a; { BODY } } }  */

#include "common/ptx-text/inline.h"
#include "common/ptx-text/module.h"
#include "common/allocation.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sizes count statements, after inlining.  */
enum
{
  MAX_CALLEE_SIZE = 1500,
  MAX_GROWTH = 12000,     /* Of one function; past it only tiny ones go in.  */
  MAX_FORTRAN_SIZE = 150, /* Of a function of libgfortran.  */
  /* The driver's time grows faster than a function does.  One that calls this
     much of the user's routines gets only the small ones.  */
  CROWDED_SIZE = 8000,
  MAX_SIZE_IN_CROWD = 150,
  TINY_SIZE = 40,
  MAX_PARAMETERS = 64
};

struct parameter
{
  struct ptx_span name;
  int bits;
};

/* The parameters of a function or of a call.  The result, if any, is first.  */
struct signature
{
  struct parameter parameters[MAX_PARAMETERS];
  int count;
  bool has_result;
};

struct function
{
  char *body; /* With its own calls inlined; null until then.  */
  size_t size;
  bool is_open, can_inline;
  bool has_library_code; /* Some was inlined into it.  */
  bool is_crowded, returns_one;
  bool recurses; /* It, or a function that it reaches.  */
};

struct inliner
{
  struct ptx_module *module;
  struct function *functions; /* Beside the module's symbols.  */
};

/* Read what follows the ".param" in TOKEN.  Only a scalar has a width.  */
static struct parameter
read_parameter (struct ptx_span token, struct ptx_span *text)
{
  if (ptx_span_is (token, ".param"))
    token = ptx_next_token (text);
  int bits = ptx_type_bits (token);
  return (struct parameter){ ptx_next_token (text),
                             bits == 32 || bits == 64 ? bits : 0 };
}

/* Whether TEXT declares only scalar parameters, which go to *SIGNATURE.  */
static bool
read_parameters (struct ptx_span text, struct signature *signature)
{
  signature->count = 0;
  for (struct ptx_span token = ptx_next_token (&text); token.start < token.end;
       token = ptx_next_token (&text))
    if (ptx_span_starts_with (token, ".param"))
      {
        struct parameter parameter = read_parameter (token, &text);
        if (!parameter.bits || signature->count == MAX_PARAMETERS)
          return false;
        signature->parameters[signature->count++] = parameter;
      }
  return true;
}

static bool
read_formals (const struct ptx_symbol *symbol, struct signature *formals)
{
  formals->has_result = memchr (symbol->text.start, '(',
                                symbol->name.start - symbol->text.start);
  return read_parameters ((struct ptx_span){ symbol->text.start, symbol->body },
                          formals);
}

static const struct parameter *
find_parameter (const struct signature *signature, struct ptx_span name)
{
  for (int index = 0; index < signature->count; index++)
    if (ptx_span_equals (signature->parameters[index].name, name))
      return &signature->parameters[index];
  return NULL;
}

/* Move *TEXT past the next STOP, and return what came before it.  */
static struct ptx_span
read_until (struct ptx_span *text, char stop)
{
  const char *end = memchr (text->start, stop, ptx_span_length (*text));
  struct ptx_span before = { text->start, end ? end : text->end };
  text->start = before.end + (end != NULL);
  return before;
}

/* If the ld.param or st.param in OPCODE and *TEXT reaches the whole of one of
   REGISTERS, write it as a move and pass it.  */
static bool
write_move (FILE *out, struct ptx_span opcode, struct ptx_span *text,
            const struct signature *registers)
{
  struct ptx_span rest = *text, operands = read_until (&rest, ';');
  struct ptx_span before = read_until (&operands, '[');
  struct ptx_span place = read_until (&operands, ']');
  const struct parameter *parameter
      = find_parameter (registers, ptx_next_token (&place));
  if (!parameter || ptx_type_bits (opcode) != parameter->bits)
    return false;
  fprintf (out, "mov%.*s%.*s%.*s%.*s;",
           ptx_span_length (opcode) - (int)strlen ("ld.param"),
           opcode.start + strlen ("ld.param"), ptx_span_length (before),
           before.start, ptx_span_length (parameter->name),
           parameter->name.start, ptx_span_length (operands), operands.start);
  *text = rest;
  return true;
}

/* Write TEXT with the parameters REGISTERS as registers, and each return as a
   jump.  Return false if it uses one of them as only memory can be used.  */
static bool
write_with_registers (FILE *out, struct ptx_span text,
                      const struct signature *registers)
{
  bool is_sound = true;
  for (;;)
    {
      const char *gap = text.start;
      struct ptx_span token = ptx_next_token (&text), rest = text;
      fwrite (gap, 1, token.start - gap, out);
      if (token.start == token.end)
        return is_sound;

      const struct parameter *declared
          = ptx_span_starts_with (token, ".param")
                ? find_parameter (registers, read_parameter (token, &rest).name)
                : NULL;
      bool is_access = ptx_span_starts_with (token, "ld.param.")
                       || ptx_span_starts_with (token, "st.param.");
      if (declared)
        {
          fprintf (out, ".reg .b%d %.*s", declared->bits,
                   ptx_span_length (declared->name), declared->name.start);
          text = rest;
        }
      else if (ptx_span_is (token, "ret"))
        fputs ("bra $returned", out);
      else if (!is_access || !write_move (out, token, &text, registers))
        {
          is_sound = is_sound && !find_parameter (registers, token);
          fwrite (token.start, 1, ptx_span_length (token), out);
        }
    }
}

struct call
{
  struct ptx_span before, after; /* The block's statements around the call.  */
  struct ptx_symbol *callee;
  struct signature actuals; /* In the order of the callee's formals.  */
};

/* Whether TEXT, which follows a '{', is a plain call's block.  */
static bool
read_call (const struct inliner *inliner, struct ptx_span text,
           struct call *call)
{
  struct ptx_span token = { 0 }, previous;
  call->before.start = text.start;
  do
    {
      previous = token;
      token = ptx_next_token (&text);
      if (token.start == token.end || strchr ("{}@", *token.start))
        return false;
    }
  while (!ptx_span_is (token, "call") && !ptx_span_is (token, "call.uni"));
  call->before.end = previous.start ? previous.end : token.start;

  struct signature declared;
  if (!read_parameters (call->before, &declared))
    return false;
  call->callee = NULL;
  call->actuals.count = 0;
  struct ptx_span operands = read_until (&text, ';');
  while ((token = ptx_next_token (&operands)).start < operands.end)
    {
      const struct parameter *actual = find_parameter (&declared, token);
      if (actual && call->actuals.count < MAX_PARAMETERS)
        call->actuals.parameters[call->actuals.count++] = *actual;
      else if (!strchr ("(),", *token.start))
        {
          if (call->callee)
            return false;
          call->actuals.has_result = call->actuals.count > 0;
          call->callee = ptx_module_find (inliner->module, token);
        }
    }
  call->after = read_until (&text, '}');
  return call->callee && call->callee->body
         && !memchr (call->after.start, '{', ptx_span_length (call->after));
}

static bool
signatures_match (const struct signature *formals,
                  const struct signature *actuals)
{
  if (formals->count != actuals->count
      || formals->has_result != actuals->has_result)
    return false;
  for (int index = 0; index < formals->count; index++)
    if (formals->parameters[index].bits != actuals->parameters[index].bits)
      return false;
  return true;
}

static void
write_copy (FILE *out, struct parameter target, struct parameter source)
{
  fprintf (out, "mov.b%d %.*s, %.*s;\n", target.bits,
           ptx_span_length (target.name), target.name.start,
           ptx_span_length (source.name), source.name.start);
}

/* Write the inside of CALL's block, with the callee's BODY in it.  */
static void
write_inlined (FILE *out, const struct call *call,
               const struct signature *formals, const char *body)
{
  write_with_registers (out, call->before, &call->actuals);
  fputs ("\n{\n", out);
  for (int index = 0; index < formals->count; index++)
    {
      struct parameter formal = formals->parameters[index];
      fprintf (out, ".reg .b%d %.*s;\n", formal.bits,
               ptx_span_length (formal.name), formal.name.start);
      if (index > 0 || !formals->has_result)
        write_copy (out, formal, call->actuals.parameters[index]);
    }
  write_with_registers (out, ptx_span_of (body), formals);
  fputs ("\n$returned:\n", out);
  if (formals->has_result)
    write_copy (out, call->actuals.parameters[0], formals->parameters[0]);
  fputs ("}\n", out);
  write_with_registers (out, call->after, &call->actuals);
}

/* Whether TEXT would be right with the parameters REGISTERS as registers.  */
static bool
fits_registers (struct ptx_span text, const struct signature *registers)
{
  char *scratch;
  size_t length;
  FILE *out = memory_require (open_memstream (&scratch, &length));
  bool fits = write_with_registers (out, text, registers);
  fclose (out);
  free (scratch);
  return fits;
}

/* Whether SYMBOL comes from a library but libdevice.  The linker has then put
   its module's number before the image's mark.  */
static bool
is_library_code (const struct ptx_symbol *symbol)
{
  const char *mark
      = memmem (symbol->name.start, ptx_span_length (symbol->name), "$$", 2),
      *number = mark;
  while (number && number > symbol->name.start
         && isdigit ((unsigned char)number[-1]))
    number--;
  return number != mark && number > symbol->name.start && number[-1] == '$'
         && !ptx_span_starts_with (symbol->name, "cuda_");
}

static bool
is_users_code (const struct ptx_symbol *symbol)
{
  return !is_library_code (symbol)
         && !ptx_span_starts_with (symbol->name, "cuda_");
}

/* Whether SYMBOL's result is always 1, as a cooperative version's is.  */
static bool
returns_one (const struct ptx_symbol *symbol)
{
  struct ptx_span text = { symbol->body, symbol->text.end };
  bool is_set = false;
  while (text.start < text.end)
    {
      struct ptx_span line = read_until (&text, '\n'), rest = line, token;
      do
        token = ptx_next_token (&rest);
      while (token.start < token.end && !ptx_span_is (token, "%value")
             && !ptx_span_is (token, "%value_out"));
      if (ptx_span_is (line, "mov.u32 %value, 1;"))
        is_set = true;
      else if (token.start < token.end
               && !ptx_span_is (line, ".reg.u32 %value;")
               && !ptx_span_is (line, "st.param.u32 [%value_out], %value;"))
        return false;
    }
  return is_set;
}

/* If CALL, at the start of TEXT, loads its result, write it with 1 for that and
   move to its '}'.  The driver can then drop its sequential fallback.  */
static void
write_with_one (FILE *out, const struct call *call, struct ptx_span *text)
{
  struct ptx_span after = call->after;
  if (!ptx_span_is (ptx_next_token (&after), "ld.param.u32"))
    return;
  struct ptx_span result = ptx_next_token (&after);
  read_until (&after, ';');
  if (ptx_next_token (&after).start < call->after.end)
    return;
  fprintf (out, "%.*s\nmov.u32 %.*s, 1;\n",
           (int)(call->after.start - text->start), text->start,
           ptx_span_length (result), result.start);
  text->start = call->after.end;
}

static struct function *expand (struct inliner *, const struct ptx_symbol *);

/* The size of the user's routines that SYMBOL calls, once for each call.  */
static size_t
routines_called (struct inliner *inliner, const struct ptx_symbol *symbol)
{
  size_t size = 0;
  struct call call;
  struct ptx_span text = { symbol->body + 1, symbol->text.end };
  for (struct ptx_span token = ptx_next_token (&text); token.start < token.end;
       token = ptx_next_token (&text))
    if (*token.start == '{' && read_call (inliner, text, &call)
        && is_users_code (call.callee))
      size += expand (inliner, call.callee)->size;
  return size;
}

/* If TEXT, which follows a '{', is a call worth inlining, write it and move to
   its '}'.  Return the size that this adds.  */
static size_t
inline_call (struct inliner *inliner, struct function *caller, FILE *out,
             struct ptx_span *text, size_t growth)
{
  struct call call;
  struct signature formals;
  if (!read_call (inliner, *text, &call))
    return 0;
  const struct function *callee = expand (inliner, call.callee);
  caller->recurses |= callee->recurses || !callee->body;
  if (!callee->can_inline
      || (caller->is_crowded && callee->size > MAX_SIZE_IN_CROWD
          && is_users_code (call.callee))
      || callee->size > (growth > MAX_GROWTH ? TINY_SIZE : MAX_CALLEE_SIZE)
      || !read_formals (call.callee, &formals)
      || !signatures_match (&formals, &call.actuals)
      || !fits_registers (call.before, &call.actuals)
      || !fits_registers (call.after, &call.actuals))
    {
      /* NVIDIA's compiler crashes if a recursive call's result goes unused.  */
      if (callee->returns_one && caller->is_crowded && !caller->recurses)
        write_with_one (out, &call, text);
      return 0;
    }
  write_inlined (out, &call, &formals, callee->body);
  text->start = call.after.end;
  caller->has_library_code |= is_library_code (call.callee);
  return callee->size;
}

/* Inline into SYMBOL, unless that is done or under way.  */
static struct function *
expand (struct inliner *inliner, const struct ptx_symbol *symbol)
{
  struct function *function
      = &inliner->functions[symbol - inliner->module->symbols];
  if (function->is_open || function->body)
    return function;
  function->is_open = true;
  function->returns_one = returns_one (symbol);
  function->is_crowded = routines_called (inliner, symbol) > CROWDED_SIZE;

  char *body;
  size_t length, growth = 0;
  bool returns = false, declares = false;
  FILE *out = memory_require (open_memstream (&body, &length));
  struct ptx_span text = { symbol->body, symbol->text.end };
  const char *written = text.start;
  for (struct ptx_span token = ptx_next_token (&text); token.start < token.end;
       token = ptx_next_token (&text))
    {
      returns |= ptx_span_is (token, "ret");
      declares |= ptx_span_starts_with (token, ".reg");
      if (*token.start == ';')
        {
          function->size += !declares;
          declares = false;
        }
      else if (*token.start == '{' && token.start != symbol->body)
        {
          fwrite (written, 1, token.end - written, out);
          growth += inline_call (inliner, function, out, &text, growth);
          written = text.start;
        }
    }
  fwrite (written, 1, text.end - written, out);
  function->body = memory_require (fclose (out) == 0 ? body : NULL);
  function->size += growth;
  function->is_open = false;

  /* What never returns is cold, and so are libdevice's slow paths and the
     rescue of a complex product that came to NaN.  Of the
     other libraries only the leaves are worth it: their calls lead to much
     code, over which the driver would take many seconds.  */
  struct signature formals;
  size_t most = ptx_span_starts_with (symbol->name, "_gfortran")
                    ? MAX_FORTRAN_SIZE
                    : MAX_CALLEE_SIZE;
  function->can_inline
      = returns && function->size <= most
        && !ptx_span_starts_with (symbol->name, "__internal_")
        && !ptx_span_starts_with (symbol->name, "__muldc3")
        && !ptx_span_starts_with (symbol->name, "__mulsc3")
        && !(is_library_code (symbol) && function->has_library_code)
        && read_formals (symbol, &formals)
        && fits_registers ((struct ptx_span){ symbol->body, symbol->text.end },
                           &formals);
  return function;
}

static int
compare_places (const void *left, const void *right)
{
  const char *first = (*(const struct ptx_symbol *const *)left)->body;
  const char *second = (*(const struct ptx_symbol *const *)right)->body;
  return (first > second) - (first < second);
}

char *
ptx_inline (const char *text)
{
  struct inliner inliner = { ptx_module_parse (ptx_span_of (text), 0), NULL };
  size_t count = inliner.module->symbol_count, defined = 0;
  inliner.functions
      = memory_require (calloc (count + 1, sizeof (struct function)));
  const struct ptx_symbol **order
      = memory_require (calloc (count + 1, sizeof (void *)));
  for (size_t index = 0; index < count; index++)
    if (inliner.module->symbols[index].body)
      order[defined++] = &inliner.module->symbols[index];
  qsort (order, defined, sizeof (void *), compare_places);

  char *result;
  size_t length;
  FILE *out = memory_require (open_memstream (&result, &length));
  for (size_t index = 0; index < defined; index++)
    {
      fwrite (text, 1, order[index]->body - text, out);
      fputs (expand (&inliner, order[index])->body, out);
      text = order[index]->text.end;
    }
  fputs (text, out);

  for (size_t index = 0; index < count; index++)
    free (inliner.functions[index].body);
  free (inliner.functions);
  free (order);
  ptx_module_free (inliner.module);
  return memory_require (fclose (out) == 0 ? result : NULL);
}

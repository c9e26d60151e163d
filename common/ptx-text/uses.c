/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Find the symbols that a PTX function or variable names, and what it does with
   their addresses.

   The registers that may hold an address in a variable are found with no regard
   to the order of statements, or to which variable it is.  The variables are
   just read if those registers reach no store, atomic operation or call.  */

#include "common/ptx-text/uses.h"
#include "common/allocation.h"

#include <search.h>
#include <stdlib.h>

struct flow
{
  void *holders; /* A tree of the spans that may name such an address.  */
  bool has_grown, escapes;
};

static bool
take_token (struct ptx_span *text, struct ptx_span *token)
{
  *token = ptx_next_token (text);
  return token->start < token->end;
}

static int
compare_holders (const void *left, const void *right)
{
  return ptx_span_compare (*(const struct ptx_span *)left,
                           *(const struct ptx_span *)right);
}

static bool
is_holder (const struct flow *flow, struct ptx_span name)
{
  return tfind (&name, &flow->holders, compare_holders);
}

static void
add_holder (struct flow *flow, struct ptx_span name)
{
  if (is_holder (flow, name))
    return;
  struct ptx_span *copy = memory_allocate (sizeof *copy);
  *copy = name;
  memory_require (tsearch (copy, &flow->holders, compare_holders));
  flow->has_grown = true;
}

/* Move *TEXT past the next instruction, and return its opcode, which is null
   at the end.  Labels, guards and directives are passed over.  */
static struct ptx_span
next_instruction (struct ptx_span *text, struct ptx_span *operands)
{
  struct ptx_span opcode = { 0 }, token;
  bool is_guard = false;
  while (take_token (text, &token))
    if (opcode.start && *token.start == ';')
      {
        *operands = (struct ptx_span){ opcode.end, token.start };
        return opcode;
      }
    else if (*token.start == ':' && token.start == opcode.end
             && token.end < text->end && *token.end != ':')
      opcode = (struct ptx_span){ 0 };
    else if (opcode.start)
      continue;
    else if (ptx_span_is (token, ".loc"))
      ptx_rest_of_line (text);
    else if (*token.start == '@' || is_guard)
      is_guard = *token.start == '@' || *token.start == '!';
    else if (ptx_is_name (token) || *token.start == '.')
      opcode = token;
  return (struct ptx_span){ 0 };
}

static void
follow_instruction (struct flow *flow, struct ptx_span opcode,
                    struct ptx_span operands)
{
  if (*opcode.start == '.' || ptx_span_starts_with (opcode, "ld.")
      || ptx_span_starts_with (opcode, "setp."))
    return;
  bool has_address = false, has_effect = ptx_span_starts_with (opcode, "call");
  struct ptx_span rest = operands, token;
  while (take_token (&rest, &token))
    {
      has_effect |= *token.start == '[';
      has_address |= is_holder (flow, token);
    }
  flow->escapes |= has_address && has_effect;

  /* The first operand is the result, and may be a list in braces.  */
  for (int depth = 0; has_address && take_token (&operands, &token)
                      && (depth || *token.start != ',');)
    if (*token.start == '%' || ptx_is_name (token))
      add_holder (flow, token);
    else
      depth += (*token.start == '{') - (*token.start == '}');
}

/* Whether the function BODY does more than read through FLOW's holders.  */
static bool
addresses_escape (struct flow *flow, struct ptx_span body)
{
  while (flow->has_grown && !flow->escapes)
    {
      flow->has_grown = false;
      struct ptx_span text = body, opcode, operands;
      while ((opcode = next_instruction (&text, &operands)).start)
        follow_instruction (flow, opcode, operands);
    }
  tdestroy (flow->holders, free);
  return flow->escapes;
}

static struct ptx_use *
note_use (struct ptx_uses *uses, const struct ptx_symbol *symbol)
{
  for (size_t index = 0; index < uses->count; index++)
    if (uses->items[index].symbol == symbol)
      return &uses->items[index];
  ARRAY_PUSH (uses->items, uses->count, (struct ptx_use){ .symbol = symbol });
  return &uses->items[uses->count - 1];
}

struct ptx_uses
ptx_find_uses (const struct ptx_symbol *user,
               bool (*matters) (const struct ptx_symbol *))
{
  struct ptx_uses uses = { 0 };
  struct flow flow = { 0 };
  struct ptx_span body
      = { user->body ? user->body : user->name.end, user->text.end };
  bool is_call = false;
  for (struct ptx_span text = body, token; take_token (&text, &token);)
    {
      uses.calls_pointer
          |= *token.start == '.' && ptx_span_is (token, ".callprototype");
      is_call &= *token.start != ';';
      if (!ptx_is_name (token))
        continue;
      is_call |= ptx_span_is (token, "call") || ptx_span_is (token, "call.uni");
      const struct ptx_symbol *symbol = ptx_module_find (user->module, token);
      if (!symbol || symbol->kind == PTX_ENTRY)
        continue;
      struct ptx_use *use = note_use (&uses, symbol);
      if (!matters (symbol))
        continue;
      if (symbol->kind == PTX_VARIABLE && user->body)
        add_holder (&flow, token);
      else
        use->is_observed |= !is_call;
    }

  if (addresses_escape (&flow, body))
    for (size_t index = 0; index < uses.count; index++)
      uses.items[index].is_observed
          |= uses.items[index].symbol->kind == PTX_VARIABLE
             && matters (uses.items[index].symbol);
  return uses;
}

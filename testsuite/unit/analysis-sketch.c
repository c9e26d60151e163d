/* Parse the text that analysis-sketch.h describes.  Bad text is a fault in a
   test, and ends it.  */

#include "analysis-sketch.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum
{
  ELEMENT_BYTES = 8
};

/* Longer spellings come before their prefixes.  */
static const struct
{
  const char *spelling;
  enum expr_kind kind;
  int binding;
} operators[] = { { "||", EXPR_OR, 1 },         { "&&", EXPR_AND, 2 },
                  { "==", EXPR_EQUAL, 3 },      { "!=", EXPR_NOT_EQUAL, 3 },
                  { "<=", EXPR_LESS_EQUAL, 3 }, { "<", EXPR_LESS, 3 },
                  { "min", EXPR_MIN, 4 },       { "max", EXPR_MAX, 4 },
                  { "+", EXPR_ADD, 5 },         { "-", EXPR_SUBTRACT, 5 },
                  { "*", EXPR_MULTIPLY, 6 },    { "/", EXPR_DIVIDE, 6 },
                  { "%", EXPR_REMAINDER, 6 } };

static _Noreturn void
give_up (const char *problem, const char *text)
{
  printf ("%s: %s\n", problem, text);
  exit (EXIT_FAILURE);
}

static bool
accept (struct sketch *sketch, const char *word)
{
  sketch->next += strspn (sketch->next, " ");
  if (strncmp (sketch->next, word, strlen (word)) != 0)
    return false;
  sketch->next += strlen (word);
  return true;
}

static void
expect (struct sketch *sketch, const char *word)
{
  if (!accept (sketch, word))
    give_up ("bad sketch", sketch->next);
}

/* The place of the next name, which is added if it is new.  */
static int
parse_name (struct sketch *sketch)
{
  char name[SKETCH_NAME_BYTES];
  int length = 0;
  if (sscanf (sketch->next, " %15[A-Za-z0-9_]%n", name, &length) != 1)
    give_up ("no name", sketch->next);
  sketch->next += length;
  int place = 0;
  while (place < sketch->name_count && strcmp (sketch->names[place], name) != 0)
    place++;
  if (place == sketch->name_count)
    {
      memcpy (sketch->names[place], name, sizeof name);
      sketch->meanings[sketch->name_count++] = NULL;
    }
  return place;
}

static const struct expr *
parse_symbol (struct sketch *sketch, int loop)
{
  int place = parse_name (sketch);
  struct model_symbol symbol = { .loop = loop, .name = sketch->names[place] };
  if (!sketch->meanings[place] || loop >= 0)
    sketch->meanings[place]
        = expr_symbol (sketch->model, model_add_symbol (sketch->model, symbol));
  return sketch->meanings[place];
}

static const struct expr *parse_expr (struct sketch *sketch, int context);

static const struct expr *
parse_operand (struct sketch *sketch)
{
  if (accept (sketch, "("))
    {
      const struct expr *expr = parse_expr (sketch, 0);
      if (accept (sketch, "?"))
        {
          const struct expr *yes = parse_expr (sketch, 0);
          expect (sketch, ":");
          expr = expr_select (sketch->model, expr, yes, parse_expr (sketch, 0));
        }
      expect (sketch, ")");
      return expr;
    }
  if (!isdigit ((unsigned char)*sketch->next))
    return parse_symbol (sketch, -1);
  char *end;
  int64_t value = strtoll (sketch->next, &end, 10);
  sketch->next = end;
  return expr_constant (sketch->model, value);
}

static const struct expr *
parse_expr (struct sketch *sketch, int context)
{
  const struct expr *expr = parse_operand (sketch);
  size_t index = 0;
  while (index < sizeof operators / sizeof *operators)
    if (operators[index].binding > context
        && accept (sketch, operators[index].spelling))
      {
        expr = expr_binary (sketch->model, operators[index].kind, expr,
                            parse_expr (sketch, operators[index].binding));
        index = 0;
      }
    else
      index++;
  return expr;
}

static int
parse_base (struct sketch *sketch)
{
  struct model *model = sketch->model;
  const struct expr *pointer = parse_symbol (sketch, -1);
  for (int base = 0; base < model->base_count; base++)
    if (model->bases[base].address == pointer)
      return base;
  const char *name = model->symbols[pointer->value].name;
  return model_add_base (
      model, (struct model_base){ .address = pointer,
                                  .is_restrict = isupper ((unsigned char)*name),
                                  .owner = -1,
                                  .name = name });
}

static void
parse_access (struct sketch *sketch, struct model_access access)
{
  struct model *model = sketch->model;
  access.update = accept (sketch, "add ");
  bool reads = access.update || accept (sketch, "read ");
  if (!reads)
    expect (sketch, "write ");
  access.base = parse_base (sketch);
  expect (sketch, "[");
  access.bytes = expr_constant (model, ELEMENT_BYTES);
  access.offset = expr_binary (model, EXPR_MULTIPLY, access.bytes,
                               parse_expr (sketch, 0));
  expect (sketch, "]");
  if (reads)
    model_add_access (model, access);
  access.is_write = true;
  if (access.update || !reads)
    model_add_access (model, access);
}

/* PLACE has the loop and the condition of the accesses to come.  */
static void
parse_block (struct sketch *sketch, struct model_access place)
{
  struct model *model = sketch->model;
  while (!accept (sketch, "}") && *sketch->next)
    {
      struct model_access inner = place;
      if (accept (sketch, "for "))
        {
          int name = parse_name (sketch);
          expect (sketch, "<");
          inner.loop = model_add_loop (
              model,
              (struct model_loop){ place.loop, parse_expr (sketch, 0), NULL });
          sketch->meanings[name] = expr_counter (model, inner.loop);
        }
      else if (accept (sketch, "if "))
        {
          inner.condition = parse_expr (sketch, 0);
          if (place.condition)
            inner.condition = expr_binary (model, EXPR_AND, place.condition,
                                           inner.condition);
        }
      else
        {
          if (accept (sketch, "load "))
            parse_symbol (sketch, place.loop);
          else
            parse_access (sketch, place);
          continue;
        }
      expect (sketch, "{");
      parse_block (sketch, inner);
    }
}

void
sketch_parse (struct sketch *sketch, const char *text)
{
  model_free (sketch->model);
  sketch->model = model_new ();
  sketch->next = text;
  sketch->name_count = 0;
  parse_block (sketch, (struct model_access){ .is_certain = true });
}

int
sketch_loop (struct sketch *sketch, const char *name)
{
  sketch->next = name;
  return (int)parse_operand (sketch)->value;
}

int
sketch_base (struct sketch *sketch, const char *name)
{
  sketch->next = name;
  return parse_base (sketch);
}

static const struct expr *
substitute (struct sketch *sketch, const struct expr *expr, const char *values)
{
  if (expr->kind == EXPR_CONSTANT)
    return expr;
  if (!expr->operands[0])
    {
      for (sketch->next = values; *sketch->next;)
        {
          const struct expr *name = parse_symbol (sketch, -1);
          expect (sketch, "=");
          const struct expr *value = parse_expr (sketch, 0);
          if (name == expr)
            return value;
        }
      give_up ("no value", expr_text (sketch->model, expr));
    }
  const struct expr *first = substitute (sketch, expr->operands[0], values);
  if (expr->kind == EXPR_SELECT)
    return substitute (sketch, expr->operands[first->value ? 1 : 2], values);
  return expr_binary (sketch->model, expr->kind, first,
                      substitute (sketch, expr->operands[1], values));
}

int64_t
sketch_evaluate (struct sketch *sketch, const struct expr *expr,
                 const char *values)
{
  return substitute (sketch, expr, values)->value;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */

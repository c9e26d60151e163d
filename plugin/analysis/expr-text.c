/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write expressions in C syntax, and read them back.  */

#include "analysis/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/poly.h"

enum
{
  /* Shared operands can make the text exponentially longer than the graph.  */
  MAX_TEXT = 4000,
  BINDS_AS_CALL = 0,
  BINDS_AS_SELECT = 1
};

struct text
{
  bool is_exact; /* Each symbol is spelt in a way of its own.  */
  size_t length;
  char characters[MAX_TEXT + sizeof "..."];
};

static const struct
{
  const char *spelling;
  int binding;
} operators[] = {
  [EXPR_ADD] = { " + ", 6 },
  [EXPR_SUBTRACT] = { " - ", 6 },
  [EXPR_MULTIPLY] = { "*", 7 },
  [EXPR_DIVIDE] = { "/", 7 },
  [EXPR_REMAINDER] = { "%", 7 },
  [EXPR_FLOOR_DIVIDE] = { "floor_div", BINDS_AS_CALL },
  [EXPR_MIN] = { "min", BINDS_AS_CALL },
  [EXPR_MAX] = { "max", BINDS_AS_CALL },
  [EXPR_LESS] = { " < ", 5 },
  [EXPR_LESS_EQUAL] = { " <= ", 5 },
  [EXPR_EQUAL] = { " == ", 4 },
  [EXPR_NOT_EQUAL] = { " != ", 4 },
  [EXPR_AND] = { " && ", 3 },
  [EXPR_OR] = { " || ", 2 },
  [EXPR_SELECT] = { " ? ", BINDS_AS_SELECT },
};

static void __attribute__ ((format (printf, 2, 3)))
append (struct text *text, const char *format, ...)
{
  if (text->length >= MAX_TEXT)
    return;
  va_list arguments;
  va_start (arguments, format);
  text->length += vsnprintf (text->characters + text->length,
                             MAX_TEXT + 1 - text->length, format, arguments);
  va_end (arguments);
  if (text->length >= MAX_TEXT)
    memcpy (text->characters + MAX_TEXT, "...", sizeof "...");
}

static size_t
word_length (const char *text)
{
  size_t length = 0;
  while (text[length] == '_' || isalnum ((unsigned char)text[length]))
    length++;
  return length;
}

/* Whether the LENGTH characters at WORD are LETTER and a number.  */
static bool
is_numbered (const char *word, size_t length, char letter)
{
  return length > 1 && *word == letter
         && strspn (word + 1, "0123456789") == length - 1;
}

/* The first symbol named by the LENGTH characters at WORD, or -1.  */
static int
find_symbol (const struct model *model, const char *word, size_t length)
{
  for (int index = 0; index < model->symbol_count; index++)
    {
      const char *name = model->symbols[index].name;
      if (name && strlen (name) == length && strncmp (name, word, length) == 0)
        return index;
    }
  return -1;
}

static bool
reads_back (const struct model *model, int symbol)
{
  const char *name = model->symbols[symbol].name;
  size_t length = word_length (name);
  return length && !name[length] && !isdigit ((unsigned char)*name)
         && !is_numbered (name, length, 'c') && !is_numbered (name, length, 's')
         && find_symbol (model, name, length) == symbol;
}

static void
append_leaf (struct text *text, const struct model *model,
             const struct expr *expr)
{
  if (expr->kind == EXPR_CONSTANT)
    append (text, "%" PRId64, expr->value);
  else if (expr->kind == EXPR_COUNTER)
    append (text, "c%" PRId64, expr->value);
  else if (model->symbols[expr->value].name
           && (!text->is_exact || reads_back (model, (int)expr->value)))
    append (text, "%s", model->symbols[expr->value].name);
  else
    append (text, "s%" PRId64, expr->value);
}

static bool
is_negation (const struct expr *expr, const struct expr *other)
{
  return expr->kind == EXPR_MULTIPLY && expr_is (expr->operands[0], -1)
         && expr->operands[1] == other;
}

/* With brackets if EXPR binds less tightly than CONTEXT.  */
static void
append_expr (struct text *text, const struct model *model,
             const struct expr *expr, int context)
{
  if (text->length >= MAX_TEXT)
    return;
  if (expr->kind == EXPR_APART)
    {
      append (text, "arrays_are_apart");
      return;
    }
  if (!expr->operands[0])
    {
      append_leaf (text, model, expr);
      return;
    }

  if (expr->kind == EXPR_MAX
      && is_negation (expr->operands[1], expr->operands[0]))
    {
      append (text, "abs(");
      append_expr (text, model, expr->operands[0], 0);
      append (text, ")");
      return;
    }

  const char *spelling = operators[expr->kind].spelling;
  int binding = operators[expr->kind].binding;
  bool is_call = binding == BINDS_AS_CALL;
  bool has_brackets = is_call || binding < context;
  bool associates
      = expr->kind == expr->operands[1]->kind
        && (expr->kind == EXPR_AND || expr->kind == EXPR_OR
            || (expr->kind == EXPR_MULTIPLY
                && expr->operands[1]->operands[0]->kind != EXPR_DIVIDE));
  append (text, "%s%s", is_call ? spelling : "", has_brackets ? "(" : "");
  if (expr->kind == EXPR_MULTIPLY && expr_is (expr->operands[0], -1))
    append (text, "-");
  else
    {
      append_expr (text, model, expr->operands[0],
                   binding + (binding == BINDS_AS_SELECT));
      append (text, "%s", is_call ? ", " : spelling);
    }
  append_expr (text, model, expr->operands[1], binding + !associates);
  if (expr->operands[2])
    {
      append (text, " : ");
      append_expr (text, model, expr->operands[2], binding);
    }
  append (text, "%s", has_brackets ? ")" : "");
}

static const char *
spell (struct model *model, const struct expr *expr, bool is_exact)
{
  struct text text = { .is_exact = is_exact };
  append_expr (&text, model, expr, 0);
  return store_text (model, text.characters, strlen (text.characters));
}

const char *
expr_text (struct model *model, const struct expr *expr)
{
  return spell (model, expr, false);
}

const char *
expr_exact_text (struct model *model, const struct expr *expr)
{
  return spell (model, expr, true);
}

bool
text_take (const char **text, const char *token)
{
  size_t length = strlen (token);
  if (strncmp (*text, token, length) != 0
      || (word_length (token + length - 1) && word_length (*text + length)))
    return false;
  *text += length;
  return true;
}

static const struct expr *
read_leaf (struct model *model, const char **text)
{
  const char *word = *text;
  size_t length = word_length (word);
  if (!length)
    return NULL;
  *text += length;
  if (is_numbered (word, length, 'c'))
    {
      long loop = strtol (word + 1, NULL, 10);
      return loop < model->loop_count ? expr_counter (model, (int)loop) : NULL;
    }
  long symbol = is_numbered (word, length, 's')
                    ? strtol (word + 1, NULL, 10)
                    : find_symbol (model, word, length);
  if (symbol < 0 || symbol == model->symbol_count)
    symbol = model_add_symbol (
        model,
        (struct model_symbol){
            .loop = -1,
            .name = symbol < 0 ? store_text (model, word, length) : NULL });
  return symbol < model->symbol_count ? expr_symbol (model, (int)symbol) : NULL;
}

/* An expression, which the token END must follow.  */
static const struct expr *
read_until (struct model *model, const char **text, const char *end)
{
  const struct expr *expr = expr_read (model, text);
  return expr && text_take (text, end) ? expr : NULL;
}

static const struct expr *
read_operand (struct model *model, const char **text)
{
  if (isdigit ((unsigned char)(*text)[**text == '-']))
    return expr_constant (model, strtoll (*text, (char **)text, 10));
  const struct expr *minus_one = expr_constant (model, -1), *first, *second;
  if (text_take (text, "-"))
    {
      first = read_operand (model, text);
      return first ? expr_unfolded (model, EXPR_MULTIPLY, minus_one, first)
                   : NULL;
    }
  if (text_take (text, "("))
    return read_until (model, text, ")");
  if (text_take (text, "abs("))
    {
      first = read_until (model, text, ")");
      return first ? expr_unfolded (
                 model, EXPR_MAX, first,
                 expr_unfolded (model, EXPR_MULTIPLY, minus_one, first))
                   : NULL;
    }
  for (enum expr_kind kind = EXPR_FLOOR_DIVIDE; kind <= EXPR_MAX; kind++)
    if ((*text)[word_length (*text)] == '('
        && text_take (text, operators[kind].spelling))
      {
        ++*text;
        first = read_until (model, text, ", ");
        second = first ? read_until (model, text, ")") : NULL;
        return second ? expr_binary (model, kind, first, second) : NULL;
      }
  return read_leaf (model, text);
}

/* Operands, joined by operators that bind at least as tightly as BINDING.  */
static const struct expr *
read_chain (struct model *model, const char **text, int binding)
{
  const struct expr *left = read_operand (model, text);
  for (enum expr_kind kind = EXPR_ADD; left && kind < EXPR_SELECT; kind++)
    if (operators[kind].binding >= binding
        && text_take (text, operators[kind].spelling))
      {
        const struct expr *right
            = read_chain (model, text, operators[kind].binding + 1);
        left = right ? expr_binary (model, kind, left, right) : NULL;
        kind = EXPR_ADD - 1;
      }
  return left;
}

const struct expr *
expr_read (struct model *model, const char **text)
{
  const struct expr *test = read_chain (model, text, BINDS_AS_SELECT + 1);
  if (!test || !text_take (text, operators[EXPR_SELECT].spelling))
    return test;
  const struct expr *yes = read_until (model, text, " : ");
  const struct expr *no = yes ? expr_read (model, text) : NULL;
  return no ? expr_select (model, test, yes, no) : NULL;
}

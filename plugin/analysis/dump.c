/* Write expressions in C syntax, and whole models line by line.  */

#include "analysis/dump.h"

#include <inttypes.h>
#include <stdarg.h>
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

static void
append_leaf (struct text *text, const struct model *model,
             const struct expr *expr)
{
  if (expr->kind == EXPR_CONSTANT)
    append (text, "%" PRId64, expr->value);
  else if (expr->kind == EXPR_COUNTER)
    append (text, "c%" PRId64, expr->value);
  else if (model->symbols[expr->value].name)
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

const char *
expr_text (struct model *model, const struct expr *expr)
{
  struct text text = { 0 };
  append_expr (&text, model, expr, 0);
  size_t bytes = strlen (text.characters) + 1;
  return memcpy (store_allocate (model, bytes), text.characters, bytes);
}

static void
append_field (struct text *text, const struct model *model, const char *label,
              const struct expr *expr)
{
  append (text, ", %s ", label);
  if (expr)
    append_expr (text, model, expr, 0);
  else
    append (text, "unknown");
}

static void
append_access (struct text *text, const struct model *model,
               const struct model_access *access)
{
  append (text, "%s%s base %d in loop %d", access->is_atomic ? "atomic " : "",
          access->is_write ? "write" : "read", access->base, access->loop);
  append_field (text, model, "offset", access->offset);
  append_field (text, model, "bytes", access->bytes);
  if (access->condition)
    append_field (text, model, "if", access->condition);
  if (!access->is_certain)
    append (text, ", uncertain");
  if (access->update)
    append (text, ", update %d", access->update);
  if (access->type_class)
    append (text, ", class %d", access->type_class);
}

static void
append_base (struct text *text, const struct model *model,
             const struct model_base *base)
{
  append (text, "%s%s%s", base->name ? base->name : "unnamed",
          base->is_restrict ? ", restrict" : "",
          base->is_object ? ", object" : "");
  append_field (text, model, "address", base->address);
  if (base->owner >= 0)
    append (text, ", owned by loop %d", base->owner);
}

static void
flush_line (struct text *text, FILE *file, const char *kind, int index)
{
  (void)fprintf (file, "%s %d: %s\n", kind, index, text->characters);
  text->length = 0;
}

void
model_dump (const struct model *model, FILE *file)
{
  struct text text = { 0 };
  for (int index = 1; index < model->loop_count; index++)
    {
      append (&text, "in loop %d", model->loops[index].parent);
      append_field (&text, model, "count", model->loops[index].count);
      flush_line (&text, file, "loop", index);
    }
  for (int index = 0; index < model->symbol_count; index++)
    {
      append_leaf (&text, model,
                   &(struct expr){ .kind = EXPR_SYMBOL, .value = index });
      if (model->symbols[index].loop >= 0)
        append (&text, ", varies in loop %d", model->symbols[index].loop);
      flush_line (&text, file, "symbol", index);
    }
  for (int index = 0; index < model->base_count; index++)
    {
      append_base (&text, model, &model->bases[index]);
      flush_line (&text, file, "base", index);
    }
  for (int index = 0; index < model->access_count; index++)
    {
      append_access (&text, model, &model->accesses[index]);
      flush_line (&text, file, "access", index);
    }
}

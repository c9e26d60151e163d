/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accept "==", "/=", ".eq." and ".ne." between logicals, as nvfortran does.

   A comparison changes only if the file shows that one side is logical, and
   the other side can be nothing else.  gfortran refuses those that remain.  */

#include "directives/fortran-parts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum operand_type
{
  OPERAND_UNKNOWN,
  OPERAND_LOGICAL,
  OPERAND_OTHER
};

static const char *const constants[] = { ".true.", ".false.", NULL };

static bool
is_name_character (char character)
{
  return isalnum ((unsigned char)character) || character == '_'
         || character == '$';
}

/* The start of the primary that ends at END of TEXT.  */
static const char *
primary_before (const char *text, const char *end)
{
  for (const char *const *word = constants; *word; word++)
    {
      size_t length = strlen (*word);
      if ((size_t)(end - text) >= length
          && strncmp (end - length, *word, length) == 0)
        return end - length;
    }
  for (;; end--)
    {
      for (int depth = 0; end > text && (depth || end[-1] == ')');)
        {
          end--;
          depth += (*end == ')') - (*end == '(');
          if (!depth)
            break;
        }
      while (end > text && is_name_character (end[-1]))
        end--;
      if (end == text || end[-1] != '%')
        return end;
    }
}

/* The end of the primary at TEXT.  */
static const char *
primary_after (const char *text)
{
  fortran_skip (&text, ".not.");
  for (const char *const *word = constants; *word; word++)
    if (fortran_skip (&text, *word))
      {
        while (is_name_character (*text))
          text++;
        return text;
      }
  return *text == '(' ? fortran_skip_parentheses (text)
                      : fortran_designator (text).end;
}

static bool
has_logical_operator (struct span text)
{
  static const char *const operators[]
      = { ".and.", ".or.", ".not.", ".eqv.", ".neqv.", ".eq.", ".ne.", ".lt.",
          ".le.",  ".gt.", ".ge.",  "==",    "/=",     "<",    ">" };
  for (size_t index = 0; index < sizeof operators / sizeof *operators; index++)
    if (fortran_find (text, operators[index]))
      return true;
  return false;
}

static enum operand_type
type_of (const struct rewriter *rewriter, struct span primary)
{
  if (*primary.start == '(')
    return has_logical_operator (fortran_parenthesised (primary.start))
               ? OPERAND_LOGICAL
               : OPERAND_UNKNOWN;
  if (primary.start == primary.end || isdigit ((unsigned char)*primary.start))
    return OPERAND_OTHER;
  if (*primary.start == '.')
    return OPERAND_LOGICAL;
  const struct fortran_symbol *symbol
      = fortran_resolve (&rewriter->symbols, rewriter->scope, primary, NULL);
  if (symbol && (symbol->flags & SYMBOL_TYPED))
    return symbol->flags & SYMBOL_LOGICAL ? OPERAND_LOGICAL : OPERAND_OTHER;
  return OPERAND_UNKNOWN;
}

/* Patch the comparison whose operator is SIGN, to REPLACEMENT.  TEXT is
   STATEMENT's, without its strings.  Return false if it is not one of logicals.
 */
static bool
respell (struct rewriter *rewriter, struct fortran_statement *statement,
         const char *text, struct span sign, const char *replacement)
{
  struct span left = { primary_before (text, sign.start), sign.start };
  struct span right = { sign.end, primary_after (sign.end) };
  if (left.start == text || strchr ("+-*/", left.start[-1])
      || (*right.end && strchr ("+-*", *right.end)))
    return false;
  enum operand_type first = type_of (rewriter, left);
  enum operand_type second = type_of (rewriter, right);
  if ((first | second) != OPERAND_LOGICAL
      || (first != second
          && fortran_may_overload_equality (&rewriter->symbols)))
    return false;

  fortran_patch (statement, (size_t)(right.end - text), 0, string_format (")"));
  fortran_patch (statement, (size_t)(sign.start - text),
                 (size_t)(sign.end - sign.start),
                 string_format ("%s", replacement));
  fortran_patch (statement, (size_t)(left.start - text), 0,
                 string_format ("("));
  return true;
}

/* Return whether a comparison was patched.  */
static bool
respell_first (struct rewriter *rewriter, struct fortran_statement *statement,
               const char *text)
{
  for (const char *next = text; *next; next++)
    {
      const char *end = next, *replacement;
      if (fortran_skip (&end, "==") || fortran_skip (&end, ".eq."))
        replacement = ".eqv.";
      else if (fortran_skip (&end, "/=") || fortran_skip (&end, ".ne."))
        replacement = ".neqv.";
      else
        continue;
      if (respell (rewriter, statement, text, (struct span){ next, end },
                   replacement))
        return true;
    }
  return false;
}

void
respell_logical_comparisons (struct rewriter *rewriter,
                             struct fortran_statement *statement)
{
  for (bool has_changed = true; has_changed;)
    {
      char *text = fortran_without_strings (statement->text);
      has_changed = respell_first (rewriter, statement, text);
      free (text);
    }
}

char *
respell_condition (struct rewriter *rewriter, const char *text)
{
  char *line = string_format ("(%s)", text);
  struct fortran_source source = { .lines = &line, .line_count = 1 };
  struct fortran_statement condition;
  if (!fortran_read (&source, &(struct fortran_position){ 0, 0 }, &condition))
    return line;
  respell_logical_comparisons (rewriter, &condition);
  free (line);
  free (condition.text);
  return condition.spelling;
}

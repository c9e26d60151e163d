/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scan a directive's text, knowing only the brackets and quotes of its
   language.  Letters are ASCII whatever the locale.  */

#include "directives/scan.h"

#include <string.h>

static bool
is_blank (char character)
{
  return character && strchr (" \t\r\n\f\v", character);
}

static bool
is_digit (char character)
{
  return character >= '0' && character <= '9';
}

static int
lower_case (char character)
{
  return character >= 'A' && character <= 'Z' ? character - 'A' + 'a'
                                              : character;
}

static bool
is_name_character (char character)
{
  int letter = lower_case (character);
  return (letter >= 'a' && letter <= 'z') || is_digit (character)
         || character == '_' || character == '$' || (character & 0x80);
}

size_t
scan_name_length (const char *text)
{
  size_t length = 0;
  if (!is_digit (*text))
    while (is_name_character (text[length]))
      length++;
  return length;
}

/* The end of the name, number, string or single character at AT; null for a
   string that is not closed.  */
static const char *
lexeme_end (const char *at, enum directive_language language)
{
  bool is_c = language == LANGUAGE_C;
  if (*at == '"' || *at == '\'')
    {
      char quote = *at++;
      for (; *at && *at != quote; at++)
        if (is_c && *at == '\\' && at[1])
          at++;
      return *at ? at + 1 : NULL;
    }
  if (is_digit (*at))
    {
      /* A quote in a number is C++'s digit separator.  */
      while (is_name_character (*at)
             || (is_c && *at == '\'' && is_name_character (at[1])))
        at++;
      return at;
    }
  if (is_c && at[0] == ':' && at[1] == ':')
    return at + 2;
  return is_name_character (*at) ? at + scan_name_length (at) : at + 1;
}

static const char openers[] = "([{", closers[] = ")]}";

const char *
scan_check_balance (const char *text, enum directive_language language,
                    const char **where)
{
  char expected[DIRECTIVE_MAX_NESTING];
  size_t depth = 0;
  for (const char *at = text; *at;)
    {
      if (depth == 0 && scan_name_length (at))
        *where = at;
      const char *opener = strchr (openers, *at);
      if (opener && depth == DIRECTIVE_MAX_NESTING)
        return "brackets nest more than 64 deep";
      if (opener)
        expected[depth++] = closers[opener - openers];
      else if (strchr (closers, *at) && (!depth || expected[--depth] != *at))
        return "brackets do not match";
      at = lexeme_end (at, language);
      if (!at)
        return "a string is not closed";
    }
  return depth ? "a bracket is not closed" : NULL;
}

void
scan_remove_blanks (char *text)
{
  char *out = text;
  char quote = 0;
  for (; *text; text++)
    {
      if (*text == quote)
        quote = 0;
      else if (!quote && (*text == '"' || *text == '\''))
        quote = *text;
      if (quote || !is_blank (*text))
        *out++ = *text;
    }
  *out = 0;
}

char
scan_peek (struct scanner *scanner)
{
  while (is_blank (*scanner->at))
    scanner->at++;
  return *scanner->at;
}

bool
scan_take (struct scanner *scanner, char character)
{
  if (scan_peek (scanner) != character)
    return false;
  scanner->at++;
  return true;
}

const char *
scan_keyword_end (struct scanner *scanner, const char *keyword)
{
  scan_peek (scanner);
  const char *at = scanner->at;
  for (; *keyword; keyword++)
    if (*keyword == ' ')
      while (is_blank (*at))
        at++;
    else if (lower_case (*at) == *keyword)
      at++;
    else
      return NULL;
  bool runs_on = is_name_character (at[-1]) && is_name_character (*at);
  return runs_on && scanner->language != LANGUAGE_FORTRAN_FIXED ? NULL : at;
}

bool
scan_take_label (struct scanner *scanner, const char *keyword)
{
  struct scanner after
      = { scan_keyword_end (scanner, keyword), scanner->language };
  if (!after.at || scan_peek (&after) != ':'
      || lexeme_end (after.at, after.language) != after.at + 1)
    return false;
  scanner->at = after.at + 1;
  return true;
}

const char *
scan_span_end (const struct scanner *scanner, const char *stops)
{
  size_t depth = 0, open_questions = 0;
  const char *at = scanner->at;
  while (*at)
    {
      const char *next = lexeme_end (at, scanner->language);
      if (!next)
        return at + strlen (at);
      if (strchr (closers, *at))
        {
          if (depth-- == 0)
            break;
        }
      else if (depth == 0 && next == at + 1 && *at == ':' && open_questions)
        open_questions--;
      else if (depth == 0 && next == at + 1 && strchr (stops, *at))
        break;
      else if (strchr (openers, *at))
        depth++;
      else if (depth == 0 && *at == '?')
        open_questions++;
      at = next;
    }
  return at;
}

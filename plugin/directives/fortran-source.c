/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Join Fortran's physical lines into statements and OpenACC directives.  */

#include "directives/fortran-source.h"
#include "common/allocation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum
{
  SENTINEL_LENGTH = 5, /* "!$acc".  */
  MARK_COLUMN = 5      /* Fixed form's continuation mark.  */
};

static const char blanks[] = " \t\f";

enum line_kind
{
  LINE_COMMENT,
  LINE_CODE,
  LINE_DIRECTIVE
};

struct line
{
  enum line_kind kind;
  size_t label; /* The column where a label may start.  */
  size_t body;  /* The column where its text starts.  */
  bool marked;  /* It has a continuation mark, or a leading '&'.  */
  enum fortran_sentinel sentinel;
};

/* The text read so far.  */
struct scan
{
  char *text, *spelling;
  size_t length, spelling_length;
  char quote; /* That opened the current string, or zero.  */
};

static bool
is_blank (char character)
{
  return character && strchr (blanks, character);
}

static bool
ends_here (const char *text)
{
  text += strspn (text, blanks);
  return !*text || *text == '!';
}

static bool
starts_fixed_comment (char character)
{
  return character && strchr ("!cC*", character);
}

/* The sentinel that TEXT, which follows the sign of a comment, starts with.  */
static enum fortran_sentinel
sentinel_at (const struct fortran_source *source, const char *text)
{
  if (strncasecmp (text, "$acc", 4) == 0)
    return SENTINEL_ACC;
  if (source->openmp_target && strncasecmp (text, "$omp", 4) == 0)
    return SENTINEL_OMP;
  if (source->cuda && strncasecmp (text, "$cuf", 4) == 0)
    return SENTINEL_CUF;
  return SENTINEL_NONE;
}

static struct line
classify_fixed (const struct fortran_source *source, const char *text)
{
  struct line line = { .kind = LINE_COMMENT, .body = MARK_COLUMN + 1 };
  if (strlen (text) <= MARK_COLUMN || *text == '#')
    return line;
  char mark = text[MARK_COLUMN];
  line.marked = !is_blank (mark) && mark != '0';
  if (starts_fixed_comment (*text))
    {
      line.sentinel = sentinel_at (source, text + 1);
      if (line.sentinel)
        {
          if (!ends_here (text + line.body))
            line.kind = LINE_DIRECTIVE;
          return line;
        }
      if (!source->openmp || text[1] != '$'
          || strspn (text + 2, " 0123456789") < 3)
        return line;
      line.label = 2;
    }
  size_t first = line.label + strspn (text + line.label, blanks);
  if (!text[first])
    return line;
  if (text[first] != '!' || first == MARK_COLUMN)
    line.kind = LINE_CODE;
  else if (strncasecmp (text + first, "!$acc", SENTINEL_LENGTH) == 0
           && (is_blank (text[first + SENTINEL_LENGTH])
               || text[first + SENTINEL_LENGTH] == '&'))
    {
      /* The sentinel belongs in column 1, but an indented one means no less. */
      line.kind = LINE_DIRECTIVE;
      line.sentinel = SENTINEL_ACC;
      line.marked = text[first + SENTINEL_LENGTH] == '&';
      line.body = first + SENTINEL_LENGTH + 1;
    }
  return line;
}

static struct line
classify_free (const struct fortran_source *source, const char *text)
{
  struct line line = { .kind = LINE_CODE, .body = strspn (text, blanks) };
  const char *first = text + line.body;
  if (*first == '!')
    line.sentinel = sentinel_at (source, first + 1);
  if (line.sentinel)
    {
      line.kind = LINE_DIRECTIVE;
      line.body += SENTINEL_LENGTH;
    }
  else if (source->openmp && strncmp (first, "!$", 2) == 0
           && (is_blank (first[2]) || first[2] == '&'))
    line.body += 2;
  if (*text == '#' || ends_here (text + line.body))
    line.kind = LINE_COMMENT;

  size_t indented = line.body + strspn (text + line.body, blanks);
  line.marked = text[indented] == '&';
  if (line.marked)
    line.body = indented + 1;
  line.label = line.body;
  return line;
}

static struct line
classify (const struct fortran_source *source, size_t index)
{
  const char *text = source->lines[index];
  return source->fixed_form ? classify_fixed (source, text)
                            : classify_free (source, text);
}

static void
append (struct scan *scan, char character)
{
  ARRAY_PUSH (scan->text, scan->length, character);
  ARRAY_PUSH (scan->spelling, scan->spelling_length, character);
}

static void
append_gap (struct scan *scan)
{
  if (scan->length && scan->spelling[scan->spelling_length - 1] != ' ')
    ARRAY_PUSH (scan->spelling, scan->spelling_length, ' ');
}

/* Add LINE from *COLUMN on to SCAN, and leave *COLUMN past what was read.
   Return what stopped it: ';', '&', or zero for the end of the line.  */
static char
scan_line (struct scan *scan, const char *line, size_t *column, bool fixed_form,
           enum fortran_sentinel sentinel)
{
  bool is_directive = sentinel != SENTINEL_NONE;
  char stop = 0;
  for (const char *next = line + *column; *next && !stop; next++)
    {
      bool last = !next[1 + strspn (next + 1, blanks)];
      if (*next == '&' && (!fixed_form || is_directive)
          && (scan->quote ? last : ends_here (next + 1)))
        stop = '&';
      else if (scan->quote)
        {
          append (scan, *next);
          if (*next == scan->quote)
            scan->quote = 0;
        }
      else if (*next == '!')
        break;
      else if (*next == ';' && !is_directive)
        {
          *column = (size_t)(next + 1 - line);
          return ';';
        }
      else
        {
          if (*next == '\'' || *next == '"')
            scan->quote = *next;
          if (sentinel == SENTINEL_ACC)
            append (scan, *next);
          else if (is_blank (*next))
            append_gap (scan);
          else
            append (scan, (char)tolower ((unsigned char)*next));
        }
    }
  *column = strlen (line);
  return stop;
}

/* Move *CURSOR to the text of the line that continues FIRST, whose last part
   ended in '&' if ASSERTED.  Return false if there is no such line.  */
static bool
find_continuation (const struct fortran_source *source, struct line first,
                   bool asserted, struct fortran_position *cursor)
{
  if (!asserted && !source->fixed_form)
    return false;
  for (size_t index = cursor->line + 1; index < source->line_count; index++)
    {
      struct line line = classify (source, index);
      if (line.kind == LINE_COMMENT
          || (line.sentinel > SENTINEL_ACC && line.sentinel != first.sentinel))
        continue;
      if (line.sentinel != first.sentinel || !(asserted || line.marked))
        return false;
      *cursor = (struct fortran_position){ index, line.body };
      return true;
    }
  return false;
}

/* Whether the line after PLACE starts with "!$acc".  If nothing else is on it,
   it counts as a comment, but still honours an '&'.  */
static bool
sentinel_follows (const struct fortran_source *source,
                  struct fortran_position place)
{
  const char *text = place.line + 1 < source->line_count
                         ? source->lines[place.line + 1]
                         : "";
  return !strncasecmp (text + strspn (text, blanks), "!$acc", SENTINEL_LENGTH);
}

/* Move the digits that start STATEMENT's text to its label.  */
static void
take_label (struct fortran_statement *statement)
{
  char *text = statement->text;
  size_t digits = 0;
  for (; isdigit ((unsigned char)text[digits]); digits++)
    statement->label = statement->label * 10 + (unsigned)(text[digits] - '0');
  if (!digits)
    return;
  fortran_patch (statement, 0, digits, string_format ("%s", ""));
  statement->is_patched = false;
}

/* Read the statement that starts at *CURSOR, on LINE.  */
static void
read_statement (const struct fortran_source *source, struct line line,
                struct fortran_position *cursor,
                struct fortran_statement *statement)
{
  bool is_directive = line.kind == LINE_DIRECTIVE;
  const char *text = source->lines[cursor->line];
  struct scan scan = { 0 };
  *statement = (struct fortran_statement){ .sentinel = line.sentinel,
                                           .start = *cursor,
                                           .first = *cursor };
  statement->first.column += strspn (text + cursor->column, blanks);
  if (cursor->column == 0)
    {
      for (size_t column = line.label; !is_directive && column + 1 < line.body;
           column++)
        if (isdigit ((unsigned char)text[column]))
          append (&scan, text[column]);
      cursor->column = line.body;
      if (is_directive && line.marked)
        statement->problem = "this OpenACC line continues no directive";
    }

  for (;;)
    {
      char stop
          = scan_line (&scan, source->lines[cursor->line], &cursor->column,
                       source->fixed_form, line.sentinel);
      if (stop == ';')
        break;
      if (find_continuation (source, line, stop == '&', cursor))
        {
          if (!scan.quote && !classify (source, cursor->line).marked)
            append_gap (&scan);
          continue;
        }
      if (is_directive && stop == '&' && !sentinel_follows (source, *cursor))
        statement->problem = "this directive ends in '&', but the next line "
                             "does not start with '!$acc'";
      break;
    }
  append (&scan, 0);
  statement->text = scan.text;
  statement->spelling = scan.spelling;
  statement->end = *cursor;
  if (!is_directive)
    take_label (statement);
}

bool
fortran_read (const struct fortran_source *source,
              struct fortran_position *cursor,
              struct fortran_statement *statement)
{
  for (; cursor->line < source->line_count; cursor->line++, cursor->column = 0)
    {
      struct line line = classify (source, cursor->line);
      if (line.kind == LINE_COMMENT
          || (cursor->column
              && ends_here (source->lines[cursor->line] + cursor->column)))
        continue;
      read_statement (source, line, cursor, statement);
      return true;
    }
  return false;
}

void
fortran_statement_free (struct fortran_statement *statement)
{
  free (statement->text);
  free (statement->spelling);
}

/* Where the spelling of STATEMENT has passed its text up to PLACE; if
   PASSES_GAP, the blank after that too.  */
static const char *
spelled_at (const struct fortran_statement *statement, const char *place,
            bool passes_gap)
{
  const char *spelled = statement->spelling;
  for (const char *next = statement->text; next < place; next++)
    spelled = strchr (spelled, *next) + 1;
  return passes_gap ? strchr (spelled, *place) : spelled;
}

char *
fortran_spelling (const struct fortran_statement *statement, const char *start,
                  const char *end)
{
  const char *first = spelled_at (statement, start, start < end);
  return string_format (
      "%.*s", (int)(spelled_at (statement, end, false) - first), first);
}

void
fortran_patch (struct fortran_statement *statement, size_t offset,
               size_t length, char *replacement)
{
  struct fortran_statement old = *statement;
  const char *start = old.text + offset, *end = start + length;
  statement->text
      = string_format ("%.*s%s%s", (int)offset, old.text, replacement, end);
  statement->spelling = string_format (
      "%.*s%s%s", (int)(spelled_at (&old, start, length != 0) - old.spelling),
      old.spelling, replacement, spelled_at (&old, end, false));
  statement->is_patched = true;
  fortran_statement_free (&old);
  free (replacement);
}

char *
fortran_openmp_text (const struct fortran_source *source, size_t index)
{
  const char *line = source->lines[index];
  if (!source->fixed_form)
    line += strspn (line, blanks);
  if (!(source->fixed_form ? starts_fixed_comment (*line) : *line == '!')
      || strncasecmp (line + 1, "$omp", 4) != 0)
    return NULL;

  struct scan scan = { 0 };
  size_t column = SENTINEL_LENGTH;
  if (source->fixed_form && line[column] && !strchr (" \t0", line[column++]))
    append (&scan, '&');
  if (scan_line (&scan, line, &column, source->fixed_form, SENTINEL_NONE)
      == '&')
    append (&scan, '&');
  append (&scan, 0);
  free (scan.spelling);
  return scan.text;
}

bool
fortran_enable_conditional_line (char *line, const char *mark, bool fixed_form)
{
  char *first = line + strspn (line, blanks);
  bool comment = *first == '!' || (fixed_form && starts_fixed_comment (*line));
  if (!comment || strncasecmp (first + 1, mark, 4) != 0
      || isalnum ((unsigned char)first[SENTINEL_LENGTH]))
    return false;
  memset (first, ' ', SENTINEL_LENGTH);
  return true;
}

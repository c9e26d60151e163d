/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Collect changes to Fortran source, and turn them into new physical lines.  */

#include "directives/fortran-edit.h"
#include "common/allocation.h"

#include <stdlib.h>
#include <string.h>

/* Replace the columns from START to END of one line by the line TEXT.  */
struct fortran_edit
{
  size_t line, start, end;
  size_t serial;
  size_t blamed;
  char *text;
};

struct output
{
  struct fortran_line *lines;
  size_t count;
};

static void
add_edit (struct fortran_edits *edits, struct fortran_edit edit)
{
  edit.serial = edits->count + 1;
  ARRAY_PUSH (edits->edits, edits->count, edit);
}

void
fortran_insert (struct fortran_edits *edits, struct fortran_position where,
                size_t blamed, unsigned label, char *text)
{
  /* This layout suits both source forms, and no limit on length applies once
     gfortran has loaded its lines.  */
  char *line = label ? string_format ("%-5u %s", label, text)
                     : string_format ("%*s%s", *text == '!' ? 0 : 6, "", text);
  free (text);
  add_edit (edits, (struct fortran_edit){ where.line, where.column,
                                          where.column, 0, blamed, line });
}

void
fortran_insert_first (struct fortran_edits *edits,
                      struct fortran_position where, char *text)
{
  fortran_insert (edits, where, where.line, 0, text);
  edits->edits[edits->count - 1].serial = 0;
}

void
fortran_remove (struct fortran_edits *edits,
                const struct fortran_statement *statement)
{
  edits->has_removed = true;
  for (size_t line = statement->start.line; line <= statement->end.line; line++)
    {
      size_t start
          = line == statement->start.line ? statement->start.column : 0;
      size_t end = line == statement->end.line
                       ? statement->end.column
                       : strlen (edits->source->lines[line]);
      add_edit (edits, (struct fortran_edit){ line, start, end, 0, line,
                                              string_format ("%s", "") });
    }
}

static int
compare_edits (const void *left_pointer, const void *right_pointer)
{
  const struct fortran_edit *left = left_pointer, *right = right_pointer;
  if (left->line != right->line)
    return left->line < right->line ? -1 : 1;
  if (left->start != right->start)
    return left->start < right->start ? -1 : 1;
  return left->serial < right->serial ? -1 : 1;
}

/* Keep the columns from START to END of line INDEX, where they were.  */
static void
keep_columns (struct output *output, const struct fortran_source *source,
              size_t index, size_t start, size_t end)
{
  if (start >= end)
    return;
  char *text = string_format ("%*s%.*s", (int)start, "", (int)(end - start),
                              source->lines[index] + start);
  ARRAY_PUSH (output->lines, output->count,
              ((struct fortran_line){ index, index, text }));
}

struct fortran_line *
fortran_apply (struct fortran_edits *edits, size_t *count)
{
  struct output output = { NULL, 0 };
  if (edits->count)
    qsort (edits->edits, edits->count, sizeof *edits->edits, compare_edits);
  size_t column = 0;
  for (size_t index = 0; index < edits->count; index++)
    {
      const struct fortran_edit *edit = &edits->edits[index];
      keep_columns (&output, edits->source, edit->line, column, edit->start);
      ARRAY_PUSH (
          output.lines, output.count,
          ((struct fortran_line){ edit->line, edit->blamed, edit->text }));
      if (edit->end > column)
        column = edit->end;
      if (index + 1 == edits->count || edit[1].line != edit->line)
        {
          keep_columns (&output, edits->source, edit->line, column,
                        strlen (edits->source->lines[edit->line]));
          column = 0;
        }
    }
  free (edits->edits);
  *count = output.count;
  return output.lines;
}

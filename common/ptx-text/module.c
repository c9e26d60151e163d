/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Cut PTX text into its top-level symbols.  */

#include "common/ptx-text/module.h"
#include "common/allocation.h"

#include <stdlib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

struct ptx_span
ptx_span_of (const char *text)
{
  return (struct ptx_span){ text, text + strlen (text) };
}

int
ptx_span_compare (struct ptx_span left, struct ptx_span right)
{
  int difference = ptx_span_length (left) - ptx_span_length (right);
  return difference ? difference
                    : memcmp (left.start, right.start, ptx_span_length (left));
}

bool
ptx_span_equals (struct ptx_span left, struct ptx_span right)
{
  return ptx_span_compare (left, right) == 0;
}

bool
ptx_span_is (struct ptx_span span, const char *text)
{
  return ptx_span_compare (span, ptx_span_of (text)) == 0;
}

/* A user's name may hold any UTF-8.  */
static bool
starts_name (char letter)
{
  return ((letter | 32) >= 'a' && (letter | 32) <= 'z') || letter == '_'
         || letter == '$' || (letter & 128);
}

static bool
is_in_word (char letter)
{
  return starts_name (letter) || (letter >= '0' && letter <= '9')
         || letter == '.' || letter == '%';
}

bool
ptx_is_name (struct ptx_span span)
{
  return span.start < span.end && starts_name (*span.start);
}

int
ptx_type_bits (struct ptx_span token)
{
  const char *digits = token.end;
  while (digits > token.start && digits[-1] >= '0' && digits[-1] <= '9')
    digits--;
  return digits == token.end ? 0 : (int)strtol (digits, NULL, 10);
}

struct ptx_span
ptx_rest_of_line (struct ptx_span *text)
{
  const char *end = memchr (text->start, '\n', text->end - text->start);
  struct ptx_span line = { text->start, end ? end : text->end };
  text->start = line.end;
  return line;
}

struct ptx_span
ptx_next_token (struct ptx_span *text)
{
  const char *next = text->start, *end = text->end;
  while (next < end && (unsigned char)*next <= ' ')
    next++;
  const char *start = text->start = next;
  if (next == end)
    return *text;
  if (next + 1 < end && next[0] == '/' && next[1] == '/')
    return ptx_rest_of_line (text);

  if (is_in_word (*next))
    while (next < end && is_in_word (*next))
      next++;
  else if (*next++ == '"')
    while (next < end && *next++ != '"')
      next += next[-1] == '\\' && next < end;
  text->start = next;
  return (struct ptx_span){ start, next };
}

static void
add_file (struct ptx_module *module, struct ptx_span *text)
{
  module->files
      = array_grow (module->files, module->file_count, sizeof *module->files);
  module->files[module->file_count++] = ptx_rest_of_line (text);
}

/* Read the rest of the statement whose first word is TOKEN.  */
static struct ptx_symbol
parse_symbol (struct ptx_module *module, struct ptx_span token,
              struct ptx_span *text)
{
  struct ptx_symbol symbol = { .kind = PTX_VARIABLE, .module = module };
  bool is_external = ptx_span_is (token, ".extern");
  symbol.is_public = is_external || ptx_span_is (token, ".visible")
                     || ptx_span_is (token, ".weak")
                     || ptx_span_is (token, ".common");
  if (symbol.is_public)
    token = ptx_next_token (text);
  symbol.text.start = token.start;
  if (ptx_span_is (token, ".func"))
    symbol.kind = PTX_FUNCTION;
  else if (ptx_span_is (token, ".entry"))
    symbol.kind = PTX_ENTRY;

  for (int depth = 0; token.start < token.end; token = ptx_next_token (text))
    {
      char first = *token.start;
      if (ptx_span_is (token, ".file"))
        add_file (module, text);
      if (first == '{' && depth == 0 && symbol.kind != PTX_VARIABLE)
        symbol.body = token.start;
      depth += (first == '(' || first == '{') - (first == ')' || first == '}');
      if (depth > 0)
        continue;
      if (!symbol.name.start && ptx_is_name (token))
        symbol.name = token;
      if (first == ';' || (first == '}' && symbol.body))
        break;
    }
  symbol.text.end = text->start;
  symbol.is_defined
      = symbol.body || (symbol.kind == PTX_VARIABLE && !is_external);
  return symbol;
}

static int
compare_names (const void *left, const void *right)
{
  return ptx_span_compare (((const struct ptx_symbol *)left)->name,
                           ((const struct ptx_symbol *)right)->name);
}

static void
sort_symbols (struct ptx_module *module)
{
  if (module->symbol_count == 0)
    return;
  struct ptx_symbol *symbols = module->symbols;
  qsort (symbols, module->symbol_count, sizeof *symbols, compare_names);
  size_t last = 0;
  for (size_t index = 1; index < module->symbol_count; index++)
    if (compare_names (&symbols[last], &symbols[index]) != 0)
      symbols[++last] = symbols[index];
    else if (symbols[index].is_defined)
      symbols[last] = symbols[index];
  module->symbol_count = last + 1;
}

struct ptx_module *
ptx_module_parse (struct ptx_span text, unsigned number)
{
  struct ptx_module *module = memory_require (calloc (1, sizeof *module));
  module->number = number;
  for (struct ptx_span token = ptx_next_token (&text); token.start < token.end;
       token = ptx_next_token (&text))
    if (ptx_span_is (token, ".file"))
      add_file (module, &text);
    else if (ptx_span_is (token, ".version") || ptx_span_is (token, ".target")
             || ptx_span_is (token, ".address_size")
             || ptx_span_is (token, ".loc"))
      ptx_rest_of_line (&text);
    else if (*token.start == '.')
      {
        struct ptx_symbol symbol = parse_symbol (module, token, &text);
        if (!symbol.name.start)
          continue;
        module->symbols
            = array_grow (module->symbols, module->symbol_count, sizeof symbol);
        module->symbols[module->symbol_count++] = symbol;
      }
  sort_symbols (module);
  return module;
}

void
ptx_module_free (struct ptx_module *module)
{
  free (module->symbols);
  free (module->files);
  free (module);
}

struct ptx_symbol *
ptx_module_find (const struct ptx_module *module, struct ptx_span name)
{
  struct ptx_symbol key = { .name = name };
  return module->symbol_count == 0
             ? NULL
             : bsearch (&key, module->symbols, module->symbol_count, sizeof key,
                        compare_names);
}

bool
ptx_span_starts_with (struct ptx_span span, const char *prefix)
{
  return (size_t)ptx_span_length (span) >= strlen (prefix)
         && memcmp (span.start, prefix, strlen (prefix)) == 0;
}

char *
ptx_read_file (const char *path, size_t *bytes)
{
  FILE *file = fopen (path, "rbe");
  if (!file)
    return NULL;
  struct stat status;
  char *text = NULL;
  if (fstat (fileno (file), &status) == 0)
    {
      text = memory_require (malloc (status.st_size + 1));
      *bytes = fread (text, 1, status.st_size, file);
      text[*bytes] = '\0';
    }
  fclose (file);
  return text;
}

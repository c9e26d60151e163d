/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* A PTX module, from GCC or from nvcc, cut into its top-level symbols.  */

#ifndef ACCPLUG_COMMON_PTX_TEXT_MODULE_H
#define ACCPLUG_COMMON_PTX_TEXT_MODULE_H

#include <stdbool.h>
#include <stddef.h>

/* A piece of a module's text.  */
struct ptx_span
{
  const char *start, *end;
};

struct ptx_symbol
{
  struct ptx_span name;
  struct ptx_span text; /* Less its linkage; it ends with ';' or '}'.  */
  const char *body;     /* The '{' of a function that is defined.  */
  enum
  {
    PTX_VARIABLE,
    PTX_FUNCTION,
    PTX_ENTRY
  } kind;
  bool is_defined, is_public;
  struct ptx_module *module;
  unsigned seen; /* The number of the last walk that reached it.  */
  bool is_open;  /* That walk has not left it yet.  */
};

struct ptx_module
{
  struct ptx_symbol *symbols; /* By name; a definition hides declarations.  */
  size_t symbol_count;
  struct ptx_span *files; /* What follows each ".file".  */
  size_t file_count;
  unsigned number; /* Tells its symbols from other modules'; 0 is the user's. */
};

/* The bytes of the file PATH followed by a null, or null.  */
char *ptx_read_file (const char *path, size_t *bytes);

/* TEXT must outlive the module.  */
struct ptx_module *ptx_module_parse (struct ptx_span text, unsigned number);
void ptx_module_free (struct ptx_module *module);

struct ptx_symbol *ptx_module_find (const struct ptx_module *module,
                                    struct ptx_span name);

/* The next token of *TEXT, which moves past it: a word with its dots, a string,
   a comment or one other character.  It is empty at the end.  */
struct ptx_span ptx_next_token (struct ptx_span *text);

/* Move *TEXT to the end of its line, and return what it passed.  */
struct ptx_span ptx_rest_of_line (struct ptx_span *text);

struct ptx_span ptx_span_of (const char *text);
/* An order for searching, which is not the alphabet's.  */
int ptx_span_compare (struct ptx_span left, struct ptx_span right);
bool ptx_span_equals (struct ptx_span left, struct ptx_span right);
bool ptx_span_is (struct ptx_span span, const char *text);
bool ptx_span_starts_with (struct ptx_span span, const char *prefix);

static inline int
ptx_span_length (struct ptx_span span)
{
  return (int)(span.end - span.start);
}

/* The width of the type at the end of TOKEN, as in ".f64" or "ld.param.u32". */
int ptx_type_bits (struct ptx_span token);

/* Whether the token SPAN could name a symbol.  */
bool ptx_is_name (struct ptx_span span);

#endif

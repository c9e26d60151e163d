/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gather some functions, and all that they reach, into the text of an image.

   In: the offload compiler's output and the device libraries.  Out: one module
   in the form that abi-image.h describes.  Only its kernels are visible.  */

#include "ptx/ptx.h"
#include "common/abi-channel.h"
#include "common/abi-image.h"
#include "ptx/libraries.h"
#include "common/allocation.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The places below of an image's arrays.  */
enum
{
  SLOTS = 4,
  HOST_WORDS,
  CHANNEL
};

/* What the driver or the loader supplies, by the libraries' names for it.  */
static const struct system_symbol
{
  const char *name, *spelling, *use;
} system_symbols[] = {
  { "vprintf", "vprintf", NULL },
  { "__accplug_heap_allocate", "malloc", ACCPLUG_IMAGE_USES_HEAP },
  { "__accplug_heap_free", "free", NULL },
  { ACCPLUG_IMAGE_STOP, ACCPLUG_IMAGE_STOP, ACCPLUG_IMAGE_USES_STOP },
  [SLOTS]
  = { ACCPLUG_IMAGE_SLOTS, ACCPLUG_IMAGE_SLOTS ACCPLUG_IMAGE_OWN, NULL },
  [HOST_WORDS]
  = { ACCPLUG_IMAGE_HOST, ACCPLUG_IMAGE_HOST ACCPLUG_IMAGE_OWN, NULL },
  [CHANNEL]
  = { ACCPLUG_IMAGE_CHANNEL, ACCPLUG_IMAGE_CHANNEL ACCPLUG_IMAGE_OWN, NULL },
};

#define SYSTEM_COUNT (sizeof system_symbols / sizeof *system_symbols)

struct text
{
  FILE *out;
  char *bytes;
  size_t length;
};

struct link
{
  const struct ptx_libraries *libraries;
  ptx_names imports;
  unsigned walk;
  struct text externals, declarations, definitions;
  bool uses[SYSTEM_COUNT], recurses;
  char *problem;
};

/* What a word in a module stands for; nothing, for an opcode or a label.  */
struct meaning
{
  struct ptx_symbol *symbol;
  const struct system_symbol *system;
  size_t import; /* From 1.  */
};

/* Whether WORD is IMPORT, or the same routine's cooperative version.  */
static bool
is_code_of (struct ptx_span word, const char *import)
{
  const char *mark = memrchr (word.start, '$', ptx_span_length (word));
  return mark && mark - word.start == strrchr (import, '$') - import
         && strncmp (word.start, import, mark - word.start) == 0;
}

static struct meaning
resolve (struct link *link, const struct ptx_symbol *user, struct ptx_span word)
{
  struct meaning meaning = { 0 };
  /* The one instruction that is spelled like a function takes no operand.  */
  if (!ptx_is_name (word) || (ptx_span_is (word, "exit") && *word.end == ';'))
    return meaning;
  for (size_t index = 0; index < SYSTEM_COUNT; index++)
    if (ptx_span_is (word, system_symbols[index].name))
      return (struct meaning){ .system = &system_symbols[index] };

  meaning.symbol = ptx_module_find (user->module, word);
  if (!meaning.symbol || meaning.symbol->is_defined)
    return meaning;
  for (size_t index = 0; link->imports[index]; index++)
    if (is_code_of (word, link->imports[index]))
      {
        meaning.import = index + 1;
        return meaning;
      }

  meaning.symbol = ptx_library_find (link->libraries, word);
  if (!meaning.symbol && !link->problem)
    link->problem
        = string_format ("'%.*s' has no device code, but '%.*s' needs it",
                         ptx_span_length (word), word.start,
                         ptx_span_length (user->name), user->name.start);
  return meaning;
}

static void
write_name (FILE *out, const struct ptx_symbol *symbol, size_t import)
{
  for (const char *letter = symbol->name.start; letter < symbol->name.end;
       letter++)
    if (*letter & 128)
      fprintf (out, "$%02x", *letter & 255);
    else
      fputc (*letter, out);
  if (symbol->module->number)
    fprintf (out, "$%u", symbol->module->number);
  if (symbol->kind != PTX_ENTRY)
    fprintf (out, ACCPLUG_IMAGE_MARK "%04zu", import);
}

/* Constant memory holds 64 KB, and serves one address at a time.  */
static void
write_plain_word (FILE *out, struct ptx_span word)
{
  const char *space = memmem (word.start, ptx_span_length (word), ".const", 6);
  if (!space)
    {
      fwrite (word.start, 1, ptx_span_length (word), out);
      return;
    }
  fprintf (out, "%.*s.global%s%.*s", (int)(space - word.start), word.start,
           strncmp (word.start, "ld.", 3) == 0 ? ".nc" : "",
           (int)(word.end - space - 6), space + 6);
}

/* Write DIRECTIVE and its OPERANDS, the first of which numbers a file.  */
static void
write_file_directive (FILE *out, const char *directive,
                      struct ptx_span operands)
{
  char *rest;
  unsigned long file = strtoul (operands.start, &rest, 10);
  fprintf (out, "%s 1%04lu0000%.*s", directive, file,
           (int)(operands.end - rest), rest);
}

/* Write TEXT, a part of SYMBOL, with the image's names and no spare space.  */
static void
write_text (struct link *link, FILE *out, const struct ptx_symbol *symbol,
            struct ptx_span text)
{
  bool line_is_empty = true, in_prototype = false;
  for (;;)
    {
      const char *gap = text.start;
      struct ptx_span word = ptx_next_token (&text);
      if (word.start == word.end)
        return;
      if (!line_is_empty && memchr (gap, '\n', word.start - gap))
        {
          fputc ('\n', out);
          line_is_empty = true;
        }
      if (strncmp (word.start, "//", 2) == 0)
        continue;
      if (ptx_span_is (word, ".file")
          || (ptx_span_is (word, ".loc") && symbol->module->number))
        {
          ptx_rest_of_line (&text);
          continue;
        }
      if (!line_is_empty && word.start > gap)
        fputc (' ', out);
      line_is_empty = false;

      /* GCC names an indirect call's parameters as it does the caller's own,
         which would mislead the runtime's inliner.  */
      in_prototype = ptx_span_is (word, ".callprototype")
                     || (in_prototype && *word.start != ';');
      struct meaning meaning = resolve (link, symbol, word);
      if (in_prototype && *word.start == '%')
        fputc ('_', out);
      else if (meaning.system)
        fputs (meaning.system->spelling, out);
      else if (meaning.symbol)
        write_name (out, meaning.symbol, meaning.import);
      else if (ptx_span_is (word, ".loc"))
        write_file_directive (out, ".loc", ptx_rest_of_line (&text));
      else
        write_plain_word (out, word);
    }
}

static void
write_statement (struct link *link, FILE *out, const char *before,
                 const struct ptx_symbol *symbol, const char *end,
                 const char *after)
{
  fputs (before, out);
  write_text (link, out, symbol, (struct ptx_span){ symbol->text.start, end });
  fputs (after, out);
}

/* The image's own version of the import SYMBOL, for when the routine's file has
   none.  That of a cooperative version only says so.  */
static void
add_private_copy (struct link *link, const struct ptx_symbol *symbol,
                  bool is_cooperative)
{
  for (int is_definition = 0; is_definition < 2; is_definition++)
    {
      FILE *out = (is_definition ? link->definitions : link->declarations).out;
      if (is_cooperative)
        fputs (".func (.param .u32 %has_run)", out);
      else
        write_text (
            link, out, symbol,
            (struct ptx_span){ symbol->text.start, symbol->name.start });
      fputc (' ', out);
      write_name (out, symbol, 0);
      write_text (link, out, symbol,
                  (struct ptx_span){ symbol->name.end, symbol->text.end - 1 });
      fputs (!is_definition   ? ";\n"
             : is_cooperative ? "\n{\nst.param.u32 [%has_run], 0;\nret;\n}\n"
                              : "\n{\nret;\n}\n",
             out);
    }
}

/* libgfortran has a version of these for each type, and chooses at run time.
   The driver would take seconds to compile them all.  */
static bool
is_unused_version (const struct link *link, const struct ptx_symbol *symbol)
{
  if (!ptx_span_starts_with (symbol->name, "_gfortrani_"))
    return false;
  char *name = string_format ("%.*s", ptx_span_length (symbol->name),
                              symbol->name.start);
  const char *kind = strrchr (name, '_') + 1;
  bool is_unused
      = fnmatch ("_gfortrani_@(spread|pack|unpack[01]|cshift0)_[irc]+([0-9])",
                 name, FNM_EXTMATCH)
            == 0
        && (link->libraries->unused_sizes
            & strtoul (kind + 1, NULL, 10) * (*kind == 'c' ? 2 : 1));
  free (name);
  return is_unused;
}

/* Add SYMBOL after all that it needs, since a variable has no declaration.  */
static void
add_symbol (struct link *link, struct ptx_symbol *symbol)
{
  if (symbol->seen == link->walk)
    {
      link->recurses |= symbol->is_open && symbol->kind == PTX_FUNCTION;
      return;
    }
  symbol->seen = link->walk;
  if (!symbol->is_defined)
    {
      write_statement (link, link->externals.out, ".extern ", symbol,
                       symbol->text.end, "\n");
      size_t import = resolve (link, symbol, symbol->name).import;
      if (import)
        add_private_copy (
            link, symbol,
            !ptx_span_is (symbol->name, link->imports[import - 1]));
      return;
    }

  if (is_unused_version (link, symbol))
    {
      write_statement (link, link->declarations.out, "", symbol, symbol->body,
                       ";\n");
      write_statement (link, link->definitions.out, "", symbol, symbol->body,
                       "\n{\ntrap;\nret;\n}\n");
      return;
    }

  symbol->is_open = true;
  struct ptx_span text = { symbol->name.end, symbol->text.end };
  for (struct ptx_span word = ptx_next_token (&text); word.start < word.end;
       word = ptx_next_token (&text))
    {
      /* An indirect call's stack is as unknown as that of recursion.  */
      link->recurses |= ptx_span_is (word, ".callprototype");
      struct meaning meaning = resolve (link, symbol, word);
      if (meaning.system)
        link->uses[meaning.system - system_symbols] = true;
      else if (meaning.symbol)
        add_symbol (link, meaning.symbol);
    }
  symbol->is_open = false;

  if (symbol->kind == PTX_FUNCTION)
    write_statement (link, link->declarations.out, "", symbol, symbol->body,
                     ";\n");
  write_statement (link,
                   symbol->kind == PTX_VARIABLE ? link->declarations.out
                                                : link->definitions.out,
                   symbol->kind == PTX_ENTRY ? ".visible " : "", symbol,
                   symbol->text.end, "\n");
}

static void
open_text (struct text *text)
{
  text->out = memory_require (open_memstream (&text->bytes, &text->length));
}

/* Close TEXT, and append it to OUT unless that is null.  */
static void
drain_text (struct text *text, FILE *out)
{
  memory_require (fclose (text->out) == 0 ? text->bytes : NULL);
  if (out)
    fputs (text->bytes, out);
  free (text->bytes);
}

static void
start_link (struct link *link, const struct ptx_libraries *libraries,
            ptx_names imports)
{
  static unsigned walks;
  *link = (struct link){ .libraries = libraries,
                         .imports = imports,
                         .walk = ++walks };
  open_text (&link->externals);
  open_text (&link->declarations);
  open_text (&link->definitions);
}

bool
ptx_library_has (const struct ptx_libraries *libraries, const char *name)
{
  struct ptx_symbol *symbol = ptx_library_find (libraries, ptx_span_of (name));
  if (!symbol)
    return false;
  struct link link;
  const char *no_imports = NULL;
  start_link (&link, libraries, &no_imports);
  add_symbol (&link, symbol);
  drain_text (&link.externals, NULL);
  drain_text (&link.declarations, NULL);
  drain_text (&link.definitions, NULL);
  bool is_complete = !link.problem;
  free (link.problem);
  return is_complete;
}

static char *
write_image (struct link *link, const struct ptx_module *module, size_t slots,
             size_t host_words)
{
  struct text image;
  open_text (&image);
  fputs (ACCPLUG_IMAGE_PROLOGUE, image.out);
  for (size_t index = 0; index < SYSTEM_COUNT; index++)
    if (link->uses[index] && system_symbols[index].use)
      fputs (system_symbols[index].use, image.out);
  if (link->recurses)
    fputs (ACCPLUG_IMAGE_USES_STACK, image.out);
  if (module->file_count > 1)
    fputs (ACCPLUG_IMAGE_USES_LINES, image.out);
  drain_text (&link->externals, image.out);

  fputs (ACCPLUG_IMAGE_DECLARATIONS, image.out);
  const size_t lengths[]
      = { [SLOTS] = slots, [HOST_WORDS] = host_words, [CHANNEL] = 2 };
  for (size_t index = SLOTS; index <= CHANNEL; index++)
    if (index == SLOTS ? slots : link->uses[index])
      fprintf (image.out, ".visible .global .u64 %s[%zu];\n",
               system_symbols[index].spelling, lengths[index]);
  drain_text (&link->declarations, image.out);

  fputs (ACCPLUG_IMAGE_DEFINITIONS, image.out);
  for (size_t index = 0; index < module->file_count; index++)
    {
      write_file_directive (image.out, ".file", module->files[index]);
      fputc ('\n', image.out);
    }
  drain_text (&link->definitions, image.out);
  return memory_require (fclose (image.out) == 0 ? image.bytes : NULL);
}

char *
ptx_link (const char *ptx, const struct ptx_libraries *libraries,
          ptx_names roots, ptx_names imports, size_t slots, size_t host_words,
          char **problem)
{
  struct ptx_module *module = ptx_module_parse (ptx_span_of (ptx), 0);
  struct link link;
  start_link (&link, libraries, imports);
  for (; *roots && !link.problem; roots++)
    {
      struct ptx_symbol *root = ptx_module_find (module, ptx_span_of (*roots));
      if (root && root->is_defined)
        add_symbol (&link, root);
      else
        link.problem
            = string_format ("the offload compiler left out '%s'", *roots);
    }

  char *image = write_image (&link, module, slots, host_words);
  ptx_module_free (module);
  *problem = link.problem;
  if (!link.problem)
    return image;
  free (image);
  return NULL;
}

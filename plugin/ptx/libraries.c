/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find a symbol in the device libraries.

   NVIDIA's maths come first, then accplug's own library, then the archives of
   the offload compiler, whose members are PTX text.  Nothing is read until a
   search gets that far, and only the members that match are parsed.  */

#include "ptx/libraries.h"
#include "common/allocation.h"

#include <ar.h>
#include <stdlib.h>
#include <string.h>

struct member
{
  struct ptx_span text;
  struct ptx_module *module;
};

struct library
{
  const char *archive; /* Null for a plain PTX file.  */
  const char *prefix;  /* That of every name in it.  */
  bool is_read;
  struct member *members;
  size_t member_count;
};

enum
{
  LIBDEVICE,
  OWN
};

static struct library all_libraries[] = {
  [LIBDEVICE] = { .prefix = "" },
  [OWN] = { .prefix = "" },
  { .archive = "libgfortran.a", .prefix = "_gfortran" },
  { .archive = "libgcc.a", .prefix = "__" },
  { .archive = "libm.a", .prefix = "" },
  { .archive = "libatomic.a", .prefix = "" },
  { .archive = "libc.a", .prefix = "" },
};

static void
add_member (struct library *library, const char *start, size_t bytes)
{
  library->members = array_grow (library->members, library->member_count,
                                 sizeof *library->members);
  library->members[library->member_count++]
      = (struct member){ .text = { start, start + bytes } };
}

static void
read_library (struct library *library, const struct ptx_libraries *paths)
{
  size_t bytes = 0;
  library->is_read = true;
  if (!library->archive)
    {
      const char *text = ptx_read_file (
          library == &all_libraries[OWN] ? paths->own : paths->libdevice,
          &bytes);
      if (text)
        add_member (library, text, bytes);
      return;
    }

  char *path = string_format ("%s/%s", paths->archives, library->archive);
  const char *text = ptx_read_file (path, &bytes);
  free (path);
  for (size_t offset = SARMAG; offset + sizeof (struct ar_hdr) <= bytes;)
    {
      const struct ar_hdr *header = (const struct ar_hdr *)(text + offset);
      size_t size = strtoul (header->ar_size, NULL, 10);
      offset += sizeof *header;
      if (size > bytes - offset)
        break;
      add_member (library, text + offset, size);
      offset += size + size % 2;
    }
}

static struct ptx_symbol *
find_in (struct library *library, struct ptx_span name)
{
  /* GCC writes such a comment ahead of each definition.  */
  char *mark
      = string_format (" DEF: %.*s\n", ptx_span_length (name), name.start);
  struct ptx_symbol *found = NULL;
  for (size_t index = 0; index < library->member_count && !found; index++)
    {
      struct member *member = &library->members[index];
      if (!member->module
          && (!library->archive
              || memmem (member->text.start, ptx_span_length (member->text),
                         mark, strlen (mark))))
        {
          static unsigned module_count;
          member->module = ptx_module_parse (member->text, ++module_count);
        }
      found = member->module ? ptx_module_find (member->module, name) : NULL;
      if (found && !(found->is_defined && found->is_public))
        found = NULL;
    }
  free (mark);
  return found;
}

struct ptx_symbol *
ptx_library_find (const struct ptx_libraries *libraries, struct ptx_span name)
{
  for (size_t index = 0; index < sizeof all_libraries / sizeof *all_libraries;
       index++)
    {
      struct library *library = &all_libraries[index];
      if (strncmp (name.start, library->prefix, strlen (library->prefix)) != 0)
        continue;
      if (!library->is_read)
        read_library (library, libraries);

      /* nvcc cannot define a function under the name of one of its own.  */
      char *spelling
          = string_format ("%s%.*s", index == LIBDEVICE ? "cuda_" : "",
                           ptx_span_length (name), name.start);
      struct ptx_symbol *found = find_in (library, ptx_span_of (spelling));
      free (spelling);
      if (found)
        return found;
    }
  return NULL;
}

int
ptx_library_parameters (const struct ptx_libraries *libraries, const char *name,
                        int *bits, int limit)
{
  const struct ptx_symbol *symbol
      = ptx_library_find (libraries, ptx_span_of (name));
  if (!symbol || !symbol->body)
    return -1;
  int count = 0;
  struct ptx_span text = { symbol->name.end, symbol->body };
  for (struct ptx_span token = ptx_next_token (&text); token.start < token.end;
       token = ptx_next_token (&text))
    if (strncmp (token.start, ".param", strlen (".param")) == 0
        && count++ < limit)
      bits[count - 1] = ptx_type_bits (
          ptx_span_is (token, ".param") ? ptx_next_token (&text) : token);
  return count;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
/* accplug-assemble: give machine code to the kernels that call routines of
   other files.

   In: a program or shared library whose objects were compiled with "gpu=".
   Out: the same file, with the section of abi-linked-code.h.  The PTX still
   serves where no code can be made, so that is only a warning.  */

#include "driver/assembler/images.h"
#include "backends/image.h"
#include "common/abi-linked-code.h"
#include "common/allocation.h"
#include "ptx/ptx.h"
#include "ptx/tool.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void
write_record (FILE *out, const struct joined_image *joined, int capability)
{
  char *problem;
  struct ptx_cubin cubin = ptx_assemble (joined->text, capability, &problem);
  if (problem)
    warnx ("warning: %s gets no machine code for cc%d: %s",
           joined->parts[0]->file, capability, problem);
  struct accplug_linked_code record
      = { accplug_text_digest (joined->text), capability, cubin.bytes };
  if (cubin.data)
    {
      fwrite (&record, sizeof record, 1, out);
      fwrite (cubin.data, 1, cubin.bytes, out);
    }
  free (cubin.data);
  free (problem);
}

static void
write_records (const struct accplug_kernels_image *kernels, void *out)
{
  if (!kernels->machine_code_count || !kernels->image.import_count)
    return;
  if (!image_can_join (&kernels->image))
    {
      warnx ("warning: some kernels of %s get no machine code, since they "
             "call into a shared library or make virtual calls",
             kernels->image.file);
      return;
    }
  struct joined_image joined = image_join (NULL, &kernels->image);
  for (uint64_t index = 0; index < kernels->machine_code_count; index++)
    write_record (out, &joined, (int)kernels->machine_codes[index].capability);
  free (joined.text);
  free (joined.parts);
}

/* Return what went wrong, or null.  */
static char *
add_section (const char *path, const char *contents)
{
  const char *arguments[]
      = { "objcopy",
          "--remove-section",
          ACCPLUG_LINKED_SECTION,
          string_format ("--add-section=" ACCPLUG_LINKED_SECTION "=%s",
                         contents),
          "--",
          path,
          NULL };
  int error = tool_run (arguments, environ);
  return error > 0 ? string_format ("cannot run objcopy: %s", strerror (error))
         : error < 0 ? string_format ("objcopy failed")
                     : NULL;
}

/* The same, for the whole work on the linked FILE at PATH.  */
static char *
assemble (const struct elf_file *file, const char *path)
{
  struct tool_files files;
  char *problem = tool_files_open (&files);
  if (problem)
    return problem;
  FILE *out = fopen (files.output, "we");
  if (out)
    visit_images (file, write_records, out);
  bool has_code = out && ftell (out) > 0, has_failed = !out || ferror (out);
  if ((out && fclose (out) != 0) || has_failed)
    problem = tool_cannot_write (&files);
  else if (has_code)
    problem = add_section (path, files.output);
  size_t bytes;
  free (tool_files_close (&files, &bytes, &problem));
  return problem;
}

int
main (int count, char **arguments)
{
  if (count != 2 || *arguments[1] == '-')
    errx (EXIT_FAILURE, "error: name one linked program or shared library");
  const char *path = arguments[1];
  struct elf_file file;
  if (!elf_open (path, &file))
    err (EXIT_FAILURE, "error: cannot read %s", path);
  if (((const Elf64_Ehdr *)file.bytes)->e_type == ET_REL)
    errx (EXIT_FAILURE, "error: %s is not linked yet", path);
  char *problem = assemble (&file, path);
  if (problem)
    errx (EXIT_FAILURE, "error: %s", problem);
  return EXIT_SUCCESS;
}

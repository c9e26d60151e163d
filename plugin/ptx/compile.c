/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run GCC's nvptx compiler.

   In: the sections of an offload stream.  Out: PTX.  */

#include "ptx/ptx.h"
#include "ptx/tool.h"
#include "accplug-config.h"
#include "common/allocation.h"
#include "common/ptx-text/module.h"

#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The compiler reads its input as a relocatable ELF file, and looks at nothing
   but the sections' names and bytes.  */
static bool
write_object (const char *path, const struct ptx_section *sections,
              size_t count)
{
  FILE *file = fopen (path, "wbe");
  if (!file)
    return false;

  /* Section 0 is void and section 1 holds the names.  Section 0 also gives the
     count, which may not fit the header.  */
  Elf64_Ehdr header = {
    .e_ident = { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB,
                 EV_CURRENT },
    .e_type = ET_REL,
    .e_version = EV_CURRENT,
    .e_shoff = sizeof header,
    .e_ehsize = sizeof header,
    .e_shentsize = sizeof (Elf64_Shdr),
    .e_shstrndx = 1,
  };
  Elf64_Shdr *table = memory_require (calloc (count + 2, sizeof *table));
  table[0].sh_size = count + 2;
  size_t offset = sizeof header + (count + 2) * sizeof *table, name = 1;
  for (size_t index = 0; index < count; index++)
    {
      table[index + 2] = (Elf64_Shdr){ .sh_name = name,
                                       .sh_type = SHT_PROGBITS,
                                       .sh_offset = offset,
                                       .sh_size = sections[index].bytes };
      offset += sections[index].bytes;
      name += strlen (sections[index].name) + 1;
    }
  table[1] = (Elf64_Shdr){ .sh_type = SHT_STRTAB,
                           .sh_offset = offset,
                           .sh_size = name };

  fwrite (&header, sizeof header, 1, file);
  fwrite (table, sizeof *table, count + 2, file);
  for (size_t index = 0; index < count; index++)
    fwrite (sections[index].data, 1, sections[index].bytes, file);
  fputc ('\0', file);
  for (size_t index = 0; index < count; index++)
    fwrite (sections[index].name, 1, strlen (sections[index].name) + 1, file);
  free (table);
  bool written = !ferror (file);
  return fclose (file) == 0 && written;
}

/* Return what went wrong, or null.  */
static char *
run_compiler (const char *program, const char *input, const char *output,
              bool line_tables)
{
  const char *arguments[] = { program,
                              "-quiet",
                              "-w",
                              "-m64",
                              "-O2",
                              "-fno-ipa-cp",
                              "-fno-ipa-sra",
                              "-fno-ipa-icf",
                              "-fno-math-errno",
                              "-foffload-abi=lp64",
                              "-misa=sm_70",
                              "-mptx=7.0",
                              line_tables ? "-g1" : "-g0",
                              input,
                              "-o",
                              output,
                              NULL };
  /* Variables of the host's driver would mislead it.  Since GCC 13 it insists
     on a place for what OpenMP requires.  */
  char *const environment[]
      = { "GCC_OFFLOAD_OMP_REQUIRES_FILE=/dev/null", NULL };

  int error = tool_run (arguments, environment);
  char *problem = NULL;
  if (error > 0)
    problem = string_format ("cannot run the offload compiler %s: %s; install "
                             "gcc-" ACCPLUG_GCC_MAJOR "-offload-nvptx, or pass "
                             "-fplugin-arg-accplug-target=multicore",
                             program, strerror (error));
  else if (error)
    problem = string_format ("the offload compiler %s failed", program);
  return problem;
}

char *
ptx_compile (const char *program, const struct ptx_section *sections,
             size_t count, bool line_tables, char **problem)
{
  struct tool_files files;
  *problem = tool_files_open (&files);
  if (*problem)
    return NULL;
  *problem
      = write_object (files.input, sections, count)
            ? run_compiler (program, files.input, files.output, line_tables)
            : tool_cannot_write (&files);
  size_t bytes;
  return tool_files_close (&files, &bytes, problem);
}

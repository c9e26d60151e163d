/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The loader calls nothing between binding a library and starting it, except
   the constructor of a file that asks to go first.  So the library is loaded as
   the dependency of such a file, which is made in memory and holds no code.  */

#include "support/loader.h"
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct forerunner
{
  ElfW (Ehdr) header;
  ElfW (Phdr) segments[3];
  ElfW (Dyn) dynamic[8];
  ElfW (Sym) no_symbol;
  void (*constructor) (void);
  char names[PATH_MAX];
};

/* This runtime's own, which says what the machine is.  */
extern const ElfW (Ehdr) own_header __asm__("__ehdr_start")
    __attribute__ ((visibility ("hidden")));

#define PLACE(member) offsetof (struct forerunner, member)

static struct forerunner
forerunner_of (const char *name, void (*constructor) (void))
{
  struct forerunner file
      = { .header = { .e_type = ET_DYN,
                      .e_machine = own_header.e_machine,
                      .e_version = EV_CURRENT,
                      .e_phoff = PLACE (segments),
                      .e_flags = own_header.e_flags,
                      .e_ehsize = sizeof file.header,
                      .e_phentsize = sizeof *file.segments,
                      .e_phnum = sizeof file.segments / sizeof *file.segments },
          .segments = { { .p_type = PT_LOAD,
                          .p_flags = PF_R | PF_W,
                          .p_filesz = sizeof file,
                          .p_memsz = sizeof file,
                          .p_align = getpagesize () },
                        { .p_type = PT_DYNAMIC,
                          .p_flags = PF_R | PF_W,
                          .p_offset = PLACE (dynamic),
                          .p_vaddr = PLACE (dynamic),
                          .p_filesz = sizeof file.dynamic,
                          .p_memsz = sizeof file.dynamic },
                        { .p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W } },
          .dynamic = { { DT_NEEDED, { 1 } },
                       { DT_STRTAB, { PLACE (names) } },
                       { DT_STRSZ, { sizeof file.names } },
                       { DT_SYMTAB, { PLACE (no_symbol) } },
                       { DT_INIT_ARRAY, { PLACE (constructor) } },
                       { DT_INIT_ARRAYSZ, { sizeof constructor } },
                       { DT_FLAGS_1, { DF_1_INITFIRST } } },
          .constructor = constructor };
  memcpy (file.header.e_ident, own_header.e_ident, EI_NIDENT);
  (void)snprintf (file.names + 1, sizeof file.names - 1, "%s", name);
  return file;
}

void *
load_prepared (const char *name, int flags, void (*prepare) (void))
{
  struct forerunner file = forerunner_of (name, prepare);
  int descriptor = memfd_create ("accplug", MFD_CLOEXEC);
  /* A debugger opens this path too, so it must not say "self".  */
  char path[64];
  (void)snprintf (path, sizeof path, "/proc/%d/fd/%d", getpid (), descriptor);
  void *forerunner = write (descriptor, &file, sizeof file) == sizeof file
                         ? dlopen (path, RTLD_NOW)
                         : NULL;
  void *library = dlopen (name, flags);
  if (forerunner)
    dlclose (forerunner);
  else if (library)
    prepare ();
  close (descriptor);
  return library;
}

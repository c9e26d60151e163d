/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The device code in an object file; see docs/internals/format.md.

   An object has up to two images: one holds its kernels, the other the routines
   that it offers to other files.  The runtime joins the text of a kernels'
   image and of all that it imports into one PTX module, so that the driver can
   inline across files.

   Objects hold these layouts, so a change needs a new format version.  Every
   member is eight bytes wide.  */

#ifndef ACCPLUG_COMMON_ABI_IMAGE_H
#define ACCPLUG_COMMON_ABI_IMAGE_H

#include "common/abi-compute.h"

/* An image's text is a valid PTX module in four parts: the prologue; comments
   that say what it uses, and its imports as .extern; its declarations and
   variables; and its functions.  A joined module has one prologue, then the
   third part of each image, then the fourth of each.  */
#define ACCPLUG_IMAGE_TARGET ".version 7.0\n.target sm_70\n.address_size 64\n"
#define ACCPLUG_IMAGE_PROLOGUE                                                 \
  ACCPLUG_IMAGE_TARGET                                                         \
  ".extern .shared .align 16 .b8 accplug_shared[];\n"                          \
  ".extern .func (.param .b32 count) vprintf"                                  \
  " (.param .b64 format, .param .b64 arguments);\n"                            \
  ".extern .func (.param .b64 memory) malloc (.param .b64 bytes);\n"           \
  ".extern .func free (.param .b64 memory);\n"                                 \
  ".weak .global .u64 " ACCPLUG_IMAGE_STOP ";\n"
#define ACCPLUG_IMAGE_USES_HEAP "// uses the heap\n"
#define ACCPLUG_IMAGE_USES_STACK "// uses recursion\n"
#define ACCPLUG_IMAGE_USES_STOP "// uses stop\n"
#define ACCPLUG_IMAGE_USES_LINES "// uses line tables\n"
#define ACCPLUG_IMAGE_DECLARATIONS "// declarations\n"
#define ACCPLUG_IMAGE_DEFINITIONS "// definitions\n"

/* Every name but a kernel's ends with the mark and four digits: 0000 for the
   image's own, else the place of an import in its list, from 1.  The number in
   a .file or .loc has nine digits, and ends with 0000.  Joining replaces those
   four digits with the number that the module gives to that image.  */
#define ACCPLUG_IMAGE_MARK "$$"
#define ACCPLUG_IMAGE_OWN ACCPLUG_IMAGE_MARK "0000"
#define ACCPLUG_IMAGE_LIMIT 10000

/* An image's array of .u64: the device address of each global that it uses.  */
#define ACCPLUG_IMAGE_SLOTS "accplug_slots"

/* An image's array of .u64: a copy of its HOST_WORDS.  */
#define ACCPLUG_IMAGE_HOST "accplug_host_words"

/* A module's .u64: the address of a struct accplug_stop in host memory.  */
#define ACCPLUG_IMAGE_STOP "accplug_stop"

/* How a kernel ends the program.  It fills this in, then traps.  */
struct accplug_stop
{
  uint64_t is_set;
  int64_t status;
  char message[1008]; /* For standard error; it ends with a null.  */
};

struct accplug_routine;
struct accplug_step;

/* What ptxas made of an image's kernels, for one compute capability.  It lacks
   those that need another image.  */
struct accplug_machine_code
{
  uint64_t capability; /* Such as 86, for 8.6.  */
  const char *cubin;   /* An ELF file, or an empty string.  */
};

struct accplug_image
{
  uint64_t version; /* ACCPLUG_FORMAT_VERSION.  */
  const char *file;
  const char *text; /* Null if nvptx was not among the file's targets.  */
  uint64_t import_count;
  const struct accplug_routine *const *imports;
  void *cache; /* The runtime's own; starts null.  */
  /* Only from ACCPLUG_FORMAT_WITH_HOST_WORDS on.  */
  uint64_t host_word_count;
  const uint64_t *host_words;
};

#define ACCPLUG_FORMAT_WITH_HOST_WORDS 3

/* From format 3 on, a kernels' image is the start of this.  */
struct accplug_kernels_image
{
  struct accplug_image image;
  uint64_t machine_code_count;
  const struct accplug_machine_code *machine_codes;
  /* The bounds of the section below, in this program or shared library.  */
  struct accplug_image *const *neighbours, *const *neighbours_end;
};

/* Each object with kernels for a GPU puts their image's address here.  */
#define ACCPLUG_IMAGE_SECTION "accplug_images"

enum accplug_global_flag
{
  ACCPLUG_GLOBAL_WRITTEN = 1,
  ACCPLUG_GLOBAL_POINTER = 2,   /* Stands for what the pointer points to.  */
  ACCPLUG_GLOBAL_DESCRIPTOR = 4 /* The same, for a Fortran descriptor.  */
};

/* A variable with static storage that device code names.  After it in a list
   come the pointers in it that the code follows.  */
struct accplug_global
{
  struct accplug_root_info info;
  char *address;
  uint64_t bytes; /* Zero if the file does not know.  */
  uint64_t flags;
  uint64_t slot; /* A variable's place in its image's array.  */
};

/* What some device code reaches without leaving its file.  The routine NAME has
   the host symbol NAME.acc_routine, so the linker proves that it exists.  Its
   code is NAME$acc in the image, NAME.acc_sim and NAME.acc_multicore.  */
struct accplug_routine
{
  uint64_t version; /* ACCPLUG_FORMAT_VERSION.  */
  const char *name;
  struct accplug_image *image;
  uint64_t global_count;
  const struct accplug_global *globals;
  uint64_t callee_count;
  /* From format 3 on, a callee or an import that is only called under a
     condition may be null.  A struct accplug_site for each callee then follows
     these: its name if that is worth a warning, and where it is called.  The
     caller's image has a function of the same name for joining to fall back on,
     and never calls that.  */
  const struct accplug_routine *const *callees;
  uint64_t step_count; /* See abi-calls.h.  */
  const struct accplug_step *steps;
};

/* A gang, worker or vector routine may have cooperative version too, which all
   the threads of its levels call together: NAME$vector in the image, and
   NAME.acc_sim_vector and NAME.acc_multicore_vector, with its own level for
   "vector".  It takes these words and then the routine's arguments, as a kernel
   takes its words; for an aggregate, the address of a copy.  It returns 1.

   A caller's references to it are weak.  In an image, the caller has a function
   of the same name that returns 0, and joining falls back on that.  */
enum accplug_team_arg
{
  ACCPLUG_TEAM_RESULT,     /* Where the first thread stores the result.  */
  ACCPLUG_TEAM_ROOM,       /* Memory for these threads, aligned to 16 bytes.  */
  ACCPLUG_TEAM_ROOM_BYTES, /* It may be zero.  */
  ACCPLUG_TEAM_EXCHANGE,   /* The block's, of the size below.  */
  ACCPLUG_TEAM_GANGS,      /* An accplug_gang_mode.  */
  ACCPLUG_TEAM_ARGS
};

#define ACCPLUG_TEAM_EXCHANGE_BYTES 1536

enum accplug_gang_mode
{
  ACCPLUG_GANGS_SHOW,   /* Each gang runs the whole routine.  */
  ACCPLUG_GANGS_HIDDEN, /* The result must be that of a single gang.  */
  ACCPLUG_GANGS_ALONE   /* Only the first gang takes part.  */
};

/* Called by sim code: where the global at ADDRESS is on its device.  */
void *accplug_sim_global (const void *address);

/* What sim code calls in place of the C library's.  */
void *accplug_sim_malloc (uint64_t bytes);
void *accplug_sim_calloc (uint64_t count, uint64_t bytes);
void *accplug_sim_realloc (void *memory, uint64_t bytes);
void accplug_sim_free (void *memory);

#endif

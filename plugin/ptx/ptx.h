/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From GCC's offload stream to the PTX that an object embeds.

   A function that fails returns null and sets *PROBLEM to a message.  Results
   and messages come from malloc.  */

#ifndef ACCPLUG_PTX_PTX_H
#define ACCPLUG_PTX_PTX_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C"
{
#endif

  /* One section of the offload stream.  */
  struct ptx_section
  {
    const char *name;
    const void *data;
    size_t bytes;
  };

  /* Run the offload compiler PROGRAM on the stream, and return its PTX.  */
  char *ptx_compile (const char *program, const struct ptx_section *sections,
                     size_t count, bool line_tables, char **problem);

  /* PTX with its accesses to global memory named as such.  */
  char *ptx_name_spaces (const char *ptx);

  /* PTX with faster, less exact roots and quotients of floats.  */
  char *ptx_approximate (const char *ptx);

  /* PTX whose products are rounded before they are added.  */
  char *ptx_forbid_contraction (const char *ptx);

  /* A comment in a kernel, followed by the registers that it may use.  */
#define PTX_REGISTERS_NOTE "// registers "
  /* PTX with each such comment turned into its kernel's directive.  */
  char *ptx_limit_registers (const char *ptx);

  /* Where the device libraries are.  */
  struct ptx_libraries
  {
    const char *libdevice; /* NVIDIA's maths as PTX; need not exist.  */
    const char *own;       /* Built from library/.  */
    const char *archives;  /* The folder of newlib, libgfortran and libgcc.  */
    /* A bit for each size of element that libgfortran is not asked to move.  */
    unsigned unused_sizes;
  };

  /* Whether a library defines the function NAME, and all that it needs.  */
  bool ptx_library_has (const struct ptx_libraries *libraries,
                        const char *name);

  /* Store the widths in bits of the first LIMIT parameters of the library's
     function NAME, and return how many it has; -1 if there is none.  */
  int ptx_library_parameters (const struct ptx_libraries *libraries,
                              const char *name, int *bits, int limit);

  /* A list of names that ends with null.  */
  typedef const char *const *ptx_names;

  /* The text of an image (see abi-image.h) with ROOTS and all that they reach,
     in the offload compiler's output PTX and in the libraries.  IMPORTS are
     left to other images.  SLOTS and HOST_WORDS are the lengths of its arrays.
   */
  char *ptx_link (const char *ptx, const struct ptx_libraries *libraries,
                  ptx_names roots, ptx_names imports, size_t slots,
                  size_t host_words, char **problem);

  struct ptx_cubin
  {
    char *data; /* Null also if no kernel can be assembled.  */
    size_t bytes;
    size_t kernels_left; /* They call routines of other images.  */
  };

  /* Machine code of IMAGE's kernels, for a compute CAPABILITY such as 86.  */
  struct ptx_cubin ptx_assemble (const char *image, int capability,
                                 char **problem);

#ifdef __cplusplus
}
#endif

#endif

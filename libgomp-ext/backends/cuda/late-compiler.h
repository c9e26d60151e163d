/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Compile PTX for a program's destructors.

   The driver's compiler is a library whose exit handlers run before those that
   the program made earlier.  From then on a second copy of it stands in.  */

#ifndef ACCPLUG_BACKENDS_CUDA_LATE_COMPILER_H
#define ACCPLUG_BACKENDS_CUDA_LATE_COMPILER_H

/* Call after the driver may have loaded its compiler.  */
void late_compiler_watch (void);

/* What the driver can load in place of the PTX TEXT, which this frees, on a GPU
   of the given capability.  That is TEXT while its own compiler works.  */
char *late_compiler_image (char *text, int major, int minor);

#endif

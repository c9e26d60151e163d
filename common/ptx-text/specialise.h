/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Let a PTX module use instructions that only some GPUs have.  */

#ifndef ACCPLUG_COMMON_PTX_TEXT_SPECIALISE_H
#define ACCPLUG_COMMON_PTX_TEXT_SPECIALISE_H

/* A comment that stands for STATEMENT on a GPU that takes the PTX target
   sm_NUMBER.  */
#define PTX_ONLY_FOR(number, statement) PTX_MARK (number) statement "*/\n"
#define PTX_MARK(number) "/*sm_" #number ": "

/* From this major number on, each kernel waits for the one before it by itself,
   and so may be started early.  */
#define PTX_MAJOR_THAT_WAITS 9

/* The module TEXT for the compute capability MAJOR.MINOR, from malloc.  */
char *ptx_specialise (const char *text, int major, int minor);

#endif

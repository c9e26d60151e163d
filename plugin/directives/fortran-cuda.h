/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The parts of the rewriter that turn CUDA Fortran into plain Fortran and
   OpenACC.

   A device variable holds a true device address: allocate moves it there, and
   dummies and pointers just receive one.  Compute constructs use such addresses
   as they are.  The host's own statements cannot, so their transfers become
   calls.

   A device variable of fixed size cannot be moved.  It gets a declare
   directive, and a host_data construct around each statement that needs its
   address.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_CUDA_H
#define ACCPLUG_DIRECTIVES_FORTRAN_CUDA_H

#include "directives/fortran-parts.h"

/* fortran-cuda.c  */
/* Re-spell the current statement, which has caused EVENT.  */
void respell_cuda (struct rewriter *rewriter, enum fortran_scope_event event);
/* Write what must end the current scope's own statements.  */
void finish_cuda_scope (struct rewriter *rewriter);
/* Let the current procedure call those of the module accplug_cuda.  */
void use_cuda_helpers (struct rewriter *rewriter);
/* Put TEXT, which this frees, in place of PART of the current statement.  */
void patch_span (struct rewriter *rewriter, struct span part, char *text);
/* Whether DESIGNATOR is all of a reference to a device variable.  */
bool is_device_data (const struct rewriter *rewriter, struct span designator);
/* The '%' at which DESIGNATOR takes a part of several elements, or null.  */
const char *component_of_several (const struct rewriter *rewriter,
                                  struct span designator);

/* fortran-cuda-generics.c  */
/* Move the specific procedures that the current statement names or brackets. */
void split_generic (struct rewriter *rewriter, enum fortran_scope_event event);
void import_device_generics (struct rewriter *rewriter);
void export_device_generics (struct rewriter *rewriter);
/* What a call of NAME with ARGUMENTS must name.  The call's text has its START
   before NAME if that is a binding.  The caller frees the result.  */
char *choose_generic (const struct rewriter *rewriter, const char *start,
                      struct span name, struct span arguments);

/* fortran-cuda-expressions.c  */
struct host_code
{
  struct rewriter *rewriter;
  struct fortran_table fixed; /* Those that need host_data.  */
};

/* Each gives the host's form of its text, which the caller frees.  An
   expression's device data is fetched.  A variable stays on the device, and so
   does one that is an argument of a subroutine's CALL.  */
char *host_expression (struct host_code *code, struct span expression);
char *host_variable (struct host_code *code, struct span designator);
char *host_call (struct host_code *code, struct span call);

/* fortran-cuda-statements.c  */
void respell_host_statement (struct rewriter *rewriter);
/* Report it if TEXT, which is not re-spelled, uses a device variable's value.
 */
void forbid_values (struct rewriter *rewriter, struct span text);

/* fortran-cuda-kernels.c  */
/* Translate the current directive, which has the sentinel "!$cuf".  */
void handle_cuf (struct rewriter *rewriter);
/* Translate the current statement, if it is like "old = atomicAdd(x, y)".  */
void respell_atomic_call (struct rewriter *rewriter);
/* Give SITE, if it is a compute construct, a clause for the device scalars that
   it would otherwise read on the host; let its "deviceptr" take device
   variables of fixed size; and refuse clauses that need their values.  */
void fit_clauses_to_cuda (struct rewriter *rewriter, size_t site);

#endif

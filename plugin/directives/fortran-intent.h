/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accept the deallocation of an intent(in) dummy argument, as nvfortran does.

   In: a file's statements, in order.  Out: edits that take the intent from the
   declaration of such a dummy.  Valid Fortran gets none.  */

#ifndef ACCPLUG_DIRECTIVES_FORTRAN_INTENT_H
#define ACCPLUG_DIRECTIVES_FORTRAN_INTENT_H

#include "directives/fortran-edit.h"
#include "directives/fortran-scope.h"

/* The open scopes' declarations of allocatables with intent(in).  */
struct fortran_intents
{
  struct fortran_intent *items;
  size_t count;
};

/* STATEMENT has just been read, and leaves SCOPE current.  */
void fortran_intents_step (struct fortran_intents *intents,
                           const struct fortran_scope *scope,
                           const struct fortran_statement *statement,
                           struct fortran_edits *edits);

void fortran_intents_free (struct fortran_intents *intents);

#endif
